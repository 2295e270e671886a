"""Times `go mate` beside KomoringHeights in one run, for docs/performance.md.

Run it on an idle machine. The first column of PROBLEMS is an SFEN:

    python3 tests/bench/mates.py target/release/raion PEER [PROBLEMS]
"""

import argparse
import statistics
import time
from dataclasses import dataclass
from pathlib import Path

from peer import Engine

PROBLEMS = Path(__file__).parent.parent / "data" / "long-mates.tsv"

OPTIONS = {"Threads": "1", "USI_Hash": "256"}
PEER_OPTIONS = OPTIONS | {"PostSearchLevel": "None", "PvInterval": "0"}


@dataclass
class Attempt:
    seconds: float
    plies: int | None

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s | {self.plies or 'unsolved'}"


def attempt(path: str, options: dict[str, str], sfen: str, seconds: int) -> Attempt:
    with Engine(path) as engine:
        for name, value in options.items():
            engine.send(f"setoption name {name} value {value}")
        # The peer forgets its position at `isready`.
        engine.ask("isready", "readyok")
        engine.send(f"usinewgame\nposition sfen {sfen}")
        started = time.perf_counter()
        _, *line = engine.ask(f"go mate {1000 * seconds}", "checkmate")[-1].split()
        elapsed = time.perf_counter() - started
    if line == ["nomate"]:
        raise SystemExit(f"{path} sees no mate in {sfen}")
    return Attempt(seconds, None) if line == ["timeout"] else Attempt(elapsed, len(line))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("peer")
    parser.add_argument("problems", nargs="?", type=Path, default=PROBLEMS)
    parser.add_argument("--seconds", type=int, default=60, help="what an unsolved problem counts")
    arguments = parser.parse_args()
    rows = [line.split("\t") for line in arguments.problems.read_text().splitlines()]
    ratios: dict[str, list[float]] = {}
    for sfen, source in (row for row in rows if not row[0].startswith("#")):
        ours = attempt(arguments.raion, OPTIONS, sfen, arguments.seconds)
        theirs = attempt(arguments.peer, PEER_OPTIONS, sfen, arguments.seconds)
        ratio = theirs.seconds / ours.seconds
        ratios.setdefault("from games" if "game" in source else "composed", []).append(ratio)
        print(f"| {source} | {ours} | {theirs} | {ratio:.2f} |", flush=True)
    for kind, values in ratios.items():
        print(f"{len(values)} {kind}: {statistics.geometric_mean(values):.2f} times as fast")


if __name__ == "__main__":
    main()
