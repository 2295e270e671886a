#!/usr/bin/env python3
"""Plays out the mates that Raion claims, with pyffish as the referee: against every defence up to
five plies, and against random ones beyond. The claims are those of `go` and `go mate` in random
games of random definitions.

Needs `pip install pyffish`.
"""

import argparse
import random
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pyffish  # type: ignore[import-not-found, unused-ignore]
from pyffish_moves import children, defined_games
from random_definitions import Definition

sys.path.append(str(Path(__file__).parents[1] / "bench"))
from program import Program

EVERY_DEFENCE = 5
RANDOM_DEFENCES = 3
# pyffish takes milliseconds for a position, so a claim with more defences is left uncounted.
MOST_DEFENCES = 120
LONGEST_GAME = 60
MOST_GAMES = 12
FIRST_LOOK = 1500
# A claim is looked for again after each defence, with more nodes until it is found.
LATER_LOOKS = (300, 3000, 30_000, 300_000, 3_000_000)


class Undone(Exception):
    pass


class TooWide(Exception):
    pass


class Trial:
    """One game's claims. Moves are in pyffish's notation, from the start."""

    def __init__(self, engine: Program, game: Definition, rng: random.Random) -> None:
        self.engine, self.game, self.rng = engine, game, rng
        self.start = pyffish.start_fen(game.name)
        rows = self.start.split("[")[0].split()[0].split("/")
        self.known: dict[str, list[str]] = {}
        self.defences_left = 0
        self.ranks = len(rows)
        self.files = sum(int(it) if it.isdigit() else it.isalpha() for it in rows[0])

    def to_usi(self, move: str) -> str:
        def square(it: re.Match[str]) -> str:
            return f"{self.files - ord(it[1]) + ord('a')}{chr(ord('a') + self.ranks - int(it[2]))}"

        return re.sub(r"([a-i])(\d)", square, move).replace("@", "*")

    def legal(self, past: list[str]) -> list[str]:
        key = " ".join(past)
        if key not in self.known:
            self.known[key] = sorted(pyffish.legal_moves(self.game.name, self.start, past))
        return self.known[key]

    def result(self, past: list[str]) -> int | None:
        """For the player to move, once the game is over. A pawn-drop mate is legal, and loses."""
        position = (self.game.name, self.start, past)
        is_over, value = pyffish.is_optional_game_end(*position)
        if self.legal(past):
            return int(value) if is_over else None
        if is_over and not pyffish.is_immediate_game_end(*position)[0]:
            return int(value)
        return int(pyffish.game_result(*position))

    def ask(self, past: list[str], command: str, last: str) -> list[str]:
        moves = " ".join(map(self.to_usi, past))
        lines = self.engine.ask(f"position startpos moves {moves}\n{command}", last)
        if any(line.startswith("info string error") for line in lines):
            raise Undone(f"{lines[0]} after {past}")
        return lines

    def search(self, past: list[str], nodes: int) -> tuple[int, str] | None:
        """The plies of the mate that `go` claims, below zero for a loss, and its move."""
        *_, info, best = self.ask(past, f"go nodes {nodes}", "bestmove")
        mate = re.search(r"score mate (-?\d+)", info)
        return (int(mate[1]), best.split()[1]) if mate else None

    def solve(self, past: list[str], nodes: int) -> tuple[int, str] | None:
        """The same for `go mate`."""
        _, *line = self.ask(past, f"go mate nodes {nodes}", "checkmate")[-1].split()
        return None if line[0] in ("nomate", "timeout") else (len(line), line[0])

    def own(self, past: list[str], usi: str) -> str:
        for move in self.legal(past):
            if self.to_usi(move) == usi:
                return move
        raise Undone(f"{usi} is illegal after {past}")

    def attack(self, past: list[str], plies: int, is_thorough: bool) -> None:
        result = self.result(past)
        if result is not None:
            if result <= 0:
                raise Undone(f"the attacker has not won after {past}")
            return
        for nodes in LATER_LOOKS:
            for look in (self.search, self.solve):
                found = look(past, nodes)
                if found and 0 < found[0] <= plies:
                    return self.defend([*past, self.own(past, found[1])], plies - 1, is_thorough)
        raise Undone(f"no mate in {plies} is left after {past}")

    def defend(self, past: list[str], plies: int, is_thorough: bool) -> None:
        result = self.result(past)
        if result is not None:
            if result >= 0:
                raise Undone(f"the defender has not lost after {past}")
            return
        # Raion counts up to a safe try, though it may have to last through one more move.
        moves = self.legal(past)
        has_only_fouls = all(move.startswith(f"{self.game.pawn}@") for move in moves)
        if plies <= 0 and "flagMove = true" not in self.game.text and not has_only_fouls:
            raise Undone(f"the game goes on after {past}")
        moves = moves if is_thorough else [self.rng.choice(moves)]
        self.defences_left -= len(moves)
        if self.defences_left < 0:
            raise TooWide
        for move in moves:
            self.attack([*past, move], plies - 1, is_thorough)

    def play_out(self, past: list[str], plies: int, usi: str) -> None:
        is_thorough, self.defences_left = abs(plies) <= EVERY_DEFENCE, MOST_DEFENCES
        for _ in range(1 if is_thorough else RANDOM_DEFENCES):
            if plies > 0:
                self.defend([*past, self.own(past, usi)], plies - 1, is_thorough)
            else:
                self.defend(past, -plies, is_thorough)

    def positions(self) -> Iterator[list[str]]:
        """The players often take a move back, so that the past has repetitions."""
        for _ in range(MOST_GAMES):
            past: list[str] = []
            self.engine.send("usinewgame")
            self.known.clear()
            while len(past) < LONGEST_GAME and self.result(past) is None:
                yield past
                back = past[-2][2:4] + past[-2][:2] if len(past) > 1 else ""
                moves = self.rng.sample(self.legal(past), len(self.legal(past)))
                if self.rng.random() < 0.3:
                    moves.sort(key=lambda move: move[:4] != back)
                lasting = (move for move in moves if self.result([*past, move]) is None)
                move = next(lasting, None)
                if move is None:
                    break
                past = [*past, move]

    def run(self, claims: int) -> Counter[str]:
        """Returns how many claims of three plies or more it played out. Shorter ones must hold too."""
        counts = Counter[str]()
        for past in self.positions():
            looks = {"go": self.search, "go mate": self.solve}
            command = self.rng.choice(["go", "go", "go mate"])
            if found := looks[command](past, FIRST_LOOK):
                try:
                    self.play_out(past, *found)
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
        with tempfile.TemporaryDirectory() as directory:
            path = Path(directory, "variants.ini")
            path.write_text(game.text)
            with Program(arguments.raion, "--variant-file", str(path)) as engine:
                engine.send("setoption name Tablebase value off")
                engine.send(f"setoption name USI_Variant value {game.name}")
                rng = random.Random(f"{arguments.seed} {game.name}")
                try:
                    counts = Trial(engine, game, rng).run(arguments.claims)
                    totals, games = totals + counts, games + (counts.total() > 0)
                    print(f"{game.name}: {counts.total()} hold", flush=True)
                except Undone as fault:
                    print(f"{game.text}{fault}\n", flush=True)
                    failures += 1
    print(f"{totals.total()} mates of 3 plies or more hold in {games} games: {dict(totals)}")
    sys.exit(failures > 0 or games == 0)


if __name__ == "__main__":
    main()
