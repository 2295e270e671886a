"""Compares Raion with YaneuraOu under the same nn.bin: their values, and then their speeds.

Run it on an idle machine, with the edition of YaneuraOu that fits the network:

    python3 tests/bench/standard_networks.py target/release/raion PEER_FOR_KP FOLDER_OF_NN_BIN
    python3 tests/bench/standard_networks.py target/release/raion PEER_FOR_HALFKP

Without a folder, it makes a HalfKP network of random weights.
"""

import argparse
import json
import random
import re
import statistics
import struct
import sys
import tempfile
from pathlib import Path

from program import Program

STARTS = [
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
    "ln1g3nl/1r2k1gs1/p1sppp1pp/2p3p2/1p5P1/2P3P2/PPSPPP2P/2G2S1R1/LN1K1G1NL b Bb 1",
    "1nsgkgsn1/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1",
]
PEER_OPTIONS = {"USI_OwnBook": "false", "BookFile": "no_book", "PvInterval": "0"}
ROUNDS = 5


def write_random_network(path: Path) -> None:
    generator = random.Random(1)

    def numbers(code: str, count: int, least: int, most: int) -> bytes:
        return struct.pack(f"<{count}{code}", *generator.choices(range(least, most), k=count))

    rows = [numbers("h", 256, -20, 21) for _ in range(4096)]
    parts = [struct.pack("<4I", 0x7AF32F16, 0x3E5AA6EE, 0, 0x5D69D7B8), numbers("h", 256, 0, 40)]
    parts += [*generator.choices(rows, k=125_388), struct.pack("<I", 0x63337156)]
    for inputs, units, reach in [(512, 32, 6), (32, 32, 48), (32, 1, 64)]:
        parts += [numbers("i", units, -2000, 2000), numbers("b", inputs * units, -reach, reach + 1)]
    path.write_bytes(b"".join(parts))


def random_positions(raion: Program, count: int) -> list[str]:
    generator, positions = random.Random(1), set[str]()
    while len(positions) < count:
        position = f"position sfen {generator.choice(STARTS)} moves"
        for _ in range(200):
            status = json.loads(raion.ask(f"{position}\nstatus", "{")[-1])
            positions.add(f"position sfen {status['sfen']}")
            if status["result"]:
                break
            position += f" {generator.choice(status['legal_moves'])}"
    return sorted(positions)[:count]


def last_number(lines: list[str]) -> int:
    return int(lines[-1].split()[-1])


def speed(engine: Program, sfen: str) -> float:
    engine.ask("usinewgame\nisready", "readyok")
    lines = engine.ask(f"position sfen {sfen}\ngo nodes 500000", "bestmove")
    return float(re.findall(r" nps (\d+)", "\n".join(lines))[-1])


def compare(raion: Program, peer: Program, folder: Path, count: int) -> bool:
    for engine, own in [(raion, {"USI_Variant": "shogi"}), (peer, PEER_OPTIONS)]:
        engine.ask("usi", "usiok")
        for name, value in {"Threads": "1", "USI_Hash": "16", "EvalDir": folder, **own}.items():
            engine.send(f"setoption name {name} value {value}")
        engine.ask("isready", "readyok")

    values = {
        position: (
            last_number(raion.ask(f"{position}\neval", "Evaluation:")),
            last_number(peer.ask(f"{position}\ne", "eval")),
        )
        for position in random_positions(raion, count)
    }
    differences = [(position, pair) for position, pair in values.items() if pair[0] != pair[1]]
    print(f"{len(values)} positions, {len(set(values.values()))} values, {len(differences)} differ")
    print(*differences[:5], sep="\n")

    for sfen in STARTS[:3]:
        rounds = [(speed(raion, sfen), speed(peer, sfen)) for _ in range(ROUNDS)]
        ours, theirs = (statistics.median(column) / 1e6 for column in zip(*rounds))
        print(
            f"{ours:.2f} against {theirs:.2f} million nodes a second, {ours / theirs:.2f}: {sfen}"
        )
    return not differences


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("peer")
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--positions", type=int, default=10_000)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as scratch,
        Program(args.raion) as raion,
        Program(args.peer) as peer,
    ):
        if not args.folder:
            write_random_network(Path(scratch, "nn.bin"))
        are_equal = compare(raion, peer, Path(args.folder or scratch).resolve(), args.positions)
    sys.exit(not are_equal)


if __name__ == "__main__":
    main()
