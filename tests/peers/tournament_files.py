"""Checks that Raion reads Fairy-Stockfish's PGN as openings, and cshogi the exports of a match.

Usage: python tournament_files.py path/to/raion
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import cshogi
import pyffish
from cshogi import CSA, KIF

VARIANTS = ["dobutsu", "gorogoro", "shogi", "minishogi", "kyotoshogi", "judkins", "micro"]
VARIANTS += ["torishogi", "euroshogi", "yarishogi"]
GAMES = 3


def match(raion: str, folder: Path, *flags: str) -> list[dict]:
    results = folder / "results.jsonl"
    results.unlink(missing_ok=True)
    engines = ["--engine", "name=先, one", "--engine", "name=two", "--each", f"cmd={raion}"]
    command = [raion, "match", "--out", str(results), *engines, "depth=2", *flags]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in results.read_text("utf-8").splitlines()[1:]]


def random_game(variant: str, chance: random.Random) -> list[str]:
    """One that is not over, and has many promotions and drops."""
    start, moves = pyffish.start_fen(variant), list[str]()
    while len(moves) < (12 if variant == "dobutsu" else 40):
        legal = pyffish.legal_moves(variant, start, moves)
        if not legal:
            return moves[:-2]
        special = [move for move in legal if not move.isalnum()]
        moves.append(chance.choice(special if special and chance.random() < 0.4 else legal))
    return moves[:-2]


def raion_reads_pgn(raion: str, folder: Path, variant: str, chance: random.Random) -> int:
    start, book = pyffish.start_fen(variant), folder / "book"
    games = [random_game(variant, chance) for _ in range(GAMES)]
    # Nothing would tell which of its two golds a last drop was.
    if variant == "kyotoshogi":
        for moves in games:
            del moves[next((i for i, it in enumerate(moves) if it[:2] in ("+L", "+N")), 99) :]

    def openings(text: str) -> list[str]:
        book.write_text(text)
        flags = ["--variant", variant, "--openings", str(book), "--games", str(2 * GAMES)]
        played = match(raion, folder, "option.Tablebase=off", *flags, "--max-moves", "1")
        return [game.get("opening_line", "") for game in played]

    expected = openings("".join(f"startpos moves {' '.join(moves)}\n" for moves in games))
    for notation in [pyffish.NOTATION_SAN, pyffish.NOTATION_LAN]:
        tags = f'[Site "https://www.pychess.org"]\n[Variant "{variant.capitalize()}"]\n'
        texts = [pyffish.get_san_moves(variant, start, moves, False, notation) for moves in games]
        pgn = "".join(f'{tags}[FEN "{start}"]\n\n1. {" ".join(text)} *\n\n' for text in texts)
        assert openings(pgn) == expected, pgn
    return sum(map(len, games))


def cshogi_reads_exports(raion: str, folder: Path) -> int:
    (folder / "book").write_text("startpos moves 7g7f\n")
    flags = ["--variant", "shogi", "--openings", str(folder / "book"), "--games", "2"]
    games = match(raion, folder, "tc=600+0.5", *flags)
    export = [raion, "report", "results.jsonl", "--kif", ".", "--csa", "."]
    subprocess.run(export, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    for game in games:
        path = folder / f"game-{game['game']:05}"
        (csa,) = CSA.Parser.parse_file(f"{path}.csa", encoding="utf-8")
        kif = KIF.Parser.parse_file(f"{path}.kif")
        for read in [kif, csa]:
            assert [cshogi.move_to_usi(move) for move in read.moves] == ["7g7f", *game["moves"]]
            assert read.names[:2] == [game["first"], game["second"]], read.names
        assert kif.starttime.isoformat() == game["started"][:19]
        for ply, score in enumerate(game["scores"], 1):
            if score and score.endswith("cp"):
                assert csa.scores[ply] == int(score[:-2]) * (-1) ** ply, (ply, csa.scores)
    return sum(len(game["moves"]) for game in games)


def main(raion: str) -> None:
    chance = random.Random(1)
    with tempfile.TemporaryDirectory() as name:
        theirs = sum(raion_reads_pgn(raion, Path(name), variant, chance) for variant in VARIANTS)
        ours = cshogi_reads_exports(raion, Path(name))
    print(f"Raion read {theirs} moves of Fairy-Stockfish's PGN, and cshogi {ours} of a match")


if __name__ == "__main__":
    main(str(Path(sys.argv[1]).resolve()))
