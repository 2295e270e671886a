"""The board of a FEN, for checks that must look at it or change it."""

import re
from dataclasses import dataclass, replace
from typing import Self

FILES = "abcdefghi"


def row(cells: list[str]) -> str:
    """A dot is an empty square."""
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), "".join(cells))


@dataclass(frozen=True)
class Diagram:
    files: int
    ranks: int
    pieces: dict[str, str]
    hands: str
    turn: str
    counters: str

    @classmethod
    def of(cls, fen: str) -> Self:
        fields = re.fullmatch(r"([^\[ ]+)(\S*) (.)(.*)", fen)
        assert fields, fen
        spread = re.sub(r"\d", lambda gap: "." * int(gap[0]), fields[1])
        rows = [re.findall(r"\+?.", text) for text in reversed(spread.split("/"))]
        pieces = {
            f"{file}{rank}": cell
            for rank, cells in enumerate(rows, 1)
            for file, cell in zip(FILES, cells)
            if cell != "."
        }
        return cls(len(rows[0]), len(rows), pieces, fields[2], fields[3], fields[4])

    def fen(self) -> str:
        rows = (
            row([self.pieces.get(f"{file}{rank}", ".") for file in FILES[: self.files]])
            for rank in range(self.ranks, 0, -1)
        )
        return f"{'/'.join(rows)}{self.hands} {self.turn}{self.counters}"

    def is_movers(self, piece: str) -> bool:
        return piece.isupper() == (self.turn == "w")

    def waiting_king(self) -> str | None:
        king = "k" if self.turn == "w" else "K"
        return next((square for square, piece in self.pieces.items() if piece == king), None)

    def passed(self) -> Self:
        return replace(self, turn="b" if self.turn == "w" else "w")

    def after(self, move: str) -> Self:
        """Only the board and the turn follow the move: the hands stay as they are."""
        pieces = dict(self.pieces)
        if "@" in move:
            piece, target = move.split("@")
            pieces[target] = piece if self.turn == "w" else piece.lower()
        else:
            piece = pieces.pop(move[:2])
            pieces[move[2:4]] = {"+": f"+{piece}", "-": piece[-1], "": piece}[move[4:]]
        return replace(self, pieces=pieces).passed()
