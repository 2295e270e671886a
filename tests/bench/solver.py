"""Measures the solver beside clausecker/dobutsu in one run, for docs/solver.md.

Run it on an idle Linux machine. Without the peer it prints Raion's figures alone.

    python3 tests/bench/solver.py target/release/raion [--peer DOBUTSU/gentb] [--long long5]
"""

import argparse
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

THREADS = 2

GAMES_FILE = Path(__file__).parent.parent / "data" / "small-games.ini"
SMALL_GAMES = ["cats", "nodrops", "nine_silver", "nine_rook", "nine_lance"]

# The size of the peer's table as xz, which takes it another 90 s to write.
PEER_FILE_BYTES = 27_730_596


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.3f} s, {self.megabytes:.0f} MB"


def peak_megabytes(process: subprocess.Popen[str]) -> float:
    """Waits for a process, which must succeed."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != 0:
        raise SystemExit(f"{process.args!r} failed")
    return usage.ru_maxrss / 1000


def run(command: list[str], stdin: Path = Path(os.devnull)) -> Cost:
    with stdin.open() as source:
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=source, stdout=subprocess.DEVNULL, text=True)
        megabytes = peak_megabytes(process)
    return Cost(time.perf_counter() - started, megabytes)


def first_move(raion: str) -> Cost:
    """From the start of the process to a `bestmove` with the exact score."""
    started = time.perf_counter()
    process = subprocess.Popen([raion], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert process.stdin and process.stdout
    process.stdin.write("usi\nisready\nposition startpos\ngo depth 1\n")
    process.stdin.flush()
    is_exact = False
    for line in process.stdout:
        is_exact |= "score mate -78" in line
        if line.startswith("bestmove"):
            break
    seconds = time.perf_counter() - started
    if not is_exact:
        raise SystemExit("the first move did not come from the table")
    process.stdin.close()
    return Cost(seconds, peak_megabytes(process))


def random_sfen(rng: random.Random) -> str:
    """All eight pieces, with neither lion on its far rank."""
    cells, hand = ["1"] * 12, ""
    first, second = rng.randrange(3, 12), rng.randrange(9)
    if first == second:
        return random_sfen(rng)
    cells[first], cells[second] = "L", "l"
    vacant = [square for square in range(12) if square not in (first, second)]
    for square, letter in zip(rng.sample(vacant, 6), "GGEECC", strict=True):
        piece = rng.choice([letter, letter.lower()])
        if rng.random() < 0.2:
            hand += piece
        else:
            cells[square] = "+" + piece if letter == "C" and rng.random() < 0.3 else piece
    board = "/".join("".join(cells[start : start + 3]) for start in range(0, 12, 3))
    board = re.sub("1+", lambda gap: str(len(gap[0])), board)
    return f"{board} {rng.choice('bw')} {hand or '-'} 1\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--peer", help="the path of gentb")
    parser.add_argument("--runs", type=int, default=3, help="how many solves give each median")
    parser.add_argument("--positions", type=int, default=1_000_000)
    parser.add_argument("--long", nargs="+", default=[], help="long5, long6 or both")
    arguments = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:THREADS])

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)

        def empty_the_cache() -> Path:
            os.environ["RAION_CACHE"] = tempfile.mkdtemp(dir=scratch)
            return Path(os.environ["RAION_CACHE"])

        colds, solves = [], []
        for _ in range(arguments.runs):
            empty_the_cache()
            colds.append(first_move(arguments.raion))
            cache = empty_the_cache()
            solves.append(run([arguments.raion, "solve", "--threads", str(THREADS)]))
        cold, solve = statistics.median_low(colds), statistics.median_low(solves)
        size = next(cache.glob("*.tb")).stat().st_size
        warm = statistics.median_low(first_move(arguments.raion) for _ in range(11))
        print(f"first move, empty cache: {cold}")
        print(f"raion solve: {solve}; {solve.seconds / cold.seconds:.2f} of the first move's time")
        print(f"file: {size} bytes; {size / PEER_FILE_BYTES:.2f} of the peer's")
        print(f"first move, table in the cache: {warm.seconds * 1000:.0f} ms")

        rng, positions = random.Random(1), scratch / "positions"
        with positions.open("w") as file:
            file.writelines(random_sfen(rng) for _ in range(arguments.positions))
        probe = run([arguments.raion, "probe"], positions)
        print(f"probe, {arguments.positions} positions: {probe.seconds:.1f} s", flush=True)

        for game in SMALL_GAMES + arguments.long:
            empty_the_cache()
            flags = ["--variant-file", str(GAMES_FILE), "--variant", game]
            cost = run([arguments.raion, "solve", "--threads", str(THREADS), *flags])
            print(f"{game}: {cost}; {cost.seconds / solve.seconds:.2f} of 3x4's time", flush=True)

        if arguments.peer:
            peer = run([arguments.peer, "-j", str(THREADS), str(scratch / "peer.tb")])
            print(f"gentb -j {THREADS}: {peer}")
            print(f"the first move comes {peer.seconds / cold.seconds:.1f} times as fast")
            print(f"raion solve takes {solve.megabytes / peer.megabytes:.2f} of the peer's memory")


if __name__ == "__main__":
    main()
