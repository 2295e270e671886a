import copy
import pickle
import random

import pytest
import raion
from raion import Game, Outcome, Variant

LONG = """[long:dobutsu]
maxRank = 5
startFen = gle/1c1/3/1C1/ELG[-] w
promotionRegionWhite = *5
flagRegionWhite = *5
"""
ROOK = "8k/9/9/9/9/9/9/9/K6R1 b - 1"
ENTERED = "RBGGK4/RBGGSSSS1/9/9/9/9/9/9/4k4 b 4N4L 1"


@pytest.mark.parametrize("variant", [*raion.variants(), Variant.from_text(LONG)], ids=str)
def test_a_random_game_can_be_pickled_and_taken_back(variant):
    game, rng, seen = Game(variant), random.Random(1), []
    while game.outcome() is None and len(seen) < 150:
        seen.append((game.sfen(), game.key()))
        game.play(rng.choice(game.legal_moves()))
    assert pickle.loads(pickle.dumps(game)) == game == Game(variant, game.start_sfen, game.moves)
    for move in reversed(game.moves):
        assert game.undo() == move
        assert (game.sfen(), game.key(), game.outcome()) == (*seen.pop(), None)
    with pytest.raises(IndexError, match="no move to undo"):
        game.undo()


def test_perft_agrees_with_pyffish(rows):
    for variant, fen, counts in rows("perft-family.tsv")[::10]:
        game, counts = Game(variant, fen), [int(count) for count in counts.split()]
        assert [len(game.legal_moves()), game.perft(2)][: len(counts)] == counts[:2], fen


@pytest.mark.parametrize(
    "variant, sfen, moves, winner, reason",
    [
        ("dobutsu", "3/3/L1l/3 w - 1", "1c1d", "second", "try"),
        ("dobutsu", None, "2c2b 3a3b 2b2a+", "first", "lion-captured"),
        ("shogi", "4k4/9/4P4/9/9/9/9/9/4K4 b G 1", "G*5b", "first", "checkmate"),
        ("shogi", ROOK, "2i3i 1a1b 3i2i 1b1a " * 3, None, "repetition"),
        ("shogi", ROOK, "2i1i 1a2a 1i2i 2a1a " * 3, "second", "perpetual-check"),
        ("minishogi", None, "1e1d 5a5b 1d1e 5b5a " * 3, "second", "repetition"),
        ("minishogi", None, "resign", "second", "resignation"),
        ("shogi", ENTERED, "win", "first", "declaration"),
    ],
)
def test_endings(variant, sfen, moves, winner, reason):
    *before, last = moves.split()
    game = Game(variant, sfen, before)
    assert game.outcome() is None and game.is_legal(last)
    game.play(last)
    assert (game.outcome().winner, game.outcome().reason) == (winner, reason)
    assert pickle.loads(pickle.dumps({game.outcome()})) == {Outcome(winner, reason)}
    assert pickle.loads(pickle.dumps(game)).outcome() == game.outcome()
    assert game.legal_moves() == [] and not game.is_legal("resign")
    with pytest.raises(ValueError, match="the game is over"):
        game.play("resign")
    assert (game.undo(), game.outcome(), game.moves) == (last, None, before)


@pytest.mark.parametrize(
    "move, cause",
    [
        ("3d3c", '"3d3c" is illegal: an elephant steps diagonally'),
        ("9i9h", "not on the 3x4 board"),
        ("", "a move is written like"),
        ("７六歩", "a move is written like"),
        ("win", "no declaration"),
    ],
)
def test_an_illegal_move_changes_nothing(move, cause):
    game = Game()
    assert not game.is_legal(move)
    with pytest.raises(ValueError, match=cause):
        game.play(move)
    assert game == Game()


def test_the_board():
    game = Game("dobutsu", moves=["2c2b"])
    assert (game.turn, game.in_check(), game.hand("first")) == ("second", True, {"C": 1})
    assert (game.piece_at("2a"), game.piece_at("2c"), len(game.pieces())) == ("l", None, 7)
    assert game.pieces()["2b"] == "C" and game.variant.pieces["C"] == "chick"
    assert Game("dobutsu", game.fen()).sfen() == game.sfen() == "gle/1C1/3/ELG w C 2"
    assert repr(game) == "<Game dobutsu 'gle/1C1/3/ELG w C 2'>"
    assert "| g | l | e | a" in str(game)


@pytest.mark.parametrize("clone", [Game.copy, copy.copy, copy.deepcopy])
def test_a_copy_is_independent(clone):
    game = Game(moves=["2c2b"])
    assert clone(game) == game and clone(game).undo() == "2c2b" and game.moves == ["2c2b"]


def test_a_pickle_keeps_what_neither_sfen_nor_fen_holds():
    for game in [
        Game("shogi", "4k4/9/9/9/9/9/9/9/4K4 w - 1"),
        Game("checkshogi", "4k4/9/9/9/9/9/9/9/4K4[R] w - - 3+2 0 1"),
    ]:
        restored = pickle.loads(pickle.dumps(game))
        assert (restored.sfen(), restored.fen()) == (game.sfen(), game.fen())


def test_a_users_game_from_a_file(tmp_path, data):
    path = tmp_path / "将棋 games.ini"
    path.write_text(LONG, encoding="utf-16")
    assert Variant.from_file(path) == Variant.from_text(LONG, "long")
    assert (Variant.from_file(str(path)).name, Variant.from_file(path).size) == ("long", (3, 5))
    with pytest.raises(ValueError, match="name one of its games: longdobutsu, menagerie"):
        Variant.from_file(data / "variants.ini")
    with pytest.raises(FileNotFoundError) as missing:
        Variant.from_file(tmp_path / "none.ini")
    assert missing.value.filename == str(tmp_path / "none.ini")


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: Game("chess"), ValueError, 'no variant "chess"; the variants are dobutsu'),
        (lambda: Game(5), TypeError, "a name or a Variant"),
        (lambda: Game("dobutsu", "g1e/1c1/1C1/ELG b - 1"), ValueError, "has no lion"),
        (lambda: Game(moves="2c2b"), TypeError, "not a single string"),
        (lambda: Game().piece_at("9i"), ValueError, "not on the 3x4 board"),
        (lambda: Game().hand("black"), ValueError, '"first" or "second"'),
        (lambda: Game().perft(-1), ValueError, "depth must be from 0 to 64"),
        (lambda: Variant.from_text(""), ValueError, "defines no game"),
        (lambda: Variant.from_text("[a:dobutsu]\nmaxRank = 99"), ValueError, "maxRank"),
        (lambda: Outcome("first", "luck"), ValueError, 'no game ends by "luck"'),
    ],
)
def test_refusals(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
