"""Plays out a mate that Raion claims. Raion finds the attacker's moves; a referee lists the defences
and says who has won."""

import random
import re
import sys
from abc import ABC, abstractmethod
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "bench"))
from program import Program

EVERY_DEFENCE = 5
RANDOM_DEFENCES = 3
# A claim is looked for again after each defence, with more nodes until it is found.
LATER_LOOKS = (300, 3000, 30_000, 300_000, 3_000_000)


class Undone(Exception):
    pass


class TooWide(Exception):
    pass


def to_usi(move: str, files: int, ranks: int) -> str:
    def square(it: re.Match[str]) -> str:
        return f"{files - ord(it[1]) + ord('a')}{chr(ord('a') + ranks - int(it[2]))}"

    return re.sub(r"([a-i])(\d)", square, move).replace("@", "*")


class Referee(ABC):
    """Moves are in its own notation, from its start."""

    def __init__(self, position: str) -> None:
        self.position = position
        """The start, for USI's `position`."""
        self.known: dict[str, list[str]] = {}

    @abstractmethod
    def generate(self, past: list[str]) -> list[str]: ...

    @abstractmethod
    def to_usi(self, move: str) -> str: ...

    def legal(self, past: list[str]) -> list[str]:
        key = " ".join(past)
        if key not in self.known:
            self.known[key] = sorted(self.generate(past))
        return self.known[key]

    def result(self, past: list[str]) -> int | None:
        """For the player to move, once the game is over."""
        return None if self.legal(past) else -1

    def may_outlast_claim(self, past: list[str]) -> bool:
        """Whether a game that is lost may still have moves."""
        return False


class Trial:
    def __init__(
        self, engine: Program, referee: Referee, rng: random.Random, most_defences: int
    ) -> None:
        self.most_defences = most_defences
        self.engine, self.referee, self.rng = engine, referee, rng
        self.looks = {"go": self.search, "go mate": self.solve}
        self.defences_tried = 0

    def ask(self, past: list[str], command: str, last: str) -> list[str]:
        moves = " ".join(map(self.referee.to_usi, past))
        lines = self.engine.ask(f"position {self.referee.position} moves {moves}\n{command}", last)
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
        for move in self.referee.legal(past):
            if self.referee.to_usi(move) == usi:
                return move
        raise Undone(f"{usi} is illegal after {past}")

    def attack(self, past: list[str], plies: int, is_thorough: bool) -> None:
        result = self.referee.result(past)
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
        result = self.referee.result(past)
        if result is not None:
            if result >= 0:
                raise Undone(f"the defender has not lost after {past}")
            return
        if plies <= 0 and not self.referee.may_outlast_claim(past):
            raise Undone(f"the game goes on after {past}")
        moves = self.referee.legal(past)
        moves = moves if is_thorough else [self.rng.choice(moves)]
        self.defences_tried += len(moves)
        if self.defences_tried > self.most_defences:
            raise TooWide
        for move in moves:
            self.attack([*past, move], plies - 1, is_thorough)

    def play_out(self, past: list[str], plies: int, usi: str) -> None:
        is_thorough, self.defences_tried = abs(plies) <= EVERY_DEFENCE, 0
        for _ in range(1 if is_thorough else RANDOM_DEFENCES):
            if plies > 0:
                self.defend([*past, self.own(past, usi)], plies - 1, is_thorough)
            else:
                self.defend(past, -plies, is_thorough)
