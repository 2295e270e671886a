"""Measures how fast a large book answers, and in how much memory. It needs Linux, and disk space.

python3 tests/bench/book.py target/release/raion [--megabytes 500]
"""

import argparse
import itertools
import random
import re
import statistics
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from program import Program

MOVES = "".join(f"5i{square} none 0 20 1\n" for square in ["4h", "4i", "5h", "6h", "6i"])
PROBES = 1000


def positions() -> Iterator[str]:
    """Legal positions in the order of their SFENs: the kings, and up to two pieces on each rank."""

    def ranks(letters: str) -> list[str]:
        cells = itertools.product(f"1{letters}", repeat=9)
        sparse = ("".join(rank) for rank in cells if rank.count("1") >= 7)
        return sorted(re.sub("1+", lambda gap: str(len(gap[0])), rank) + "/" for rank in sparse)

    for rows in itertools.product(ranks("g"), ranks("s"), ranks("n"), ranks("G"), ranks("S")):
        yield "4k4/9/{}9/4K4 b - 1".format("".join(rows))


def write_book(path: Path, size: int) -> list[str]:
    """Returns some of its positions."""
    generator, sample = random.Random(1), []
    with path.open("w") as book:
        written = book.write("#YANEURAOU-DB2016 1.00\n")
        for sfen in positions():
            written += book.write(f"sfen {sfen}\n{MOVES}")
            if generator.random() < 200 * PROBES / size:
                sample.append(sfen)
            if written >= size:
                break
    generator.shuffle(sample)
    return sample[:PROBES]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--megabytes", type=int, default=500)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Program(args.raion, "--variant=shogi") as raion:
        path = Path(folder, "large.db")
        sample = write_book(path, args.megabytes * 10**6)

        def milliseconds(text: str, last: str, proof: str) -> float:
            started = time.perf_counter()
            lines = raion.ask(text, last)
            assert lines[0] == proof, lines
            return 1000 * (time.perf_counter() - started)

        opening = milliseconds(
            f"setoption name BookFile value {path}\nisready", "readyok", "readyok"
        )
        hit = "info string a move from the book"
        times = [milliseconds(f"position sfen {it}\ngo depth 9", "bestmove", hit) for it in sample]
        status = Path(f"/proc/{raion.process.pid}/status").read_text()
        peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
        print(f"{path.stat().st_size / 1e6:.0f} MB opened in {opening:.0f} ms, with {peak:.0f} MB")
        print(
            f"{len(times)} moves: median {statistics.median(times):.2f} ms, most {max(times):.2f}"
        )


if __name__ == "__main__":
    main()
