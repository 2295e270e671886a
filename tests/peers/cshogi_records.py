"""Checks that cshogi reads Raion's KIF, KI2 and CSA, and Raion cshogi's KIF, to the same moves.

Usage: python cshogi_records.py path/to/raion
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

import cshogi
from cshogi import CSA, KI2, KIF

HANDICAPS = [
    f"{top}/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL w - 1"
    for top in ["lnsgkgsnl", "lnsgkgsn1", "2sgkgsn1", "1nsgkgs2"]
]
STARTS = [cshogi.STARTING_SFEN, cshogi.STARTING_SFEN, *HANDICAPS]


def review(raion: str, path: Path) -> dict:
    command = [raion, "review", "--json", "--nodes", "1", str(path)]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def random_move(board: cshogi.Board, chance: random.Random) -> int:
    return chance.choice(sorted(board.legal_moves))


def raion_reads_cshogi(raion: str, path: Path, chance: random.Random) -> int:
    board, exporter, moves = cshogi.Board(), KIF.Exporter(str(path)), []
    exporter.header(["先手さん", "後手さん"])
    while len(moves) < 250 and not board.is_game_over():
        move = random_move(board, chance)
        exporter.move(move, chance.randrange(100), len(moves) * 100)
        moves.append(cshogi.move_to_usi(move))
        board.push(move)
    exporter.end("resign")
    exporter.close()

    read = review(raion, path)
    assert [entry["move"] for entry in read["moves"]] == moves, path
    assert read["result"]["winner"] == ["second", "first"][board.turn], path
    assert (read["first"], read["second"]) == ("先手さん", "後手さん"), path
    return len(moves)


def play_and_save(raion: str, path: Path, start: str, chance: random.Random) -> list[str]:
    """Plays at random against `raion play`, resigns if it lasts, and returns both sides' moves."""
    command = [raion, "play", "--level", "0", "--movetime", "2", "--sfen", start]
    board, moves = cshogi.Board(start), []
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, encoding="utf-8") as game:
        assert game.stdin and game.stdout
        while len(moves) < 200 and not board.is_game_over():
            move = cshogi.move_to_usi(random_move(board, chance))
            print(move, "board", sep="\n", file=game.stdin, flush=True)
            played = []
            while not (line := game.stdout.readline()).startswith("SFEN"):
                assert line, "raion play has stopped"
                if "You play" in line or "Raion plays" in line:
                    played.append(line.split()[3])
            assert played[0] == move
            moves += played
            for text in played:
                board.push_usi(text)
        paths = [path, path.with_suffix(".ki2"), path.with_suffix(".csa")]
        game.communicate("resign\n" + "".join(f"save {name}\n" for name in paths))
    return moves


def check_ki2(path: Path, start: str, moves: list[str]) -> None:
    """Goes move by move, since cshogi fails on some that tell like pieces apart, its own too."""
    lines = path.read_text("cp932").splitlines()
    header = [line for line in lines if not line.startswith(("▲", "△"))]
    assert KI2.Parser.parse_str("\n".join(header)).sfen == start, path
    board = cshogi.Board(start)
    for line, move in zip([line for line in lines if line not in header], moves, strict=True):
        own = KI2.move_to_ki2(board.move_from_usi(move), board)
        # cshogi writes 直上 where the Japan Shogi Association writes 直.
        if line.replace("　", "") != own.replace("　", "").replace("直上", "直"):
            read = KI2.Parser.parse_move_str(line, board)
            assert [cshogi.move_to_usi(one) for one in read] == [move], (path, line)
        else:
            board.push_usi(move)


def cshogi_reads_raion(raion: str, path: Path, start: str, chance: random.Random) -> int:
    moves = play_and_save(raion, path, start, chance)
    winner = review(raion, path)["result"]["winner"]
    (csa,) = CSA.Parser.parse_file(str(path.with_suffix(".csa")), encoding="utf-8")
    for read in [KIF.Parser.parse_file(str(path)), csa]:
        assert read.sfen == start, path
        assert [cshogi.move_to_usi(move) for move in read.moves] == moves, path
        assert set(read.names) == {"Player", "Raion level 0"}, path
        # cshogi names no winner for CSA's mate.
        if read.endgame != "%TSUMI":
            assert read.win == {"first": cshogi.BLACK_WIN, "second": cshogi.WHITE_WIN}[winner], path
    check_ki2(path.with_suffix(".ki2"), start, moves)
    return len(moves)


def main(raion: str) -> None:
    chance, ours, theirs = random.Random(1), 0, 0
    with tempfile.TemporaryDirectory() as folder:
        for number, start in enumerate(STARTS):
            suffix = [".kif", ".kifu"][number % 2]
            theirs += raion_reads_cshogi(raion, Path(folder, f"cshogi-{number}{suffix}"), chance)
            ours += cshogi_reads_raion(
                raion, Path(folder, f"raion-{number}{suffix}"), start, chance
            )
    print(f"Raion read {theirs} moves of cshogi's, and cshogi {ours} of Raion's")


if __name__ == "__main__":
    main(sys.argv[1])
