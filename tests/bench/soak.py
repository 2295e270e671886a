"""Plays quick games through all three dialects, and prints each process's memory on the way.

Three processes last the whole run, on Linux, and play each variant in turn. Each move is made by
a dialect drawn at random and checked by another. The first fault ends the run:

    python3 tests/bench/soak.py target/release/raion --games 100000 [--variant-file variants.ini]
"""

import argparse
import faulthandler
import random
import re
from collections import Counter
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path

from program import Program

FAULTS = ("info string error", "Error", "Illegal move", "tellusererror", "resign")
RESULTS = ("1-0", "0-1", "1/2-1/2")

OPENING_PLIES = 4
MAX_PLIES = 300
# Enough to solve a table.
SECONDS_FOR_A_GAME = 120
REPORTS = 10


@dataclass
class Game:
    """The moves so far, in both notations."""

    files: int
    ranks: int
    usi: list[str] = field(default_factory=list)
    uci: list[str] = field(default_factory=list)

    def play(self, move: str) -> None:
        if re.match(r"\d|.*\*", move):
            self.usi.append(move)
            self.uci.append(re.sub(r"(\d)([a-z])", self.uci_square, move).replace("*", "@"))
        else:
            self.uci.append(move)
            self.usi.append(re.sub(r"([a-z])(\d)", self.usi_square, move).replace("@", "*"))

    def uci_square(self, usi: re.Match[str]) -> str:
        return f"{chr(ord('a') + self.files - int(usi[1]))}{self.ranks + ord('a') - ord(usi[2])}"

    def usi_square(self, uci: re.Match[str]) -> str:
        return f"{self.files + ord('a') - ord(uci[1])}{chr(ord('a') + self.ranks - int(uci[2]))}"


class Raion(Program):
    def ask(self, text: str, last: str) -> list[str]:
        lines = super().ask(text, last)
        if faults := [line for line in lines if line.startswith(FAULTS)]:
            raise RuntimeError(f"{text!r} was answered by {faults}")
        return lines

    def best_move(self, moves: list[str], depth: int) -> str:
        command = f"position startpos moves {' '.join(moves)}\ngo depth {depth}"
        return self.ask(command, "bestmove")[-1].split()[1]

    def legal_moves(self, moves: list[str]) -> list[str]:
        command = f"position startpos moves {' '.join(moves)}\ngo perft 1"
        return [line.split(":")[0] for line in self.ask(command, "Nodes")[:-1]]

    def megabytes(self) -> float:
        """Without mapped files, whose pages the system takes back at will."""
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"RssAnon:\s*(\d+)", status)[0]) / 1024


def play(engines: list[Raion], variant: str, depth: int, rng: random.Random) -> str:
    """Returns why the game ended. Of the three, only XBoard's dialect tells."""
    usi, uci, xboard = engines
    board = usi.ask(f"setoption name USI_Variant value {variant}\nusinewgame\nd", "Sfen")
    rows = [line for line in board if line.startswith("|")]
    game = Game(files=rows[0].count("|") - 1, ranks=len(rows))
    uci.ask(f"setoption name UCI_Variant value {variant}\nucinewgame\nisready", "readyok")
    xboard.ask(f"new\nvariant {variant}\nsd {depth}\nping 1", "pong")
    for ply in range(MAX_PLIES):
        mover = rng.choice(engines) if ply >= OPENING_PLIES else None
        if mover is xboard:
            lines = xboard.ask("go\nping 1", "pong")
            game.play(next(line for line in lines if line.startswith("move ")).split()[1])
        else:
            if mover is None:
                game.play(rng.choice(usi.legal_moves(game.usi)))
            else:
                game.play(mover.best_move(game.usi if mover is usi else game.uci, depth))
            lines = xboard.ask(f"force\nusermove {game.uci[-1]}\nping 1", "pong")
        if claims := [line for line in lines if line.startswith(RESULTS)]:
            usi.legal_moves(game.usi)  # No other dialect has checked XBoard's last moves.
            return claims[0].split(maxsplit=1)[1].strip("{}")
    return "move limit"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--depth", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--variant-file")
    arguments = parser.parse_args()
    command = [arguments.raion]
    if arguments.variant_file:
        command += ["--variant-file", arguments.variant_file]
    rng, endings = random.Random(arguments.seed), Counter[str]()
    with ExitStack() as stack:
        usi, uci, xboard = engines = [stack.enter_context(Raion(*command)) for _ in range(3)]
        usi.ask("usi\nsetoption name USI_Hash value 1", "usiok")
        usi.send("setoption name EnteringKingRule value NoEnteringKing")  # UCI cannot declare.
        options = uci.ask("uci\nsetoption name Hash value 1", "uciok")
        xboard.ask("xboard\nprotover 2\nmemory 1\nping 1", "pong")
        variants = re.findall(r" var (\S+)", next(x for x in options if "UCI_Variant" in x))
        print(f"{', '.join(variants)}\n| Games | MB under USI | UCI | XBoard |")
        for number in range(1, arguments.games + 1):
            faulthandler.dump_traceback_later(SECONDS_FOR_A_GAME, exit=True)
            endings[play(engines, variants[number % len(variants)], arguments.depth, rng)] += 1
            if number * REPORTS % arguments.games < REPORTS:
                memory = " | ".join(f"{engine.megabytes():.1f}" for engine in engines)
                print(f"| {number} | {memory} |", flush=True)
    print(", ".join(f"{count} {ending}" for ending, count in endings.most_common()))


if __name__ == "__main__":
    main()
