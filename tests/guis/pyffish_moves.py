#!/usr/bin/env python3
"""Compares Raion's legal moves with pyffish's in positions from random Goro Goro games.

Needs `pip install pyffish`. pyffish lists a pawn-drop mate as a move, so those are taken out.
"""

import argparse
import random
import subprocess
import sys

import pyffish  # type: ignore[import-not-found, unused-ignore]


def their_moves(variant: str, fen: str) -> list[str]:
    def is_pawn_drop_mate(move: str) -> bool:
        return (
            move.startswith("P@")
            and pyffish.gives_check(variant, fen, [move])
            and not pyffish.legal_moves(variant, fen, [move])
        )

    moves = pyffish.legal_moves(variant, fen, [])
    return sorted(move for move in moves if not is_pawn_drop_mate(move))


def random_positions(variant: str, start: str, count: int) -> list[tuple[str, list[str]]]:
    rng, fen = random.Random(1), start
    positions = []
    for _ in range(count):
        moves = their_moves(variant, fen)
        positions.append((fen, moves))
        fen = pyffish.get_fen(variant, fen, [rng.choice(moves)]) if moves else start
    return positions


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--positions", type=int, default=2000, help="for each of the two games")
    arguments = parser.parse_args()

    pyffish.load_variant_config(
        "[plus:gorogoro]\nlance = l\nshogiKnight = n\npromotedPieceType = l:g n:g\n"
    )
    start = "sgkgs/5/1ppp1/1PPP1/5/SGKGS[{}] w - - 0 1"
    for ours, theirs, hands in [("gorogoro", "gorogoro", ""), ("gorogoroplus", "plus", "LNln")]:
        positions = random_positions(theirs, start.format(hands), arguments.positions)
        script = f"uci\nsetoption name UCI_Variant value {ours}\n"
        script += "".join(f"position fen {fen}\ngo perft 1\n" for fen, _ in positions)
        output = subprocess.check_output([arguments.raion], input=script, text=True)
        answers = output.split("uciok\n")[1].split("Nodes searched")[:-1]
        for (fen, expected), answer in zip(positions, answers, strict=True):
            found = sorted(line.split(":")[0] for line in answer.splitlines() if line[0] != ":")
            if found != expected:
                sys.exit(f"{ours} {fen}: {set(found) ^ set(expected)}")
        print(f"{ours}: the same moves in {len(positions)} positions")


if __name__ == "__main__":
    main()
