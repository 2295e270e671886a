#!/usr/bin/env python3
"""Has Raion play itself over UCI, with pyffish (pychess's rules) as the referee.

Needs `pip install pyffish`. Exits with 1 on an illegal or missing move, or an error from Raion.
"""

import argparse
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]
from diagram import Diagram
from pyffish_faults import KkomaRules
from pyffish_games import load_variants

MAX_PLIES = 300


class Fault(Exception):
    """Raion has broken the referee's rules, or refused its input."""


class Engine:
    def __init__(self, command: str) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([command], stdin=pipe, stdout=pipe, text=True)

    def ask(self, lines: str, answer: str) -> list[str]:
        """Sends `lines`, and returns the words of the line that starts with `answer`."""
        assert self.process.stdin and self.process.stdout
        print(lines, file=self.process.stdin, flush=True)
        for line in self.process.stdout:
            if line.startswith("info string error"):
                raise Fault(f"{line.strip()} after {lines!r}")
            if line.startswith(answer):
                return line.split()
        raise Fault(f"no {answer} after {lines!r}")


def legal_moves(variant: str, fen: str) -> list[str]:
    if variant == KkomaRules.NAME:
        return KkomaRules().moves(Diagram.of(fen))
    return list(pyffish.legal_moves(variant, fen, []))


def play(engine: Engine, variant: str, nodes: int, dice: random.Random) -> tuple[str, int]:
    """One game from a random opening: how it ended, and how many moves Raion made."""
    start = fen = pyffish.start_fen(variant)
    moves: list[str] = []
    opening_plies, answers = dice.randint(2, 12), 0
    engine.ask("ucinewgame\nisready", "readyok")
    seen: Counter[str] = Counter()
    # The part of the game that pyffish can replay.
    known_start, known_plies = start, 0
    while legal := legal_moves(variant, fen):
        # Each question takes the referee milliseconds, so it is asked only of a repeated board.
        board = fen.split()[0]
        seen[board] += 1
        if (
            seen[board] > 1
            and pyffish.is_optional_game_end(variant, known_start, moves[known_plies:])[0]
        ):
            return "repetition", answers
        if len(moves) == MAX_PLIES:
            return "move limit", answers
        # The referee alone allows mate by a dropped pawn, so the opening drops nothing.
        harmless = [move for move in legal if "@" not in move]
        if len(moves) < opening_plies and harmless:
            move = dice.choice(harmless)
        else:
            # Clients send a position in all three ways.
            history = f"moves {' '.join(moves)}"
            position = dice.choice([f"startpos {history}", f"fen {start} {history}", f"fen {fen}"])
            move = engine.ask(f"position {position}\ngo nodes {nodes}", "bestmove")[1]
            answers += 1
            if move not in legal:
                raise Fault(f"bestmove {move} after position {position}")
        moves.append(move)
        try:
            fen = pyffish.get_fen(variant, fen, [move])
        except ValueError:
            # In Kkoma Janggi it may have seen a check from the other palace.
            fen = Diagram.of(fen).after(move).fen()
            known_start, known_plies = fen, len(moves)
    return "won", answers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion", help="the path of the program")
    parser.add_argument("--variant", default="dobutsu")
    parser.add_argument("--variant-file", type=Path, help="a variants.ini that has the game")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--nodes", type=int, default=2000, help="for each move")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--option", action="append", default=[], metavar="NAME=VALUE")
    arguments = parser.parse_args()

    load_variants(arguments.variant_file)
    if arguments.variant not in pyffish.variants():
        sys.exit(f"pyffish does not know {arguments.variant}")
    engine, dice = Engine(arguments.raion), random.Random(arguments.seed)
    engine.ask("uci", "uciok")
    path = [f"VariantPath={arguments.variant_file}"] if arguments.variant_file else []
    for option in [*path, f"UCI_Variant={arguments.variant}", *arguments.option]:
        engine.ask(f"setoption name {option.replace('=', ' value ', 1)}\nisready", "readyok")
    games = [play(engine, arguments.variant, arguments.nodes, dice) for _ in range(arguments.games)]
    engine.process.communicate("quit\n")
    endings = dict(Counter(end for end, _ in games))
    print(f"{arguments.variant}: {sum(answers for _, answers in games)} legal moves; {endings}")


if __name__ == "__main__":
    main()
