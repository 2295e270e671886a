"""Uses the board in headless Chromium, from disk. A console message or a request fails the check.

Usage: python check_board.py path/to/raion.html [CHECK ...]
Needs the Python package playwright, and chromium on PATH.
"""

import sys
import tempfile
import time

import board_analyse
import board_club
import board_fingers
import board_irregular
import board_learn
import board_library
import board_maker
import board_play
import board_release
import board_storage
from visit import Visit, browser

MODULES = [
    board_play,
    board_fingers,
    board_learn,
    board_irregular,
    board_analyse,
    board_club,
    board_library,
    board_maker,
    board_release,
    board_storage,
]
CHECKS = [check for module in MODULES for check in module.CHECKS]


def main(path, names):
    """The checks share a profile, and so the table that the first one solves, but nothing else."""
    by_name = {check.__name__: check for check in CHECKS}
    with tempfile.TemporaryDirectory() as profile, browser(profile) as context:
        for name in names or by_name:
            started = time.monotonic()
            visit = Visit(context, path)
            by_name[name](visit)
            visit.close()
            print(f"{name.replace('_', ' ')}: {time.monotonic() - started:.1f} s", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2:])
