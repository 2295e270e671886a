"""Checks of what an archive holds."""

import re

from installation import REPOSITORY, Installation

FILES = (
    "LICENSE",
    "README.md",
    "protocol.md",
    "docs/install.md",
    "docs/pieces/WhiteLion.svg",
    "licenses/crates.txt",
    "licenses/rust.html",
)
# Each is a part of Windows 10.
SYSTEM_LIBRARY = re.compile(
    rb"(api-ms-win-core-.*|advapi32|bcryptprimitives|combase|gdi32|kernel32|msvcrt|ntdll|oleaut32"
    rb"|pdh|powrprof|psapi|rpcrt4|shell32|user32|userenv|ws2_32)\.dll"
)


def files(raion: Installation) -> None:
    for name in FILES:
        assert (raion.directory / name).stat().st_size > 0, f"{name} is empty"
    assert b'id="wasm"' in (raion.directory / "raion.html").read_bytes(), "the page has no engine"
    for page in raion.directory.rglob("*.md"):
        for link in re.findall(r"\]\((?!\w+:)([^)#\s]+)", page.read_text("utf-8")):
            assert (page.parent / link).exists(), f"{page.name} links to {link}, which is missing"


def program(raion: Installation) -> None:
    code = raion.program().read_bytes()
    for path in (f"{REPOSITORY}/src", "/.cargo/", "/.rustup/"):
        assert path.encode() not in code, f"the program names {path}"
    assert b"_ZN5raion" not in code, "the program has its symbols"
    assert b"GLIBC_" not in code, "the program needs glibc"
    libraries = re.findall(rb"\b([\w+-]{1,64}\.dll)\0", code.lower())
    assert (b"kernel32.dll" in libraries) == (raion.system.name == "windows"), libraries
    for library in libraries:
        assert SYSTEM_LIBRARY.fullmatch(library), f"the program needs {library.decode()}"
    assert raion.run("--version") == f"raion {raion.directory.name.split('-')[1]}"
