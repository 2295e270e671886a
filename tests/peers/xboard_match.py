#!/usr/bin/env python3
"""Plays a match under the real XBoard, with its legality testing on, and checks every result.

Needs xboard, xvfb and xauth. Exits with 1 on a forfeit, a loss on time, a false or missing claim,
or a complaint from Raion. A mate or a check that XBoard has not seen is judged by pyffish.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

# XBoard ends some games itself, for reasons that are its own and no engine's fault.
XBOARDS_DRAWS = re.compile("adjudication: (long game|50-move rule)", re.IGNORECASE)
RESULT = r"(1-0|0-1|1/2-1/2) \{(.*)\}"


@dataclass
class Game:
    """A game as XBoard's log tells it."""

    moves: list[str] = field(default_factory=list)
    claims: list[tuple[str, str]] = field(default_factory=list)
    complaints: list[str] = field(default_factory=list)
    result: str = "*"
    reason: str = "unfinished"


class Board:
    """Follows moves that XBoard has found legal, so as to judge the claims."""

    def __init__(self, fen: str) -> None:
        rows, hands = re.split(r"[\[\]]", fen)[:2]
        self.moves: list[str] = []
        self.ranks = rows.count("/") + 1
        self.hands = Counter(hands.strip("-"))
        self.cells: dict[str, str] = {}
        for rank, row in enumerate(reversed(rows.split("/")), 1):
            spread = re.sub(r"\d", lambda gap: "." * int(gap[0]), row)
            for file, piece in zip("abcdefghi", re.findall(r"\+?.", spread)):
                if piece != ".":
                    self.cells[f"{file}{rank}"] = piece
        self.history = [self.key(0)]

    def key(self, turn: int) -> object:
        return turn, sorted(self.cells.items()), sorted(self.hands.elements())

    def play(self, move: str) -> None:
        turn = (len(self.history) - 1) % 2
        target = move[2:4]
        if move[1] == "@":
            piece = move[0].lower() if turn else move[0]
            self.hands[piece] -= 1
        else:
            piece = self.cells.pop(move[:2])
            if move.endswith("+") and piece.startswith("+"):
                piece, move = piece[1:], move.replace("+", "-")
            elif move.endswith("+"):
                piece = f"+{piece}"
            if target in self.cells:
                self.hands[self.cells[target][-1].swapcase()] += 1
        self.cells[target] = piece
        self.moves.append(move)
        self.history.append(self.key(1 - turn))

    def bears_out(self, result: str, reason: str, arguments: argparse.Namespace) -> bool:
        lion, far_rank = ("L", self.ranks) if result == "1-0" else ("l", 1)
        if reason == "lion captured":
            return self.hands[lion] == 1
        if reason == "try":
            return any(self.cells.get(f"{file}{far_rank}") == lion for file in "abcdefghi")
        if reason in ("repetition", "perpetual check") and self.ranks == 4:
            return self.history.count(self.history[-1]) >= 3 and result == "1/2-1/2"
        return result == result_by_pyffish(self.moves, arguments)


def result_by_pyffish(moves: list[str], arguments: argparse.Namespace) -> str:
    import pyffish  # type: ignore[import-not-found, unused-ignore]
    from pyffish_games import load_variants

    load_variants(arguments.variant_file)
    if arguments.variant not in pyffish.variants():
        sys.exit(f"pyffish cannot judge the end of a game of {arguments.variant}")
    game = arguments.variant, pyffish.start_fen(arguments.variant), moves
    is_over, value = pyffish.is_optional_game_end(*game)
    if not pyffish.legal_moves(*game):
        is_over, value = True, pyffish.game_result(*game)
    if not is_over:
        return "*"
    return "1/2-1/2" if value == 0 else "1-0" if (value > 0) == (len(moves) % 2 == 0) else "0-1"


def read_games(log: str, raions: str) -> tuple[str, list[Game]]:
    """The start position and the games. `raions` matches the players that are Raion."""
    start = ""
    games: list[Game] = []
    for line in log.splitlines():
        if match := re.search(r"<first *: setup \S+ \S+ (.*)", line):
            start = match[1]
        elif re.search(r">first *: computer", line):
            games.append(Game())
        elif not games:
            continue
        elif (match := re.search(r"<\w+ *: move (\S+)", line)) and games[-1].result == "*":
            games[-1].moves.append(match[1])
        elif match := re.search(rf"<(?:{raions}) *: {RESULT}", line):
            games[-1].claims.append((match[1], match[2]))
        elif match := re.search(rf"<(?:{raions}) *: ((Error|Illegal|tellusererror).*)", line):
            games[-1].complaints.append(match[1])
        elif match := re.search(rf">first *: result {RESULT}", line):
            games[-1].result, games[-1].reason = match[1], match[2]
    return start, games


