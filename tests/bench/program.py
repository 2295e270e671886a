"""A program that is driven through pipes, a line at a time."""

import subprocess
from typing import Self


class Program:
    def __init__(self, *command: str) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.communicate("quit\n")

    def send(self, text: str) -> None:
        assert self.process.stdin
        self.process.stdin.write(text + "\n")

    def ask(self, text: str, last: str) -> list[str]:
        """Sends `text`, and returns the lines up to the one that starts with `last`."""
        assert self.process.stdout
        self.send(text)
        lines = []
        for line in self.process.stdout:
            lines.append(line.strip())
            if line.startswith(last):
                return lines
        raise EOFError(f"the engine ended before it said {last}")
