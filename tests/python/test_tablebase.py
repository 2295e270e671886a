import pickle

import pytest
from raion import Game, Score, Tablebase, Variant


def test_values_are_those_of_an_independent_solver(rows):
    table, known = Tablebase(), rows("values-dobutsu.tsv")
    assert table.solve() == Score("-78") and table.ignored_rules == []
    for sfen, value, moves in known[::20]:
        assert str(table.probe(sfen)) == value
        found = table.probe_moves(Game("dobutsu", sfen))
        assert {f"{move}={score}" for move, score in found.items()} == set(moves.split())
        assert list(found.values()) == sorted(found.values(), reverse=True)
    assert Tablebase().probe_many(row[0] for row in known) == [Score(row[1]) for row in known]


def test_a_long_batch_may_mix_games_text_and_sets_of_pieces():
    positions = [Game(), "1l1/3/3/1L1 b C 1", Game(moves=["2c2b"]).fen(), "1l1/3/3/1L1 b - 1"]
    table = Tablebase()
    values = [table.probe(position) for position in positions]
    assert len(set(values)) > 2
    assert table.probe_many(positions * 2500) == values * 2500
    assert table.probe_many([]) == []
    with pytest.raises(ValueError, match=r"positions\[4\]: the second player has no lion"):
        table.probe_many([*positions, "3/3/3/1L1 b - 1"])


def test_a_users_game_is_solved_into_the_cache(tmp_path, monkeypatch, caplog):
    monkeypatch.setenv("RAION_CACHE", str(tmp_path))
    variant = Variant.from_text("[bare:dobutsu]\nstartFen = 1l1/1c1/1C1/1L1[-] w")
    value = Tablebase(variant).solve()
    [file] = tmp_path.glob("*.tb")
    assert pickle.loads(pickle.dumps(Tablebase(variant, file))).solve() == value

    file.write_bytes(file.read_bytes()[:-5])
    with pytest.raises(ValueError, match="truncated"):
        Tablebase(path=file)
    assert Tablebase(variant).solve() == value
    assert "truncated" in caplog.text


def test_a_file_of_a_release(data):
    path = data / "release" / "2131ee6" / "handicap.tb"
    assert Tablebase(path=path).variant == Variant("dobutsu")
    with pytest.raises(ValueError, match="is the table of dobutsu"):
        Tablebase("twelvejanggi", path)


def test_samples():
    table, start = Tablebase(), "1l1/1c1/1C1/1L1 b - 1"
    sample = table.sample(200, start=start)
    sfens = [sfen for sfen, _ in sample]
    assert len(set(sfens)) == 200 and table.probe_many(sfens) == [value for _, value in sample]
    assert table.sample(50, start=start) == sample[:50] != table.sample(50, start=start, seed=2)
    each = table.sample(2, result="win", plies=range(3, 7), each=True, start=start)
    assert [str(value) for _, value in each] == ["+3", "+3", "+5", "+5"]


@pytest.mark.parametrize(
    "call, error, cause",
    [
        (lambda: Tablebase("shogi"), ValueError, "shogi has no table"),
        (lambda: Tablebase("gorogoro").solve(), ValueError, "memory of no machine"),
        (lambda: Tablebase(path="no such.tb"), FileNotFoundError, "no such.tb"),
        (lambda: Tablebase(path=__file__), ValueError, "not a Raion table"),
        (lambda: Tablebase().probe(Game("twelvejanggi")), ValueError, "tablebase is of dobutsu"),
        (lambda: Tablebase().probe(5), TypeError, "a position is"),
        (lambda: Tablebase().probe_many(Game().sfen()), TypeError, "not a single string"),
        (lambda: Tablebase().sample(1, plies=iter([5])), TypeError, "a range or a list"),
        (lambda: Tablebase().sample(0), ValueError, "count must be"),
        (lambda: Tablebase().sample(1, result="won"), ValueError, "win, draw or loss"),
    ],
)
def test_refusals(call, error, cause):
    with pytest.raises(error, match=cause):
        call()
