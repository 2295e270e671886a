"""An unpacked archive, and the ways to run its program."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import Timer

from systems import System

REPOSITORY = Path(__file__).resolve().parents[2]
DATA = REPOSITORY / "tests/data"
# Long enough that only a hang exceeds it, even under emulation on a busy machine.
PATIENCE_SECONDS = 1800


class Process:
    def __init__(self, child: subprocess.Popen[bytes]) -> None:
        assert child.stdin and child.stdout
        self.child, self.stdin, self.stdout = child, child.stdin, child.stdout

    def send(self, *lines: str, encoding: str = "utf-8") -> None:
        """Ends each line as a GUI on Windows does."""
        self.stdin.write("".join(f"{line}\r\n" for line in lines).encode(encoding))
        self.stdin.flush()

    def lines(self) -> Iterator[str]:
        return (line.decode().removesuffix("\n") for line in iter(self.stdout.readline, b""))

    def until(self, *starts: str) -> list[str]:
        """The lines up to one with such a start. None of them may be a complaint."""
        lines = []
        for line in self.lines():
            lines.append(line)
            assert not line.startswith(("info string error", "Error", "Illegal", "telluser")), line
            if line.startswith(starts):
                return lines
        raise AssertionError(f"the output ended without {starts}: {lines[-5:]}")

    def finish(self, status: int = 0) -> list[str]:
        self.stdin.close()
        rest = list(self.lines())
        assert self.child.wait() == status, (
            f"the exit status is {self.child.returncode}: {rest[-9:]}"
        )
        return rest


@dataclass
class Installation:
    system: System
    directory: Path
    # The current directory of its commands, which holds the user's files.
    documents: Path

    def program(self, name: str = "raion") -> Path:
        return self.directory / (f"{name}.exe" if self.system.name == "windows" else name)

    def document(self, name: str, contents: bytes | None = None) -> str:
        """The absolute path of a user's file, which is written if it has `contents`."""
        if contents is not None:
            (self.documents / name).write_bytes(contents)
        return self.system.spell(self.documents / name)

    @contextmanager
    def start(self, *arguments: str, name: str = "raion") -> Iterator[Process]:
        """An engine's log goes to our stderr, and a command's is part of its output."""
        with subprocess.Popen(
            [*self.system.emulator, str(self.program(name)), *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT if arguments else None,
            env=self.system.environment,
            cwd=self.documents,
        ) as child:
            watchdog = Timer(PATIENCE_SECONDS, child.kill)
            watchdog.start()
            try:
                yield Process(child)
            finally:
                watchdog.cancel()
                child.kill()

    def run(self, *arguments: str, typed: tuple[str, ...] = (), status: int = 0) -> str:
        with self.start(*arguments) as process:
            process.send(*typed)
            return "\n".join(process.finish(status))
