"""Tells the faults of pyffish's move generator from Raion's, by asking pyffish simpler questions.

Its shortcuts fail with hoppers, lame leapers and palaces. Here it only says where pieces go by one
Betza term at a time, among enemies that cannot move. A move is then legal if no reply takes the king.
"""

import re
from dataclasses import replace
from functools import cache, lru_cache

import pyffish  # type: ignore[import-not-found, unused-ignore]
from diagram import Diagram
from pyffish_games import section
from random_definitions import types_of

STONE = "x"
NO_ENDINGS = "extinctionValue = none\nflagRegionWhite = -\nflagRegionBlack = -\n"
# A piece attacks even a square on which it could not stay.
ANY_SQUARE = "immobilityIllegal = false\n"

MIXED = "lends one term's modifiers to another term's squares"
GAP = "slides across a gap in the diagonal lines"
UNCONFINED = "lets a confined piece attack along diagonal lines outside its region"
OTHER_FACE = "confines the drop of a promoted piece to the region of the unpromoted one"
MISCOUNTED = "counts a check that is none, or overlooks one"
EVASION = "leaves out an answer to a check"


@cache
def child(parent: str, keys: str) -> str:
    name = f"{parent}_{len(pyffish.variants())}"
    pyffish.load_variant_config(f"[{name}:{parent}]\nimmobile = {STONE}\n{NO_ENDINGS}{keys}")
    return name


@lru_cache(maxsize=1000)
def listed(variant: str, fen: str) -> frozenset[str]:
    return frozenset(pyffish.legal_moves(variant, fen, []))


def passes_over(move: str) -> set[str]:
    """The squares between the ends of a diagonal move."""
    files, ranks = ord(move[2]) - ord(move[0]), int(move[3]) - int(move[1])
    length = abs(files) if abs(files) == abs(ranks) else 0
    return {
        f"{chr(ord(move[0]) + step * files // length)}{int(move[1]) + step * ranks // length}"
        for step in range(1, length)
    }


class PlainRules:
    """Of the game that pyffish knows as `name`, from the section `text`."""

    def __init__(self, name: str, text: str) -> None:
        self.name, self.text = name, text
        self.lines = set("".join(re.findall(r"diagonalLines =(.*)", text)).split())
        self.has_check_rule = "extinctionPieceTypes = k" not in text
        pieces = {
            key: [term[0] for term in re.finditer(r"[a-z]*([A-Z])(\d|\1)?", betza)]
            for key, betza in re.findall(r"(customPiece\d+ = .:)(.*)", text)
        }
        self.single_terms = [
            "".join(f"{key}{terms[number % len(terms)]}\n" for key, terms in pieces.items())
            for number in range(max(map(len, pieces.values()), default=1))
        ]

    def among_stones(self, board: Diagram, keys: str = "") -> frozenset[str]:
        stone = STONE if board.turn == "w" else STONE.upper()
        pieces = {at: it if board.is_movers(it) else stone for at, it in board.pieces.items()}
        return listed(child(self.name, keys), replace(board, pieces=pieces).fen())

    def candidates(self, board: Diagram, move: str) -> frozenset[str]:
        """The moves among stones, with the right region for `move` if it drops a promoted piece."""
        if not move.startswith("+"):
            return self.among_stones(board)
        types, base = types_of(self.text), move[1].lower()
        promoted = re.findall(rf"promotedPieceType =.* {base}:(.)", self.text)[0]
        key = f"mobilityRegion{'White' if board.turn == 'w' else 'Black'}"
        region = re.findall(rf"{key}{types[promoted]} = (.*)", self.text) or ["-"]
        return self.among_stones(board, f"{key}{types[base]} = {region[0]}\n")

    def flaw(self, board: Diagram, move: str) -> str | None:
        """Why a move that pyffish finds among stones is none."""
        if "@" in move:
            return None if move in self.candidates(board, move) else OTHER_FACE
        has_gap = {move[:2], move[2:4]} <= self.lines and not passes_over(move) <= self.lines
        if has_gap and move not in self.among_stones(board, f"{ANY_SQUARE}diagonalLines = -\n"):
            return GAP
        by_terms = (self.among_stones(board, ANY_SQUARE + terms) for terms in self.single_terms)
        return None if any(move in moves for moves in by_terms) else MIXED

    def threats(self, board: Diagram) -> set[str | None]:
        """The flaw of each capture of the waiting king, or `None` for one that is sound."""
        king = board.waiting_king() if self.has_check_rule else None
        moves = self.among_stones(board, ANY_SQUARE)
        return {self.flaw(board, it) for it in moves if "@" not in it and it[2:4] == king}

    def allows(self, board: Diagram, move: str) -> bool:
        """Whether or not it is a pawn-drop mate."""
        is_move = move in self.candidates(board, move) and not self.flaw(board, move)
        return is_move and None not in self.threats(board.after(move))

    def sees_check(self, board: Diagram) -> bool:
        return bool(pyffish.gives_check(self.name, board.fen(), []))

    def fault(self, board: Diagram, move: str) -> str | None:
        """Why pyffish is wrong to list `move`, or to leave it out. `None` if no fault is known."""
        if move in listed(self.name, board.fen()):
            return self.flaw(board, move)
        if not listed(self.name, board.fen()) and self.is_over(board):
            return None
        if not self.allows(board, move):
            return None
        if move not in self.among_stones(board):
            return OTHER_FACE
        after = board.after(move)
        if flaws := self.threats(after):
            return f"{min(map(str, flaws))}, and so sees a check"
        if self.sees_check(after.passed()):
            is_confined = after.waiting_king() in self.lines and "mobilityRegion" in self.text
            return UNCONFINED if is_confined else None
        return EVASION if self.sees_check(board) else None

    def recounted(self, before: str, after: str) -> str:
        """The FEN `after` a move, with a check counted if and only if the king can be taken."""
        counts = re.search(r" (\d+)\+(\d+) ", before)
        if not counts:
            return after
        mover = Diagram.of(after).passed()
        left = [int(counts[1]), int(counts[2])]
        left[mover.turn == "b"] -= None in self.threats(mover)
        return re.sub(r" \d+\+\d+ ", f" {left[0]}+{left[1]} ", after)

    def is_over(self, board: Diagram) -> bool:
        return bool(pyffish.is_immediate_game_end(self.name, board.fen(), [])[0])


class KkomaRules(PlainRules):
    """Without the slide between the palaces."""

    NAME = "kkomajanggi"
    FACING_CORNERS = ("b3", "d3", "b5", "d5")

    def __init__(self) -> None:
        super().__init__(self.NAME, section(self.NAME))

    def moves(self, board: Diagram) -> list[str]:
        moves = listed(self.name, board.fen())
        if any(board.pieces.get(corner) in ("R", "r") for corner in self.FACING_CORNERS):
            moves ^= {move for move in self.among_stones(board) if self.fault(board, move)}
        return sorted(moves)
