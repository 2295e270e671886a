import copy
import pickle
import random

import pytest
import raion
from raion import Game, Outcome, Record, Variant


@pytest.fixture
def study(data):
    return Record.load(data / "records" / "study.kifu")


def test_reading(study):
    assert (study.first, study.second, study.headers["棋戦"]) == ("A", "B", "例会")
    assert study.moves == ["7g7f", "3c3d", "8h2b+", "3a2b"] == study.game().moves
    assert study.outcome() == Outcome("second", "resignation")
    first = study.main_line()[0]
    assert (first.move, first.comment, first.time) == ("7g7f", "good move", 1)
    assert first.parent == study.root and len(first.children) > 1
    assert Record.parse(study.to_text().encode("shift_jis")) == study


@pytest.mark.parametrize("name", [*raion.variants(), "menagerie"])
def test_any_game_survives_a_file_and_a_pickle(name, data, tmp_path):
    game, rng = Game(Variant.from_file(data / "variants.ini", name)), random.Random(2)
    while game.outcome() is None:
        game.play(rng.choice(game.legal_moves()) if len(game.moves) < 100 else "resign")
    record = Record(game, first="羽生", second="Raion")
    record.main_line()[0].comment = "two\nlines"
    record.save(tmp_path / "game.kif")
    read = Record.load(tmp_path / "game.kif")
    assert read == record and read.outcome() == game.outcome()
    assert pickle.loads(pickle.dumps(record)) == record


def test_a_pickle_keeps_what_kif_cannot(data):
    for path in (data / "records").glob("*.[kcp]*"):
        for record in raion.read_records(path):
            record.set_header("手合割", "line\nbreak")
            for node in record.main_line():
                node.time, node.comment = 0.125, " bell\a"
            assert pickle.loads(pickle.dumps(record)) == record, path


def test_a_pickle_of_a_tree_that_was_built_by_hand():
    rng = random.Random(3)
    for _ in range(30):
        record = Record(Game("dobutsu", "1l1/3/1L1/3 b G 1"))
        nodes = [record.root]
        for number in range(40):
            node = rng.choice(nodes)
            if moves := node.game().legal_moves():
                nodes.append(node.add_move(rng.choice(moves)))
                nodes[-1].comment = str(number)
        rng.choice(nodes).promote()
        assert pickle.loads(pickle.dumps(record)) == record


def test_editing():
    record = Record(Game("minishogi", moves=["5d5c"]))
    before = copy.deepcopy(record)
    variation = record.root.add_move("1e1d")
    assert record.root.add_move("1e1d") == variation and record.moves == ["5d5c"]
    reply = variation.add_move("1b1c")
    reply.promote()
    assert record.moves == ["1e1d", "1b1c"]
    variation.remove()
    assert record == before
    with pytest.raises(ValueError, match="has been removed"):
        reply.game()
    with pytest.raises(ValueError, match="illegal"):
        record.root.add_move("1a1b")
    with pytest.raises(TypeError):
        record.headers["棋戦"] = "lost without a word"


def test_an_outcome_replaces_the_old_one():
    record = Record(Game("shogi", moves=["7g7f", "resign"]))
    record.set_outcome(Outcome("first", "time"))
    assert Record.parse(record.to_text("csa")).outcome() == Outcome("first", "time")
    for false in [Outcome("first", "checkmate"), Outcome(None, "resignation")]:
        with pytest.raises(ValueError):
            record.set_outcome(false)
    assert record.outcome() == Outcome("first", "time")


def test_no_file_is_replaced_unasked(study, tmp_path):
    path = tmp_path / "notes.kif"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        study.save(path)
    assert path.read_text() == "mine"
    study.save(path, overwrite=True)
    assert Record.load(path) == study and list(tmp_path.iterdir()) == [path]
    with pytest.raises(FileNotFoundError):
        study.save(tmp_path / "no" / "game.kif")


def test_nothing_is_left_out_unasked(study, tmp_path):
    with pytest.raises(ValueError, match="cannot hold variations"):
        study.save(tmp_path / "game.csa")
    with pytest.raises(ValueError, match="JKF"):
        Record(Game()).save(tmp_path / "game.jkf", lossy=True)
    with pytest.raises(ValueError, match="cannot be written as PGN"):
        study.save(tmp_path / "game.pgn", lossy=True)
    assert not list(tmp_path.iterdir())
    assert Record.parse(study.to_text("csa", lossy=True)).moves == study.moves


def test_several_games(study, tmp_path):
    records, path = [study, Record(Game(moves=["2c2b", "resign"]))], tmp_path / "games.kifu"
    raion.write_records(path, iter(records))
    assert raion.read_records(path) == records == raion.parse_records(path.read_bytes())
    with pytest.raises(ValueError, match="there are 2 games, so use read_records"):
        Record.load(path)


def test_pgn_is_read():
    record = Record.parse('[Variant "minishogi"]\n[White "Ann"]\n\n1. a3 {A start.} e3 1-0')
    assert (record.variant.name, record.first) == ("minishogi", "Ann")
    assert (record.moves, record.main_line()[0].comment) == (["5d5c", "1b1c"], "A start.")
    assert record.outcome().winner == "first"
    assert pickle.loads(pickle.dumps(record)) == record


def test_a_bad_file_is_refused_with_its_line():
    with pytest.raises(ValueError, match="line 3"):
        Record.parse("PI\n+\n+7775FU")
    with pytest.raises(ValueError, match="empty"):
        Record.parse("")
    with pytest.raises(ValueError, match="choose from kif"):
        Record(Game()).to_text("doc")
