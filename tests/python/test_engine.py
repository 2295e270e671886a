import pickle

import pytest
from raion import Engine, Game, Score

MATE_IN_ONE = "4k4/9/4P4/9/9/9/9/9/4K4 b G 1"


def play_out(first, second):
    game = Game("dobutsu")
    while game.outcome() is None:
        game.play((first if game.turn == "first" else second).search(game).move)
    return game


def test_a_search_finds_a_mate():
    analysis = Engine().search(Game("shogi", MATE_IN_ONE), depth=3)
    assert (analysis.move, analysis.pv, analysis.score) == ("G*5b", ["G*5b"], Score("+1"))
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_limits_and_options():
    engine, game = Engine(options={"MultiPV": 3, "Ponder": False}), Game("minishogi")
    analysis = engine.search(game, depth=3)
    assert analysis.depth == 3 and len({line.moves[0] for line in analysis.lines}) == 3
    assert analysis.score.centipawns is not None and analysis.score.result is None
    assert 1000 <= engine.search(game, nodes=2000).nodes < 5000
    assert engine.search(game, depth=2, moves=["5d5c"]).move == "5d5c"
    for limit in [{"time": 0}, {"clock": 0.1, "increment": 0.01}, {"byoyomi": 0.02}]:
        assert game.is_legal(engine.search(game, **limit).move)
    assert engine.search(game, time=float("inf"), depth=2).depth == 2


def test_a_declaration_and_a_resignation_can_be_played():
    entered = Game("shogi", "RBGGK4/RBGGSSSS1/9/9/9/9/9/9/4k4 b 4N4L 1")
    entered.play(Engine().search(entered, depth=1).move)
    assert entered.outcome().reason == "declaration"
    hopeless = Game("minishogi", "rbsgk/4p/5/5/K4 b rbsgp 1")
    hopeless.play(Engine(options={"ResignValue": 100}).search(hopeless, depth=2).move)
    assert hopeless.outcome().reason == "resignation"


def test_full_strength_beats_a_low_level_from_the_lost_side():
    assert play_out(Engine(), Engine(level=0, seed=1)).outcome().winner == "first"


def test_a_seed_fixes_the_game():
    games = [play_out(Engine(2, seed=seed), Engine(2, seed=seed)) for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_mates():
    engine = Engine()
    assert engine.find_mate(Game("shogi", MATE_IN_ONE)) == ["G*5b"]
    assert engine.find_mate(Game("shogi")) is None
    with pytest.raises(TimeoutError):
        engine.find_mate(Game("shogi", "9/9/9/9/4k4/9/9/9/9 b 2R2B4G4S 1"), nodes=10)


def test_the_static_value_is_for_the_mover():
    ahead, behind = (Game("minishogi", f"2sgk/4p/5/P4/KGSBR {turn} RB 1") for turn in "bw")
    assert Engine().evaluate(ahead) > 300 > -300 > Engine().evaluate(behind)


def test_a_missing_network_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Engine(options={"EvalFile": tmp_path / "none.nnue"})
    with pytest.raises(ValueError, match="EvalFile"):
        Engine(options={"EvalFile": __file__})


def test_scores():
    texts = ["-0", "-78", "-?", "-120cp", "draw", "+120cp", "+?", "+5", "+1"]
    scores = [Score(text) for text in texts]
    assert sorted(scores[1::2] + scores[::2]) == scores == pickle.loads(pickle.dumps(scores))
    assert [str(score) for score in scores] == texts
    assert [score.wdl for score in scores] == [-1, -1, -1, 0, 0, 0, 1, 1, 1]
    assert (scores[1].result, scores[1].plies, scores[1].centipawns) == ("loss", 78, None)
    assert (scores[6].result, scores[6].plies, scores[6].centipawns) == ("win", None, None)


@pytest.mark.parametrize(
    "call, cause",
    [
        (lambda: Engine(21), "level must be from 0 to 20"),
        (lambda: Engine(seed=0), "seed must be from 1"),
        (lambda: Engine(options={"Colour": 1}), "there is no option"),
        (lambda: Engine().set_option("Threads", "many"), "whole number"),
        (lambda: Engine().search(Game(), time=-1), "time must be 0 seconds or more"),
        (lambda: Engine().search(Game(), clock=float("nan")), "clock must be"),
        (lambda: Engine().search(Game(), depth=0), "depth must be from 1"),
        (lambda: Engine().search(Game(), moves=["3d3c"]), "illegal"),
        (lambda: Engine().search(Game(), moves=[]), "moves is empty"),
        (lambda: Engine().search(Game(moves=["resign"])), "the game is over"),
        (lambda: Score("5"), "a score is written like"),
    ],
)
def test_refusals(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
