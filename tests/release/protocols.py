"""Checks of the program as an engine."""

import re

from installation import DATA, REPOSITORY, Installation, Process

# A game between these depths is short, and has a winner.
DEPTHS = (5, 1)
MOST_PLIES = 300


def transcripts(raion: Installation) -> None:
    """Reads protocol.md as tests/usi/transcripts.rs does."""
    manual = (raion.directory / "protocol.md").read_text("utf-8")
    found = re.findall(r"```text\n(> .*?)```", manual, re.DOTALL)
    assert len(found) >= 8, "protocol.md has too few transcripts"
    for transcript in found:
        with raion.start() as engine:
            replay(transcript, engine)


def replay(transcript: str, engine: Process) -> None:
    may_skip = False
    for step in transcript.splitlines():
        text = step.removeprefix("< ")
        if step.startswith("> "):
            engine.send(step[2:])
        elif text == "...":
            may_skip = True
        else:
            pattern = ".*".join(map(re.escape, text.split("...")))
            for line in engine.lines():
                if re.fullmatch(pattern, line):
                    break
                assert may_skip, f"found {line!r} for {text!r} in\n{transcript}"
            else:
                raise AssertionError(f"no {text!r} in\n{transcript}")
            may_skip = False
    rest = engine.finish()
    assert may_skip or not rest, f"found {rest} after\n{transcript}"


def bench(raion: Installation) -> None:
    test = (REPOSITORY / "tests/usi/search.rs").read_text("utf-8")
    (pinned,) = re.findall(r"BENCH_NODES: u64 = ([\d_]+)", test)
    total = raion.run("bench").splitlines()[-1]
    assert total.startswith(f"{int(pinned)} nodes"), total


def search(engine: Process) -> str:
    """A search's nodes, score and line, which any difference in the evaluation would change."""
    engine.send("usinewgame", "position startpos", "go nodes 5000")
    return re.sub(r" (nps|time) \d+", "", engine.until("bestmove")[-2])


def every_game(raion: Installation) -> list[str]:
    with raion.start() as engine:
        engine.send("usi", "setoption name Tablebase value off")
        (option,) = (line for line in engine.until("usiok") if "USI_Variant" in line)
        searches = []
        for game in option.split(" var ")[2:]:
            engine.send(f"setoption name USI_Variant value {game}")
            searches.append(f"{game}: {search(engine)}")
        assert len(searches) >= 16, searches
        return searches


def play_out(engine: Process, no_move: str) -> list[str]:
    moves: list[str] = []
    while len(moves) < MOST_PLIES:
        engine.send(" ".join(["position startpos moves", *moves]))
        engine.send(f"go depth {DEPTHS[len(moves) % 2]}")
        move = engine.until("bestmove")[-1].split()[1]
        if move == no_move:
            assert len(moves) > 4, moves
            return moves
        moves.append(move)
    raise AssertionError(f"the game does not end: {moves}")


def usi_game(raion: Installation) -> list[str]:
    """`raion-shogi` plays shogi without being told to."""
    with raion.start(name="raion-shogi") as engine:
        engine.send("usi", "isready", "usinewgame", "position startpos", "d")
        assert engine.until("Sfen")[-1].startswith("Sfen: lnsgkgsnl/"), "the game is not shogi"
        return play_out(engine, "resign")


def uci_game(raion: Installation) -> list[str]:
    with raion.start() as engine:
        engine.send("uci", "setoption name UCI_Variant value minishogi", "ucinewgame")
        return play_out(engine, "(none)")


def xboard_game(raion: Installation) -> list[str]:
    with raion.start() as engine:
        engine.send("xboard", "protover 2", "new", "variant gorogoro")
        moves = []
        for ply in range(MOST_PLIES):
            engine.send(f"sd {DEPTHS[ply % 2]}", "go", f"ping {ply}")
            lines = engine.until("pong")
            moves += [line for line in lines if line.startswith("move ")]
            if lines[-2].endswith("{checkmate}"):
                return moves
        raise AssertionError(f"the game does not end: {moves}")


def threads(raion: Installation) -> None:
    with raion.start(name="raion-shogi") as engine:
        engine.send("setoption name Threads value 3", "position startpos", "go infinite")
        # Several threads skip depths.
        while int(engine.until("info depth")[-1].split()[2]) < 8:
            pass
        engine.send("stop")
        assert engine.until("bestmove")[-1] != "bestmove resign"
        engine.send("quit")
        engine.finish()


def options_with_paths(raion: Installation) -> str:
    games = [
        raion.document("親 表.ini", (DATA / "small-games.ini").read_bytes()),
        raion.document("子 ソ.ini", "# 猫の将棋\r\n[kittens:cats]\r\n".encode("utf-8-sig")),
    ]
    separator = ";" if raion.system.name == "windows" else ":"
    network = raion.document(
        "評価 関数.nnue", (DATA / "release/2131ee6/gorogoro.nnue").read_bytes()
    )
    with raion.start() as engine:
        engine.send(f"setoption name LogFile value {raion.document('対話 記録.log')}")
        engine.send(f"setoption name VariantPath value {separator.join(games)}", "usi")
        assert any(" var kittens" in line for line in engine.until("usiok"))
        engine.send("setoption name USI_Variant value gorogoro")
        built_in = search(engine)
        engine.send(f"setoption name EvalFile value {network}")
        loaded = search(engine)
        assert loaded != built_in, "EvalFile has no effect"
        engine.finish()
    assert network in (raion.documents / "対話 記録.log").read_text("utf-8")
    return loaded


def shift_jis_path(raion: Installation) -> None:
    """Older Japanese GUIs send their lines in the system's code page."""
    games = raion.document("能力 予定表.ini", (DATA / "small-games.ini").read_bytes())
    with raion.start() as engine:
        engine.send(f"setoption name VariantPath value {games}", "usi", encoding="cp932")
        assert any(" var cats" in line for line in engine.until("usiok"))
