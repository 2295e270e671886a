"""Measures Raion beside Fairy-Stockfish in one run, and prints the tables of docs/performance.md.

Run it on an idle machine:

    python3 tests/bench/peer.py target/release/raion PEER [--large-peer PEER_FOR_9X9] [PART...]
"""

import argparse
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from program import Program

DATA = Path(__file__).resolve().parents[1] / "data"
VALUES = DATA / "values-dobutsu.tsv"
PEERS_GAMES = DATA / "peer-variants.ini"
LARGE_GAMES = ("shogi", "checkshogi", "cannonshogi", "yarishogi")

ROUNDS = 5

PERFT_DEPTHS = {
    "dobutsu": 9,
    "gorogoro": 6,
    "shogi": 5,
    "minishogi": 6,
    "kyotoshogi": 6,
    "judkins": 5,
    "micro": 7,
    "torishogi": 5,
    "euroshogi": 5,
    "checkshogi": 5,
    "kkomajanggi": 6,
    "cannonshogi": 4,
    "yarishogi": 6,
}

# None is a short mate, where one engine would stop and the other only read its hash table.
SEARCHED = {
    "dobutsu": ["gle/1c1/1C1/ELG b - 1", "g1e/lC1/1C1/ELG w - 1"],
    "gorogoro": ["sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1", "1p1s1/sk3/g1p2/p2p1/3SG/S1PK1 b Ggp 1"],
    "gorogoroplus": [
        "sgkgs/5/1ppp1/1PPP1/5/SGKGS b NLnl 1",
        "1gkg1/1s1s1/1pp2/2PP1/1S1G1/1GK1S w NLPnlp 1",
    ],
    "shogi": [
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
        "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    ],
    "minishogi": ["rbsgk/4p/5/P4/KGSBR b - 1", "2rgk/1s2p/Pb3/1G1SB/K3R w - 1"],
    "kyotoshogi": ["p+nks+l/5/5/5/+LSK+NP b - 1", "p1ks1/2n2/S4/2N+l1/+LK2P w - 1"],
    "judkins": ["rbnsgk/5p/6/6/P5/KGSNBR b - 1", "rs2g1/4kp/1n4/B2G2/PS1r1b/K2N2 b - 1"],
    "micro": ["kb+r+l/p3/4/3P/+L+RBK b - 1", "k2+l/p1b+r/2+L1/1B1P/2+RK w - 1"],
    "torishogi": [
        "rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR b - 1",
        "1p3pl/rcf1kc1/s1Sssss/1s2S1S/SS1SSS1/1C3C1/LP1KFPR b 2S 1",
    ],
    "euroshogi": [
        "1nbgkgn1/1r4b1/pppppppp/8/8/PPPPPPPP/1B4R1/1NGKGBN1 b - 1",
        "1nb4b/2kgrg2/ppp1pppn/3p4/7P/PPPPPPP1/1B1GR3/NG1K1B1N w p 1",
    ],
    "checkshogi": [
        "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
        "lns1kgbnl/2r1g1s2/pppp1pp1p/4p2p1/1P7/P7P/N1PPPPPP1/1B3G1R1/L1SGK1SNL b - 1",
    ],
    "kkomajanggi": [
        "rn1nr/2k2/p1p1p/5/P1P1P/2K2/RN1NR b - 1",
        "1nkn1/r3r/1pp1p/5/P1PP1/1NKNR/R4 b - 1",
    ],
    "cannonshogi": [
        "lnsgkgsnl/1rci1uab1/p1p1p1p1p/9/9/9/P1P1P1P1P/1BAU1ICR1/LNSGKGSNL b - 1",
        "2sgkgsnl/1r4ab1/n2p1+A2p/4c4/9/5L3/1PP1P1P1P/1+i1G2CR1/1NS2KSNL b IU3Pubgl 1",
    ],
    "yarishogi": [
        "rnnkbbr/7/ppppppp/7/7/7/PPPPPPP/7/RBBKNNR b - 1",
        "2k1bb1/2r4/1p1ppp1/p1rn2p/1PpnPP1/5N1/PBPP3/1B1R2R/3KN2 b p 1",
    ],
}


class Engine(Program):
    """A USI engine that searches, with a 16 MB hash table."""

    def __init__(self, path: str, variant: str | None = None, threads: int = 1) -> None:
        super().__init__(path)
        declared = "\n".join(self.ask("usi", "usiok"))
        if variant is None:
            return
        if f"var {variant}" not in declared:
            loading = f"setoption name VariantPath value {PEERS_GAMES}\nusi"
            declared = "\n".join(self.ask(loading, "usiok"))
        if f"var {variant}" not in declared:
            raise ValueError(f"{path} does not play {variant}")
        options = {
            "USI_Variant": variant,
            "UCI_Variant": variant,
            "Tablebase": "off",
            "Threads": threads,
        }
        for name, value in options.items():
            if f"option name {name} " in declared:
                self.send(f"setoption name {name} value {value}")
        self.ask("isready", "readyok")

    def search(self, sfen: str, milliseconds: int) -> list[str]:
        self.ask("usinewgame\nisready", "readyok")
        return self.ask(f"position sfen {sfen}\ngo movetime {milliseconds}", "bestmove")

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(field(status, "VmHWM:")) / 1024


@dataclass
class Programs:
    raion: str
    peer: str
    large_peer: str
    variants: list[str]

    def peer_for(self, variant: str) -> str:
        return self.large_peer if variant in LARGE_GAMES else self.peer


def field(text: str, name: str) -> str:
    words = text.split()
    return words[words.index(name) + 1]


def leaves_per_second(path: str, variant: str) -> float:
    depth = PERFT_DEPTHS[variant]
    with Engine(path, variant) as engine:
        started = time.perf_counter()
        total = engine.ask(f"position startpos\ngo perft {depth}", "Nodes searched")[-1]
        return int(field(total, "searched:")) / (time.perf_counter() - started)


def nodes_per_second(path: str, variant: str, threads: int = 1) -> float:
    with Engine(path, variant, threads) as engine:
        searches = [engine.search(sfen, 500) for sfen in SEARCHED[variant]]
    totals = [[line for line in lines if " nodes " in line][-1] for lines in searches]
    nodes, milliseconds = (
        sum(int(field(line, name)) for line in totals) for name in ("nodes", "time")
    )
    return 1000 * nodes / milliseconds


def compare(title: str, ours: Callable[[], float], theirs: Callable[[], float]) -> None:
    """Takes turns, so that a machine whose speed drifts treats both alike."""
    rounds = [(ours() / 1e6, theirs() / 1e6) for _ in range(ROUNDS)]
    our_speed, their_speed = (statistics.median(speeds) for speeds in zip(*rounds))
    ratio = our_speed / their_speed
    print(f"| {title} | {our_speed:.2f} | {their_speed:.2f} | {ratio:.2f} |", flush=True)


def perft(programs: Programs) -> None:
    for variant in (name for name in programs.variants if name in PERFT_DEPTHS):
        paths = (programs.raion, programs.peer_for(variant))
        compare(f"Perft, {variant}", *(partial(leaves_per_second, path, variant) for path in paths))


def search(programs: Programs) -> None:
    for variant in programs.variants:
        paths = (programs.raion, programs.peer_for(variant))
        compare(f"Search, {variant}", *(partial(nodes_per_second, path, variant) for path in paths))


def threads(programs: Programs) -> None:
    for variant in ("dobutsu", "gorogoro", "gorogoroplus", "shogi"):
        speeds = (partial(nodes_per_second, programs.raion, variant, count) for count in (2, 1))
        compare(f"Two threads against one, {variant}", *speeds)


def latency(programs: Programs) -> None:
    for path in (programs.raion, programs.peer):
        starts, stops = [], []
        for _ in range(21):
            started = time.perf_counter()
            with Engine(path):
                starts.append(time.perf_counter() - started)
        with Engine(path, "dobutsu") as engine:
            for _ in range(21):
                engine.send("position startpos\ngo infinite")
                time.sleep(0.05)
                started = time.perf_counter()
                engine.ask("stop", "bestmove")
                stops.append(time.perf_counter() - started)
            peak = engine.peak_megabytes()
        start, stop = (1000 * statistics.median(times) for times in (starts, stops))
        print(f"{path}: usiok in {start:.1f} ms, stop in {stop:.2f} ms, {peak:.0f} MB", flush=True)


def result(value: str) -> int:
    return {"+": 1, "d": 0, "-": -1}[value[0]]


def accuracy(programs: Programs) -> None:
    """How often a 100 ms search gives away a won or drawn position of the reference values."""
    rows = [line.split("\t") for line in VALUES.read_text().splitlines() if line[0] != "#"]
    rows = [row for row in rows if result(row[1]) >= 0]
    for path in (programs.raion, programs.peer):
        thrown = 0
        with Engine(path, "dobutsu") as engine:
            for sfen, value, moves in rows:
                values = dict(move.split("=") for move in moves.split())
                move = field(engine.search(sfen, 100)[-1], "bestmove")
                thrown += result(values[move]) < result(value)
        print(f"{path}: threw away {thrown} of {len(rows)} results", flush=True)


PARTS: dict[str, Callable[[Programs], None]] = {
    part.__name__: part for part in (perft, search, threads, latency, accuracy)
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("peer")
    parser.add_argument("--large-peer", help="the peer's large-board build, if PEER is not one")
    parser.add_argument(
        "--variant", action="append", choices=SEARCHED, help="for perft and search; all by default"
    )
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)}; all by default")
    arguments = parser.parse_intermixed_args()
    large_peer, variants = arguments.large_peer or arguments.peer, arguments.variant or [*SEARCHED]
    programs = Programs(arguments.raion, arguments.peer, large_peer, variants)
    for name in arguments.parts or PARTS:
        PARTS[name](programs)


if __name__ == "__main__":
    main()
