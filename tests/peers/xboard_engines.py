"""Checks that `raion match` plays Debian's crazywa and sjaakii in each of their games, with no fault.

Usage: python xboard_engines.py path/to/raion
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

SHARED = ["shogi", "minishogi", "judkins", "torishogi", "euroshogi"]
ENGINES = {"crazywa": [*SHARED, "kyotoshogi"], "sjaakii": [*SHARED, "gorogoro", "gorogoroplus"]}


def play(raion: str, engine: str, variant: str, results: Path) -> int:
    command = [raion, "match", "--variant", variant, "--games", "2", "--max-moves", "120"]
    command += ["--engine", f"cmd={raion}", "--engine", f"cmd={engine}", "--out", str(results)]
    command += ["--each", "proto=xboard", "depth=2"]
    path = {"PATH": f"{os.environ['PATH']}:/usr/games"}
    subprocess.run(command, check=True, env=os.environ | path, stdout=subprocess.DEVNULL)
    games = [json.loads(line) for line in results.read_text().splitlines()[1:]]
    assert len(games) == 2
    for game in games:
        assert "detail" not in game and all(any(game["depths"][side::2]) for side in (0, 1)), game
    return sum(len(game["moves"]) for game in games)


def main(raion: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for engine, variants in ENGINES.items():
            moves = [play(raion, engine, it, Path(folder, engine + it)) for it in variants]
            print(f"{engine}: {sum(moves)} moves in {len(variants)} variants, with no fault")


if __name__ == "__main__":
    main(sys.argv[1])
