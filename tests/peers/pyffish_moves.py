#!/usr/bin/env python3
"""Compares Raion's legal moves with pyffish's in positions from random games: of the built-in games
that pyffish shares, of a child of each, and of games that are defined at random.

Needs `pip install pyffish`. pyffish lists a pawn-drop mate as a move, so those are taken out. Any
other difference fails, unless pyffish_faults.py shows it to be one of pyffish's known faults.
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]
from diagram import Diagram
from pyffish_faults import MISCOUNTED, PlainRules
from pyffish_games import load_variants, section
from random_definitions import PARENTS, Definition, child, definition

sys.path.append(str(Path(__file__).parents[1] / "bench"))
from program import Program

BUILT_IN = [
    *(
        Definition(name, "", "P")
        for name in ("gorogoroplus", "gorogoro", "minishogi", "judkins", "euroshogi", "checkshogi")
    ),
    Definition("torishogi", "", "S"),
    Definition("kyotoshogi", "", None),
    Definition("micro", "", None),
    Definition("yarishogi", "", None),
    Definition("cannonshogi", "", None),
    Definition("kkomajanggi", "", None, is_irregular=True),
]

LONGEST_GAME = 150


def their_moves(game: Definition, fen: str) -> list[str]:
    moves = pyffish.legal_moves(game.name, fen, [])
    board = Diagram.of(fen)
    if king := board.waiting_king():
        drop = f"{game.pawn}@{king[0]}{int(king[1]) + (-1 if board.turn == 'w' else 1)}"
        if drop in moves and is_foul(game.name, fen, [drop]):
            moves.remove(drop)
    return sorted(moves)


def is_foul(*after: object) -> bool:
    """Whether the last move mates, and loses for it."""
    is_over, _ = pyffish.is_immediate_game_end(*after)
    is_mate = not is_over and pyffish.gives_check(*after) and not pyffish.legal_moves(*after)
    return bool(is_mate and pyffish.game_result(*after) > 0)


class Difference(Exception):
    pass


def our_moves(engine: Program, position: str) -> set[str]:
    *lines, _ = engine.ask(f"position {position}\ngo perft 1", "Nodes searched")
    return {line.removesuffix(": 1") for line in lines}


def has_quiet_start(game: Definition) -> bool:
    """A slider or a long leap may attack a king from the start."""
    start = pyffish.start_fen(game.name)
    turns = (start, start.replace(" w ", " b "))
    return all(
        not pyffish.gives_check(game.name, fen, []) and pyffish.legal_moves(game.name, fen, [])
        for fen in turns
    )


def defined_games(seed: int, count: int, is_irregular: bool = False) -> Iterator[Definition]:
    rng, number = random.Random(seed), 0
    while count > 0:
        number += 1
        game = definition(rng, f"{'irregular' if is_irregular else 'random'}{number}", is_irregular)
        pyffish.load_variant_config(game.text)
        if has_quiet_start(game):
            count -= 1
            yield game


def children() -> Iterator[Definition]:
    for parent in PARENTS:
        game = child(parent)
        pyffish.load_variant_config(game.text)
        yield game


def compare(engine: Program, game: Definition, count: int) -> Counter[str]:
    """Returns in how many positions each of pyffish's faults showed. Raion gets the position before
    and a move, so that its making of moves is compared too."""
    rng, start = random.Random(1), pyffish.start_fen(game.name)
    plain = PlainRules(game.name, game.text or section(game.name))
    fen, position, plies, faults = start, "startpos", 0, Counter[str]()
    for _ in range(count):
        ours, theirs = our_moves(engine, position), set(their_moves(game, fen))
        reasons = {
            move: plain.fault(Diagram.of(fen), move) if game.is_irregular else None
            for move in ours ^ theirs
        }
        if unexplained := {move for move, reason in reasons.items() if not reason}:
            sides = f"only Raion: {unexplained & ours}; only pyffish: {unexplained & theirs}"
            raise Difference(f"position {position}\n{sides}")
        faults.update({str(reason) for reason in reasons.values()})
        if ours & theirs and plies < LONGEST_GAME:
            move = rng.choice(sorted(ours & theirs))
            position, plies = f"fen {fen} moves {move}", plies + 1
            after = pyffish.get_fen(game.name, fen, [move])
            fen = plain.recounted(fen, after) if game.is_irregular else after
            faults.update([MISCOUNTED] if fen != after else [])
        else:
            fen, position, plies = start, "startpos", 0
    return faults


@contextmanager
def engine_for(raion: str, game: Definition, dialect: str) -> Iterator[Program]:
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "variants.ini")
        path.write_text(game.text)
        with Program(raion, *(["--variant-file", str(path)] if game.text else [])) as engine:
            engine.ask(dialect, f"{dialect}ok")
            engine.send("setoption name Tablebase value off")
            engine.send(f"setoption name {dialect.upper()}_Variant value {game.name}")
            yield engine


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--positions", type=int, default=2000, help="for each game")
    parser.add_argument("--definitions", type=int, default=50, help="how many games to define")
    parser.add_argument("--irregular", type=int, default=50, help="how many with hoppers and so on")
    parser.add_argument("--only", default="", metavar="REGEX", help="of the games' names")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    load_variants()
    games = [*BUILT_IN, *children(), *defined_games(arguments.seed, arguments.definitions)]
    games += defined_games(arguments.seed, arguments.irregular, is_irregular=True)
    games = [game for game in games if re.search(arguments.only, game.name)]
    failures, totals = 0, Counter[str]()
    for game in games:
        try:
            with engine_for(arguments.raion, game, "uci") as engine:
                faults = compare(engine, game, arguments.positions)
            but = f", but for {faults.total()} faults of pyffish" if faults else ""
            print(
                f"{game.name}: the same moves in {arguments.positions} positions{but}", flush=True
            )
            totals += faults
        except Difference as difference:
            print(f"{game.name}: {game.text}{difference}", flush=True)
            failures += 1
    for fault, count in totals.most_common():
        print(f"In {count} positions pyffish {fault}")
    sys.exit(failures > 0 or not games)


if __name__ == "__main__":
    main()
