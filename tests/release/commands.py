"""Checks of the commands, and of the files that they lock, replace and resume."""

import hashlib
import json
import signal
import sys
import time
from pathlib import Path

from installation import DATA, Installation, Process


def digest(file: Path) -> str:
    return hashlib.sha256(file.read_bytes()).hexdigest()


def small_games(raion: Installation) -> tuple[str, str]:
    file = raion.document("小さい ゲーム.ini", (DATA / "small-games.ini").read_bytes())
    return "--variant-file", file


def solve_dobutsu(raion: Installation) -> str:
    assert "value of the start: -78" in raion.run("solve")
    (table,) = raion.system.cache.glob("dobutsu*")
    return digest(table)


def solve_small_game(raion: Installation) -> str:
    game = (*small_games(raion), "--variant", "nine_silver")
    table = raion.document("解析 表.tb")
    for _ in ("written", "replaced"):
        raion.run("solve", *game, "--out", table)
    rows = [row.split("\t") for row in (DATA / "values-small.tsv").read_text("utf-8").splitlines()]
    known = [row[1:3] for row in rows if row[0] == "nine_silver"]
    probed = raion.run("probe", *game, "--tablebase", table, *(sfen for sfen, _ in known))
    assert known and [line.split("\t")[1] for line in probed.splitlines()] == [v for _, v in known]
    return digest(raion.documents / "解析 表.tb")


def shared_cache(raion: Installation) -> None:
    """Two solvers race to replace a damaged table, and it is removed while an engine reads it."""
    game = (*small_games(raion), "--variant", "nine_rook")
    raion.run("solve", *game)
    (table,) = raion.system.cache.glob("3x3*")
    whole = table.read_bytes()
    table.write_bytes(whole[:-1000])
    with raion.start("solve", *game) as one, raion.start("solve", *game) as other:
        one.finish()
        other.finish()
    assert table.read_bytes() == whole
    with raion.start(*game) as engine:
        engine.send("isready", "position startpos", "go depth 1")
        engine.until("bestmove")
        raion.run("solve", *game, "--clear")
        engine.send("go depth 1")
        assert " tbhits " in engine.until("bestmove")[-2]
        engine.finish()
    assert not list(raion.system.cache.glob("3x3*"))


def match_of(raion: Installation, games: int) -> list[str]:
    if raion.system.name == "windows":
        # Without `.exe`, as the manual writes it.
        first = ["cmd=raion", f"dir={raion.system.spell(raion.directory)}"]
        second = [f"cmd={raion.system.spell(raion.program())}"]
    else:
        program, *arguments = *raion.system.emulator, raion.program()
        first = second = [f"cmd={program}", *(f"arg={it}" for it in arguments)]
    return [
        *("match", "--variant", "minishogi", "--games", str(games), "--each", "timeout=600"),
        *("--engine", *first, "name=獅子 王", "nodes=2000"),
        *("--engine", *second, "name=ひよこ", "nodes=200"),
        *("--out", "対局 結果.jsonl", "--log", raion.document("対局 記録.log")),
    ]


def games_played(raion: Installation) -> list[dict[str, object]]:
    results = raion.documents / "対局 結果.jsonl"
    lines = results.read_bytes().split(b"\n") if results.exists() else []
    return [json.loads(line) for line in lines[1:-1]]


def await_games(raion: Installation, runner: Process, more: int) -> None:
    wanted = len(games_played(raion)) + more
    while len(games_played(raion)) < wanted:
        assert runner.child.poll() is None, runner.finish()
        time.sleep(0.1)


def match(raion: Installation) -> list[object]:
    """It is killed, interrupted and resumed. Meanwhile it admits a reader, and no other writer."""
    endless = match_of(raion, 10_000)
    with raion.start(*endless) as runner:
        await_games(raion, runner, 2)
        assert "獅子 王" in raion.run("report", "対局 結果.jsonl")
        assert "another run is writing" in raion.run(*endless, status=1)
    # Windows can send Ctrl-C only to a whole console.
    if sys.platform != "win32":
        with raion.start(*endless) as runner:
            await_games(raion, runner, 1)
            runner.child.send_signal(signal.SIGINT)
            runner.finish(status=128 + signal.SIGINT)
    total = len(games_played(raion)) // 2 * 2 + 4
    raion.run(*match_of(raion, total), "--concurrency", "2")
    games = {game["game"]: game for game in games_played(raion)}
    assert set(games) == set(range(1, total + 1)) and len(games_played(raion)) == total
    faults = {"illegal-move", "time", "hang", "crash", "flood"}
    assert not [game for game in games.values() if game["reason"] in faults]
    return [games[number]["moves"] for number in range(1, 5)]


def report(raion: Installation) -> None:
    """Exports the games of `match`, twice, and reviews one."""
    for _ in ("written", "replaced"):
        raion.run("report", "対局 結果.jsonl", "--pgn", "棋譜 集.pgn", "--kif", "棋譜 集")
    pgn = (raion.documents / "棋譜 集.pgn").read_text("utf-8")
    records = sorted((raion.documents / "棋譜 集").iterdir())
    assert pgn.count('[White "') == len(records) == len(games_played(raion)) > 0
    review = raion.run("review", raion.system.spell(records[0]), "--nodes", "500", "--json")
    assert "獅子 王" in review


def terminal_game(raion: Installation) -> None:
    record = raion.document("初めて の対局.kif")
    raion.run("play", "--seed", "1", typed=("2c2b", f"save {record}", f"save {record}", "y"))
    assert "２二ひよこ" in (raion.documents / "初めて の対局.kif").read_text("utf-8")
    assert "2c2b" in raion.run("review", record, "--html", "検討 結果.html")
    assert "raion-review" in (raion.documents / "検討 結果.html").read_text("utf-8")


def training(raion: Installation) -> None:
    """The network is replaced after each epoch."""
    raion.run("train", "play", "--variant", "minishogi", "--games", "8", "--out", "自己 対局.jsonl")
    raion.run("train", "fit", "自己 対局.jsonl", "--epochs", "2", "--out", "学習 結果.nnue")
    assert (raion.documents / "学習 結果.nnue").stat().st_size > 0
    assert not list(raion.documents.rglob("*partial")), "a partial file is left"
