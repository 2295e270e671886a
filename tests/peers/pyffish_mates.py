#!/usr/bin/env python3
"""Plays out the mates that Raion claims, with pyffish as the referee: against every defence up to
five plies, and against random ones beyond. The claims are those of `go` and `go mate` in random
games of random definitions.

Needs `pip install pyffish`.
"""

import argparse
import random
import sys
from collections import Counter
from collections.abc import Iterator

import pyffish  # type: ignore[import-not-found, unused-ignore]
from diagram import Diagram
from mate_trial import Referee, TooWide, Trial, Undone, to_usi
from pyffish_moves import children, defined_games, engine_for
from random_definitions import Definition

# pyffish takes milliseconds for a position, so a claim with more defences is left uncounted.
MOST_DEFENCES = 120
LONGEST_GAME = 60
MOST_GAMES = 12
FIRST_LOOK = 1500


class Pyffish(Referee):
    def __init__(self, game: Definition) -> None:
        super().__init__("startpos")
        self.game, self.start = game, pyffish.start_fen(game.name)
        self.board = Diagram.of(self.start)

    def to_usi(self, move: str) -> str:
        return to_usi(move, self.board.files, self.board.ranks)

    def generate(self, past: list[str]) -> list[str]:
        return list(pyffish.legal_moves(self.game.name, self.start, past))

    def result(self, past: list[str]) -> int | None:
        """For the player to move, once the game is over. A pawn-drop mate is legal, and loses."""
        position = (self.game.name, self.start, past)
        is_over, value = pyffish.is_optional_game_end(*position)
        if self.legal(past):
            return int(value) if is_over else None
        if is_over and not pyffish.is_immediate_game_end(*position)[0]:
            return int(value)
        return int(pyffish.game_result(*position))

    def may_outlast_claim(self, past: list[str]) -> bool:
        """Raion counts up to a safe try, though it may have to last through one more move."""
        has_only_fouls = all(move.startswith(f"{self.game.pawn}@") for move in self.legal(past))
        return has_only_fouls or "flagMove = true" in self.game.text


def positions(trial: Trial) -> Iterator[list[str]]:
    """The players often take a move back, so that the past has repetitions."""
    referee = trial.referee
    for _ in range(MOST_GAMES):
        past: list[str] = []
        trial.engine.send("usinewgame")
        referee.known.clear()
        while len(past) < LONGEST_GAME and referee.result(past) is None:
            yield past
            back = past[-2][2:4] + past[-2][:2] if len(past) > 1 else ""
            moves = trial.rng.sample(referee.legal(past), len(referee.legal(past)))
            if trial.rng.random() < 0.3:
                moves.sort(key=lambda move: move[:4] != back)
            lasting = (move for move in moves if referee.result([*past, move]) is None)
            move = next(lasting, None)
            if move is None:
                break
            past = [*past, move]


def run(trial: Trial, claims: int) -> Counter[str]:
    """Returns how many claims of three plies or more it played out. Shorter ones must hold too."""
    counts = Counter[str]()
    for past in positions(trial):
        command = trial.rng.choice(["go", "go", "go mate"])
        if found := trial.looks[command](past, FIRST_LOOK):
            try:
                trial.play_out(past, *found)
            except TooWide:
                continue
            except Undone as fault:
                raise Undone(f"{command} claims {found} after {past}, but {fault}") from None
            counts[command] += abs(found[0]) >= 3
        if counts.total() >= claims:
            break
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--definitions", type=int, default=120, help="how many games to define")
    parser.add_argument("--claims", type=int, default=20, help="for each game, at most")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()

    totals, games, failures = Counter[str](), 0, 0
    for game in [*defined_games(arguments.seed, arguments.definitions), *children()]:
        with engine_for(arguments.raion, game, "usi") as engine:
            rng = random.Random(f"{arguments.seed} {game.name}")
            try:
                counts = run(Trial(engine, Pyffish(game), rng, MOST_DEFENCES), arguments.claims)
                totals, games = totals + counts, games + (counts.total() > 0)
                print(f"{game.name}: {counts.total()} hold", flush=True)
            except Undone as fault:
                print(f"{game.text}{fault}\n", flush=True)
                failures += 1
    print(f"{totals.total()} mates of 3 plies or more hold in {games} games: {dict(totals)}")
    sys.exit(failures > 0 or games == 0)


if __name__ == "__main__":
    main()
