"""How a program is run: natively, under QEMU or under Wine, for a user with a new home."""

import os
import platform
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
PROCESSOR = "arm64" if platform.machine().lower() in ("aarch64", "arm64") else "x86_64"
CACHES = {"linux": ".cache", "macos": "Library/Caches", "windows": "AppData/Local"}

# Rust's standard library takes its random numbers from this function of Windows 10, which Wine 8.0
# lacks.
PROCESS_PRNG = """
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL ProcessPrng(void *data, SIZE_T size) { return RtlGenRandom(data, size); }
"""


@dataclass
class System:
    name: str
    environment: dict[str, str]
    # Where docs/tablebase.md says that the tables go.
    cache: Path
    emulator: tuple[str, ...] = ()

    def spell(self, path: Path) -> str:
        """The absolute path, as a program on this system knows it."""
        return "Z:" + str(path).replace("/", "\\") if self.emulator == ("wine",) else str(path)


@contextmanager
def system_for(name: str, processor: str, home: Path) -> Iterator[System]:
    own = ("RAION_", "XDG_CACHE_HOME", "RUST_LOG")
    environment = {key: value for key, value in os.environ.items() if not key.startswith(own)}
    environment["HOME"] = str(home)
    cache = home / CACHES[name] / "raion"
    if (name, processor) == (SYSTEM, PROCESSOR):
        yield System(name, environment | {"LOCALAPPDATA": str(cache.parent)}, cache)
    elif name == SYSTEM == "linux":
        qemu = need(f"qemu-{processor.replace('arm64', 'aarch64')}", "qemu-user")
        yield System(name, environment, cache, (qemu,))
    elif (name, SYSTEM, PROCESSOR) == ("windows", "linux", "x86_64"):
        with wine(environment, home / "wine") as system:
            yield system
    else:
        sys.exit(f"{SYSTEM}-{PROCESSOR} cannot run a program for {name}-{processor}")


@contextmanager
def wine(environment: dict[str, str], prefix: Path) -> Iterator[System]:
    need("wine", "wine")
    environment = environment | {
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
        "LC_ALL": "C.UTF-8",
    }

    def run(*command: str) -> None:
        silent = subprocess.DEVNULL
        subprocess.run(command, env=environment, stdout=silent, stderr=silent, check=True)

    prefix.mkdir()
    # Otherwise each program would start Wine's services, and they would hold its pipes open.
    run("wineserver", "--persistent")
    try:
        run("wineboot", "--init")
        supply_process_prng(prefix / "drive_c/windows/system32/bcryptprimitives.dll")
        (local,) = prefix.glob(f"drive_c/users/*/{CACHES['windows']}")
        yield System("windows", environment, local / "raion", ("wine",))
    finally:
        # This ends the programs of this prefix alone.
        run("wineserver", "--kill")


def supply_process_prng(library: Path) -> None:
    if not library.exists():
        compiler = need("x86_64-w64-mingw32-gcc", "gcc-mingw-w64-x86-64-win32")
        command = [compiler, "-shared", "-o", str(library), "-x", "c", "-"]
        subprocess.run(command, input=PROCESS_PRNG, text=True, check=True)


def need(program: str, package: str) -> str:
    return shutil.which(program) or sys.exit(f"{program} is missing: install the package {package}")
