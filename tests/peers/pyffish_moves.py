#!/usr/bin/env python3
"""Compares Raion's legal moves with pyffish's in positions from random games: of the built-in games
that pyffish shares, of a child of each, and of games that are defined at random.

Needs `pip install pyffish`. pyffish lists a pawn-drop mate as a move, so those are taken out.
"""

import argparse
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]
from pyffish_match import GORO_GORO_PLUS
from random_definitions import PARENTS, Definition, child, definition

BUILT_IN = [
    Definition("gorogoroplus", GORO_GORO_PLUS, "P"),
    *(
        Definition(name, "", "P")
        for name in ("gorogoro", "minishogi", "judkins", "euroshogi", "checkshogi")
    ),
    Definition("torishogi", "", "S"),
    Definition("kyotoshogi", "", None),
    Definition("micro", "", None),
]

LONGEST_GAME = 150


def their_moves(game: Definition, fen: str) -> list[str]:
    def is_pawn_drop_mate(move: str) -> bool:
        if not move.startswith(f"{game.pawn}@") or move[2:] not in beside_kings:
            return False
        after = (game.name, fen, [move])
        is_last_check, _ = pyffish.is_immediate_game_end(*after)
        return not is_last_check and pyffish.gives_check(*after) and not pyffish.legal_moves(*after)

    beside_kings = set(squares_before_kings(fen))
    return sorted(
        move for move in pyffish.legal_moves(game.name, fen, []) if not is_pawn_drop_mate(move)
    )


def squares_before_kings(fen: str) -> Iterator[str]:
    for rank, row in enumerate(reversed(fen.split("[")[0].split()[0].split("/")), 1):
        cells = "".join(
            "." * int(cell) if cell.isdigit() else cell for cell in row.replace("+", "")
        )
        for file, cell in zip("abcdefghi", cells):
            if cell in "Kk":
                yield f"{file}{rank + 1 if cell == 'K' else rank - 1}"


def random_positions(game: Definition, count: int) -> Iterator[tuple[str, list[str]]]:
    """Each as the position before and a move, so that Raion's making of moves is compared too."""
    rng, start = random.Random(1), pyffish.start_fen(game.name)
    fen, command, plies = start, "startpos", 0
    for _ in range(count):
        moves = their_moves(game, fen)
        yield command, moves
        if moves and plies < LONGEST_GAME:
            move = rng.choice(moves)
            command, plies = f"fen {fen} moves {move}", plies + 1
            fen = pyffish.get_fen(game.name, fen, [move])
        else:
            fen, command, plies = start, "startpos", 0


def has_quiet_start(game: Definition) -> bool:
    """A slider or a long leap may attack a king from the start."""
    start = pyffish.start_fen(game.name)
    turns = (start, start.replace(" w ", " b "))
    return all(
        not pyffish.gives_check(game.name, fen, []) and pyffish.legal_moves(game.name, fen, [])
        for fen in turns
    )


def defined_games(seed: int, count: int) -> Iterator[Definition]:
    rng, number = random.Random(seed), 0
    while count > 0:
        number += 1
        game = definition(rng, f"random{number}")
        pyffish.load_variant_config(game.text)
        if has_quiet_start(game):
            count -= 1
            yield game


def children() -> Iterator[Definition]:
    for parent in PARENTS:
        game = child(parent)
        pyffish.load_variant_config(game.text)
        yield game


def differences(raion: str, game: Definition, count: int) -> str | None:
    positions = list(random_positions(game, count))
    with tempfile.TemporaryDirectory() as directory:
        path = Path(directory, "variants.ini")
        path.write_text(game.text)
        script = f"uci\nsetoption name VariantPath value {path}\nsetoption name UCI_Variant value {game.name}\n"
        script += "".join(f"position {position}\ngo perft 1\n" for position, _ in positions)
        output = subprocess.check_output([raion], input=script, text=True)
    answers = output.split("uciok\n")[1].split("Nodes searched")[:-1]
    for (position, expected), answer in zip(positions, answers, strict=True):
        lines = [
            line for line in answer.splitlines() if line[0] != ":" and not line.startswith("option")
        ]
        found = sorted(line.removesuffix(": 1") for line in lines)
        if found != expected:
            return f"{game.text}position {position}\n{set(found) ^ set(expected)}"
    return None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--positions", type=int, default=2000, help="for each game")
    parser.add_argument("--definitions", type=int, default=50, help="how many games to define")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    pyffish.load_variant_config(GORO_GORO_PLUS)
    failures = 0
    for game in [*BUILT_IN, *children(), *defined_games(arguments.seed, arguments.definitions)]:
        found = differences(arguments.raion, game, arguments.positions)
        print(
            f"{game.name}: {found or f'the same moves in {arguments.positions} positions'}",
            flush=True,
        )
        failures += found is not None
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