def fault_of(game: Game, start: str, is_last: bool, arguments: argparse.Namespace) -> str | None:
    if game.complaints:
        return game.complaints[0]
    if XBOARDS_DRAWS.search(game.reason):
        return None
    if game.reason == "Draw agreed" and not game.claims:
        return None
    is_mate = re.search("Xboard adjudication: (Checkmate|Stalemate)", game.reason)
    # After the last game's mate XBoard exits before it has read the claim.
    if is_mate and is_last and not game.claims:
        return None
    if {result for result, _ in game.claims} != {game.result}:
        return f"Raion claimed {game.claims}"
    if is_mate:
        return None
    board = Board(start)
    for move in game.moves:
        board.play(move)
    is_true = board.bears_out(*game.claims[0], arguments)
    return None if is_true else f"false claim {game.claims[0]}"


def play(arguments: argparse.Namespace, log: Path) -> None:
    xboard = shutil.which("xboard", path=f"{os.environ['PATH']}:/usr/games") or "xboard"
    command = ["xvfb-run", "-a", xboard, "-saveSettingsOnExit", "false", "-noGUI", "-xexit"]
    command += ["-soundMove", "", "-matchPause", "10", "-debug", "-nameOfDebugFile", str(log)]
    command += ["-variant", arguments.variant, "-mg", str(arguments.games), "-autoCallFlag", "true"]
    command += ["-tc", f"0:{arguments.seconds:02}", "-inc", str(arguments.increment)]
    command += ["-ponderNextMove", str(arguments.ponder).lower(), "-adjudicateDrawMoves", "200"]
    command += ["-defaultHashSize", "16", "-defaultCacheSizeEGTB", "0"]
    command += ["-depth", str(arguments.depth)] if arguments.depth else []
    raion = arguments.raion
    if arguments.variant_file:
        raion += f" --variant-file {shlex.quote(str(arguments.variant_file))}"
    command += ["-fcp", raion, "-firstOptions", arguments.options]
    command += ["-scp", arguments.opponent or raion]
    if not arguments.opponent:
        command += ["-secondOptions", arguments.options]
    subprocess.run(command + arguments.xboard, check=True, timeout=600, stderr=subprocess.DEVNULL)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("raion", help="the command that starts Raion")
    parser.add_argument("--opponent", help="another engine's command (default: Raion)")
    parser.add_argument("--variant", default="dobutsu")
    parser.add_argument("--variant-file", type=Path, help="a variants.ini that has the game")
    parser.add_argument("--depth", type=int, help="the most plies that a search may take")
    parser.add_argument("--games", type=int, default=2)
    parser.add_argument("--seconds", type=int, default=2, help="each player's time for a game")
    parser.add_argument("--increment", type=float, default=0.02, help="in seconds")
    parser.add_argument("--ponder", action="store_true")
    parser.add_argument("--options", default="", help="Raion's, as NAME=VALUE,NAME=VALUE")
    parser.add_argument("--log", type=Path, help="where to keep XBoard's log")
    parser.add_argument("--xboard", nargs=argparse.REMAINDER, default=[], help="more switches")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as folder:
        log = arguments.log or Path(folder, "xboard.log")
        play(arguments, log)
        raions = "first" if arguments.opponent else "first|second"
        start, games = read_games(log.read_text(errors="replace"), raions)
    faults = [fault_of(game, start, game is games[-1], arguments) for game in games]
    for game, fault in zip(games, faults):
        summary = f"{arguments.variant}: {game.result} {{{game.reason}}}, {len(game.moves)} plies"
        print(f"{summary}: FAULT: {fault}" if fault else summary)
    if len(games) != arguments.games:
        print(f"FAULT: {len(games)} of {arguments.games} games were played")
    return int(any(faults) or len(games) != arguments.games)


if __name__ == "__main__":
    sys.exit(main())
