"""Ctrl-C, threads and `fork`."""

import itertools
import multiprocessing
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager

import pytest
from raion import Engine, Game, Score, Tablebase

FOR_EVER = float("inf")
BARE_LIONS = "1l1/3/3/1L1 b - 1"

needs_posix = pytest.mark.skipif(os.name != "posix", reason="it sends signals, or forks")


@contextmanager
def ctrl_c():
    """The signal comes from a Python thread, which can run only if the call releases the GIL."""
    # A shell starts a background job with SIGINT ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT))
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        yield
    timer.join()


@needs_posix
def test_ctrl_c_ends_a_perft():
    game = Game("shogi")
    with ctrl_c():
        game.perft(20)
    assert game.perft(2) == 900


@needs_posix
def test_ctrl_c_ends_a_search():
    engine = Engine(options={"Threads": 2})
    with ctrl_c():
        engine.search(Game("shogi"), time=FOR_EVER)
    assert engine.search(Game("shogi"), depth=2).depth == 2


@needs_posix
def test_ctrl_c_ends_a_batch():
    table = Tablebase()
    with ctrl_c():
        table.probe_many(itertools.repeat(Game().sfen()))
    assert table.probe_many([Game()]) == [Score("-78")]


@needs_posix
@pytest.mark.parametrize("call", ["solve", "search", "sample"])
def test_ctrl_c_ends_the_solver(call, tmp_path, monkeypatch):
    monkeypatch.setenv("RAION_CACHE", str(tmp_path))
    table, engine = Tablebase(), Engine()
    calls = {
        "solve": table.solve,
        "search": lambda: engine.search(Game(), depth=1),
        "sample": lambda: table.sample(1),
    }
    with ctrl_c():
        calls[call]()
    assert not list(tmp_path.glob("*.tb"))
    bare = Game("dobutsu", BARE_LIONS)
    assert engine.search(bare, depth=1).score == table.probe(bare)


def test_another_thread_can_stop_a_search_and_play_in_its_game():
    engine, game = Engine(), Game("shogi")
    with ThreadPoolExecutor() as pool:
        search = pool.submit(engine.search, game, time=FOR_EVER)
        while wait([search], timeout=0.05).not_done:
            game.play(game.legal_moves()[0])
            game.undo()
            engine.stop()
    assert search.result().pv


def test_threads_share_an_engine_and_a_table():
    engine, table = Engine(), Tablebase()

    def ask(move):
        game = Game(moves=[move])
        return engine.search(game).score, table.probe(game), *table.probe_many([game, game])

    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(ask, ["2c2b", "2d3c"] * 4))
    assert answers == [(Score("+75"),) * 4, (Score("+77"),) * 4] * 4


def search_and_count(game):
    return Engine().search(game, depth=2).depth, game.perft(2)


@needs_posix
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_process_does_not_wait_for_its_parents_threads():
    game = Game("minishogi")
    expected = search_and_count(game)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(search_and_count, [game]).get(timeout=300) == expected
