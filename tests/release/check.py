#!/usr/bin/env python3
"""Unpacks archives from .ci/release, and uses each as its user would.

A program for another system runs under Wine or QEMU. What a check returns must be the same for all
the archives.
"""

import argparse
import re
import shutil
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path

import commands
import contents
import protocols
from installation import Installation
from systems import PROCESSOR, SYSTEM, system_for

Check = Callable[[Installation], object]

# In this order: the transcripts need Dōbutsu shōgi's table, and the report needs the match.
CHECKS: list[Check] = [
    contents.files,
    contents.program,
    commands.solve_dobutsu,
    protocols.transcripts,
    protocols.bench,
    protocols.every_game,
    protocols.usi_game,
    protocols.uci_game,
    protocols.xboard_game,
    protocols.threads,
    protocols.options_with_paths,
    protocols.shift_jis_path,
    commands.solve_small_game,
    commands.shared_cache,
    commands.match,
    commands.report,
    commands.terminal_game,
    commands.training,
]
ARCHIVE = re.compile(r"(raion-.+-(linux|windows|macos)-(x86_64|arm64))\.(?:zip|tar\.gz)")

first_results: dict[Check, tuple[str, object]] = {}


def passes(check: Check, raion: Installation) -> bool:
    start = time.monotonic()
    try:
        result = check(raion)
        name, first = first_results.setdefault(check, (raion.directory.name, result))
        assert result == first, f"{name} gave\n{first}\nand this one gives\n{result}"
    except (AssertionError, OSError, ValueError, LookupError):
        print(f"FAILED {check.__name__}\n{traceback.format_exc()}", flush=True)
        return False
    print(f"ok {check.__name__}, {time.monotonic() - start:.0f} s", flush=True)
    return True


def count_failures(archive: Path, checks: list[Check]) -> int:
    parts = ARCHIVE.fullmatch(archive.name) or sys.exit(f"{archive} is no archive of a release")
    name, system_name, processor = parts.groups()
    sums = (archive.parent / "SHA256SUMS").read_text("utf-8").splitlines()
    if f"{commands.digest(archive)}  {archive.name}" not in sums:
        sys.exit(f"{archive} does not agree with SHA256SUMS")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        # In Shift-JIS, the second byte of 表 and of ソ is a backslash.
        home = Path(temporary).resolve() / "将棋 ソフト 一覧表"
        documents = home / "My ドキュメント"
        documents.mkdir(parents=True)
        shutil.unpack_archive(archive, home)
        with system_for(system_name, processor, home) as system:
            print(f"== {name}", *(f"under {Path(it).name}" for it in system.emulator), flush=True)
            raion = Installation(system, home / name, documents)
            return sum(not passes(check, raion) for check in checks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path, help="beside their SHA256SUMS")
    names = [check.__name__ for check in CHECKS]
    parser.add_argument("--only", nargs="+", choices=names, default=names, metavar="CHECK")
    arguments = parser.parse_args()
    checks = [check for check in CHECKS if check.__name__ in arguments.only]
    # The others are compared with the native one.
    archives = sorted(arguments.archives, key=lambda it: f"{SYSTEM}-{PROCESSOR}" not in it.name)
    if failures := sum(count_failures(archive, checks) for archive in archives):
        sys.exit(f"checks that failed: {failures}")


if __name__ == "__main__":
    main()
