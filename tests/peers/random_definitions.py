"""Makes sections of a variants.ini at random, with every kind of rule that Raion reads."""

import random
import re
from collections.abc import Mapping
from dataclasses import dataclass

from diagram import FILES, row

NAMED = [
    *("shogiPawn", "lance", "shogiKnight", "silver", "gold", "bishop", "rook", "dragonHorse"),
    *("bers", "fers", "wazir", "knight", "queen", "fersAlfil", "archbishop", "centaur", "soldier"),
]
ATOMS = [*"WFWFKRBRBQDNAHCZG", "R2", "B2", "R3", "W2", "FF", "Q2"]
DIRECTIONS = ["", "", "", "f", "b", "l", "r", "s", "v", "fs", "fl", "rb", "lf", "ff", "fh", "hr"]

IRREGULAR = ["cannon", "horse", "elephant", "janggiElephant", "banner", "knibis", "biskni"]
ON_DIAGONAL_LINES = ["rook", "wazir", "soldier"]
# pyffish gives no moves to a lame leap other than these.
FAMILIES = [
    *(["R", "R2", "R3"], ["B", "B2"], ["pR", "pR", "pR2", "pR3", "gR"], ["pB", "pB2", "gB"]),
    *(["nN", "nN", "N"], ["nD", "D"], ["nA", "A"], ["nZ"], ["W"], ["F"]),
]


@dataclass
class Definition:
    name: str
    text: str
    pawn: str | None
    """The letter whose drop may not give mate."""
    is_irregular: bool = False
    """Whether pyffish's known faults may show in it."""


# Fairy-Stockfish's games that Raion has too: the board, the king's letter, and whether a pawn may
# be dropped to give mate.
PARENTS = {
    "dobutsu": (3, 4, "l", True),
    "gorogoro": (5, 6, "k", False),
    "shogi": (9, 9, "k", False),
    "minishogi": (5, 5, "k", False),
    "kyotoshogi": (5, 5, "k", True),
    "judkins": (6, 6, "k", False),
    "micro": (4, 5, "k", True),
    "torishogi": (7, 7, "k", False),
    "euroshogi": (8, 8, "k", False),
    "checkshogi": (9, 9, "k", False),
}


def child(parent: str) -> Definition:
    """All of shogi's pieces, with nothing but what the parent hands down."""
    files, ranks, king, may_mate = PARENTS[parent]
    pieces = dict(zip(NAMED[:9], "qrstuvwxy"))
    rows = [f"{king}{files - 1}", *[str(files)] * (ranks - 2), f"{files - 1}{king.upper()}"]
    checks = " 1+1" if parent == "checkshogi" else ""
    keys = pieces | {"startFen": f"{'/'.join(rows)}[QQRSTUVWqqrstuvw] w - -{checks} 0 1"}
    text = f"[child_{parent}:{parent}]\n" + lines(keys)
    return Definition(f"child_{parent}", text, None if may_mate else "Q")


def betza(rng: random.Random) -> str:
    """With a forward step, so that the piece is not dead where it starts."""
    terms = {rng.choice(DIRECTIONS) + rng.choice(ATOMS) for _ in range(rng.randint(1, 3))}
    # A modifier before each later term keeps two like atoms from reading as one rider.
    return "".join(f"mc{term}" for term in sorted(terms)) + "fW"


def region(rng: random.Random, ranks: list[int], files: int) -> str:
    if rng.random() < 0.2:
        return " ".join(f"{FILES[rng.randrange(files)]}{rank}" for rank in ranks)
    return " ".join(f"*{rank}" for rank in ranks)


def irregular_betza(rng: random.Random) -> str:
    """No two terms are of one family, since in pyffish the later would undo the earlier."""
    terms = []
    for family in rng.sample(FAMILIES, rng.randint(1, 3)):
        modality = rng.choice(["m", "c", "mc", "mc"])
        terms.append(modality + rng.choice(["", "", *DIRECTIONS]) + rng.choice(family))
    return "".join(terms) + rng.choice(["fW", "fW", "mfW"])


def palaces(rng: random.Random, files: int, ranks: int) -> str:
    left = rng.randrange(files - 2)
    points = {(left + file, rank) for file, rank in ((0, 0), (2, 0), (1, 1), (0, 2), (2, 2))}
    points |= {(files - 1 - file, ranks - 1 - rank) for file, rank in points}
    return " ".join(f"{FILES[file]}{rank + 1}" for file, rank in sorted(points))


def types_of(text: str) -> dict[str, str]:
    """Each piece of a section by its letter, under the name that the keys of its regions have."""
    keys = "|".join([*NAMED, *IRREGULAR, "king", "commoner", r"customPiece\d+"])
    found = re.findall(rf"^({keys}) = (\w)", text, re.MULTILINE)
    return {letter: key[0].upper() + key[1:] for key, letter in found}


def lines(keys: Mapping[str, object]) -> str:
    return "".join(f"{key} = {value}\n" for key, value in keys.items())


def irregular_keys(rng: random.Random, keys: dict[str, object], bases: list[str]) -> dict[str, str]:
    """What a game with `keys` may add. Its start stays within the regions."""
    files, ranks = int(str(keys["maxFile"])), int(str(keys["maxRank"]))
    added = {}
    if rng.random() < 0.5:
        added["diagonalLines"] = palaces(rng, files, ranks)
    for name in types_of(lines(keys)).values():
        if rng.random() < 0.25:
            depth = rng.randint(3, ranks - 1)
            added[f"mobilityRegionWhite{name}"] = " ".join(f"*{1 + it}" for it in range(depth))
            added[f"mobilityRegionBlack{name}"] = " ".join(f"*{ranks - it}" for it in range(depth))
    if "king" in keys and rng.random() < 0.5:
        counted = rng.choice(["*", "*", rng.choice(bases)])
        added["extinctionValue"] = rng.choice(["loss", "loss", "win", "draw"])
        added["extinctionPieceTypes"] = counted
        added["extinctionPieceCount"] = str(
            rng.randint(1, 3) if counted == "*" else rng.randint(0, 1)
        )
    return added


