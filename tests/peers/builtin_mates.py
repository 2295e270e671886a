#!/usr/bin/env python3
"""Plays out mates of three and five plies against every defence, in the built-in games whose pieces
hop, are blocked or borrow, and in Yari shogi. The claims are those of `go` and `go mate` in Raion's
own careless games. The referee is pyffish, or shogiops in Annan shogi.

Needs `pip install pyffish` and `npm ci`. In these games a player without a move has lost, and pyffish
gives none to one with too few pieces.
"""

import argparse
import random
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial, reduce
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]
from diagram import Diagram
from mate_trial import Program, Referee, TooWide, Trial, Undone, to_usi
from pyffish_faults import KkomaRules
from pyffish_games import load_variants
from pyffish_moves import engine_for
from random_definitions import Definition

GAMES = ["kkomajanggi", "annanshogi", "cannonshogi", "yarishogi"]
KINDS = [(command, plies) for command in ("go", "go mate") for plies in (3, 5)]
FIRST_LOOK = 600
LONGEST_GAME = 200
RANDOM_MOVES = 0.5
OF_A_KIND_FROM_A_GAME = 3
# More games than this for each claim mean that Raion no longer finds one of the kinds.
MOST_GAMES = 20


def to_fen(sfen: str) -> str:
    board, turn, hands, _ = sfen.split()
    held = re.sub(r"(\d+)(\D)", lambda it: it[2] * int(it[1]), hands)
    return f"{board}[{held}] {'w' if turn == 'b' else 'b'} - - 0 1"


class Pyffish(Referee):
    def __init__(self, variant: str, sfen: str) -> None:
        super().__init__(f"sfen {sfen}")
        self.variant, self.start = variant, Diagram.of(to_fen(sfen))

    def generate(self, past: list[str]) -> list[str]:
        if self.variant == KkomaRules.NAME:
            return KkomaRules().moves(reduce(Diagram.after, past, self.start))
        return list(pyffish.legal_moves(self.variant, self.start.fen(), past))

    def to_usi(self, move: str) -> str:
        return to_usi(move, self.start.files, self.start.ranks)


class Shogiops(Referee):
    def __init__(self, node: Program, sfen: str) -> None:
        super().__init__(f"sfen {sfen}")
        self.node, self.sfen = node, sfen

    def generate(self, past: list[str]) -> list[str]:
        return self.node.ask(f"{self.sfen} moves {' '.join(past)}", "end")[0].split()

    def to_usi(self, move: str) -> str:
        return move


def careless_game(engine: Program, rng: random.Random) -> Iterator[str]:
    """Its positions once a mate has been in sight, after which all moves are random. They are SFENs
    without a past, so that no repetition bears on a claim."""
    position, is_sharp = "startpos", False
    for _ in range(LONGEST_GAME):
        sfen = engine.ask(f"position {position}\nd", "Sfen")[-1].removeprefix("Sfen: ")
        *moves, _ = engine.ask("go perft 1", "Nodes searched")
        if not moves:
            return
        move = rng.choice(moves).split(":")[0]
        if not is_sharp and rng.random() > RANDOM_MOVES:
            *_, info, best = engine.ask("go nodes 200", "bestmove")
            is_sharp = "score mate" in info
            move = move if is_sharp else best.split()[1]
        if is_sharp:
            yield f"{sfen.rsplit(maxsplit=1)[0]} 1"
        position = f"sfen {sfen} moves {move}"


def run(engine: Program, referee: Callable[[str], Referee], options: argparse.Namespace) -> str:
    """Takes as many claims of each kind."""
    rng, share = random.Random(options.seed), -(-options.claims // len(KINDS))
    counts, seen, defences, too_wide = Counter[tuple[str, int]](), set[str](), 0, 0
    for _ in range(MOST_GAMES * options.claims):
        wanted = +Counter({it: min(share - counts[it], OF_A_KIND_FROM_A_GAME) for it in KINDS})
        if not wanted:
            kinds = ", ".join(f"{counts[kind]} of {kind[1]} plies by {kind[0]}" for kind in KINDS)
            rest = f"{too_wide} with more than {options.defences} were left unfinished"
            return f"{counts.total()} mates hold against {defences} defences ({kinds}); {rest}"
        engine.send("usinewgame")
        for sfen in careless_game(engine, rng):
            if not wanted:
                break
            command = rng.choice(sorted(wanted))[0]
            trial = Trial(engine, referee(sfen), rng, options.defences)
            found = None if sfen in seen else trial.looks[command]([], FIRST_LOOK)
            if not found or (command, found[0]) not in wanted:
                continue
            seen.add(sfen)
            try:
                trial.play_out([], *found)
            except TooWide:
                too_wide += 1
                continue
            except Undone as fault:
                raise Undone(f"{command} claims {found} in {sfen}, but {fault}") from None
            wanted -= Counter([(command, found[0])])
            counts[command, found[0]] += 1
            defences += trial.defences_tried
    raise Undone(f"too few claims: {dict(counts)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--variant", choices=GAMES, action="append", help="all by default")
    parser.add_argument("--claims", type=int, default=500, help="for each game")
    parser.add_argument("--defences", type=int, default=1000, help="for each claim, at most")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    load_variants()
    failures = 0
    for variant in arguments.variant or GAMES:
        with ExitStack() as stack:
            game = Definition(variant, "", None)
            engine = stack.enter_context(engine_for(arguments.raion, game, "usi"))
            engine.send("setoption name USI_Hash value 1")
            engine.send("setoption name EnteringKingRule value NoEnteringKing")
            referee: Callable[[str], Referee] = partial(Pyffish, variant)
            if variant == "annanshogi":
                node = Program("node", str(Path(__file__).with_name("annan_referee.js")))
                referee = partial(Shogiops, stack.enter_context(node))
            try:
                print(f"{variant}: {run(engine, referee, arguments)}", flush=True)
            except Undone as fault:
                print(f"{variant}: {fault}", flush=True)
                failures += 1
    sys.exit(failures > 0)


if __name__ == "__main__":
    main()