def definition(rng: random.Random, name: str, is_irregular: bool = False) -> Definition:
    # On three files a janggi elephant could start without a move.
    files, ranks = rng.randint(4 if is_irregular else 3, 9), rng.randint(5, 9)
    keys: dict[str, object] = {"maxFile": files, "maxRank": ranks}

    def flip(key: str, chance: float) -> bool:
        keys[key] = "true" if rng.random() < chance else "false"
        return keys[key] == "true"

    named = ["shogiPawn", *rng.sample(NAMED[1:], 9)]
    if is_irregular:
        named[1:] = rng.sample([*IRREGULAR, *ON_DIAGONAL_LINES, "gold", "bishop"], 9)
    letters = list("pabcdefghi")[: rng.randint(4, 10)]
    for number, letter in enumerate(letters):
        if number > 0 and rng.random() < 0.5:
            keys[f"customPiece{number}"] = (
                f"{letter}:{(irregular_betza if is_irregular else betza)(rng)}"
            )
        else:
            keys[named[number]] = letter
    split = rng.randint(2, len(letters) - 1)
    bases, promoted = letters[:split], letters[split:]
    pairs = {base: rng.choice(promoted) for base in bases if rng.random() < 0.7}
    keys["promotedPieceType"] = " ".join(f"{base}:{to}" for base, to in pairs.items()) or "p:-"

    has_check_rule = rng.random() < 0.75
    if has_check_rule:
        others = ["k:WmF", "k:KnN", "k"] if is_irregular else ["k:WfF", "k:KN", "k:FvW"]
        keys["king"] = rng.choice(["k", "k", "k", *others])
    else:
        lion = rng.choice(["K", "K", "WfF", "fWfF"])
        keys |= {"commoner": "k"} if lion == "K" else {"customPiece12": f"k:{lion}"}
        keys |= {"extinctionValue": "loss", "extinctionPieceTypes": "k"}
    if rng.random() < (0.2 if has_check_rule else 0.8):
        short = rng.choice([0, 0, 1, 2])
        keys["flagPiece"] = "k"
        keys["flagRegionWhite"] = region(rng, [ranks - short], files)
        keys["flagRegionBlack"] = region(rng, [1 + short], files)
        flip("flagPieceSafe", 0.5)
        flip("flagMove", 0 if has_check_rule else 0.5)
    checks = (
        f" {rng.randint(1, 4)}+{rng.randint(1, 4)}"
        if flip("checkCounting", 0.2 * has_check_rule)
        else ""
    )

    depth = rng.choice([1, 2, 3, ranks])
    keys["promotionRegionWhite"] = region(rng, [ranks - rank for rank in range(depth)], files)
    keys["promotionRegionBlack"] = region(rng, [1 + rank for rank in range(depth)], files)
    flip("mandatoryPiecePromotion", 0.4)
    flip("pieceDemotion", 0.25)
    flip("piecePromotionOnCapture", 0.2)

    has_drops = flip("pieceDrops", 0.9)
    flip("capturesToHand", 0.9 * has_drops)
    flip("dropPromoted", 0.25)
    flip("immobilityIllegal", 0.6)
    bans_mate = flip("shogiPawnDropMateIllegal", 0.6 * has_check_rule)
    if rng.random() < 0.7:
        keys |= {
            "dropNoDoubled": rng.choice(["p", *bases]),
            "dropNoDoubledCount": rng.randint(1, 2),
        }
    if rng.random() < 0.3:
        keys["dropRegionWhite"] = region(rng, list(range(1, ranks)), files)
        keys["dropRegionBlack"] = region(rng, list(range(2, ranks + 1)), files)
    keys["stalemateValue"] = rng.choice(["loss", "loss", "draw", "draw", "win"])
    keys["nMoveRule"] = rng.choice([0, 1, 2, 2, 3, 4, 6, 15, 50])
    keys["nFoldRule"] = rng.choice([0, 2, 2, 3, 4])
    keys["nFoldValue"] = rng.choice(["draw", "draw", "win", "loss"])
    flip("nFoldValueAbsolute", 0.3)
    flip("perpetualCheckIllegal", 0.5 * has_check_rule)
    if is_irregular:
        keys |= irregular_keys(rng, keys, bases)

    # One piece to a file, so that no start doubles a piece.
    columns = [rng.sample([*bases, ".", "."], 2) for _ in range(files)]
    columns[rng.randrange(files)][0] = "k"
    home = [[column[rank].upper() for column in columns] for rank in range(2)]
    away = [row([cell.lower() for cell in reversed(rank)]) for rank in home]
    board = "/".join([*away, *[str(files)] * (ranks - 4), row(home[1]), row(home[0])])
    held = rng.choice(bases) if has_drops and rng.random() < 0.5 else ""
    keys["startFen"] = f"{board}[{held.upper()}{held}] w - -{checks} 0 1"
    text = f"[{name}]\n" + lines(keys)
    return Definition(name, text, "P" if bans_mate else None, is_irregular)
