"""Measures the Python package, beside pyffish in the same run, for docs/python.md.

Run it on an idle machine, after `pip install ./src/python pyffish`.

    python tests/bench/python_package.py [--seconds 3] [--positions 1000000]
"""

import argparse
import random
import time
from collections.abc import Callable

import pyffish  # type: ignore[import-not-found, unused-ignore]
import raion

VARIANTS = ["dobutsu", "minishogi", "shogi"]
MAX_PLIES = 200


def raion_game(variant: str, rng: random.Random) -> int:
    game, plies = raion.Game(variant), 0
    while plies < MAX_PLIES and game.outcome() is None:
        game.play(rng.choice(game.legal_moves()))
        plies += 1
    return plies


def pyffish_game(variant: str, rng: random.Random) -> int:
    """The quickest way: it passes only the last FEN, and so cannot see a repetition."""
    fen, plies = pyffish.start_fen(variant), 0
    while plies < MAX_PLIES and (moves := pyffish.legal_moves(variant, fen, [])):
        fen = pyffish.get_fen(variant, fen, [rng.choice(moves)])
        plies += 1
    return plies


def plies_per_second(
    play: Callable[[str, random.Random], int], variant: str, seconds: float
) -> float:
    rng, plies, started = random.Random(1), 0, time.process_time()
    while (spent := time.process_time() - started) < seconds:
        plies += play(variant, rng)
    return plies / spent


def measure_batch(count: int) -> None:
    sample = raion.Tablebase("dobutsu").sample(count)
    sfens = [sfen for sfen, _ in sample]
    assert len(set(sfens)) == count
    raion.Tablebase("dobutsu").solve()

    started, cpu_started = time.perf_counter(), time.process_time()
    values = raion.Tablebase("dobutsu").probe_many(sfens)
    wall, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    # The sample's values come from solving the game again, and not from the table.
    assert values == [value for _, value in sample]
    print(f"{count:,} random SFENs, newly opened table: {wall:.2f} s, {cpu:.2f} s of CPU time")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3, help="for each library and game")
    parser.add_argument("--positions", type=int, default=1_000_000)
    arguments = parser.parse_args()

    print(f"{'Random games':12} {'raion':>10} {'pyffish':>10}  plies per second of CPU time")
    for variant in VARIANTS:
        ours = plies_per_second(raion_game, variant, arguments.seconds)
        theirs = plies_per_second(pyffish_game, variant, arguments.seconds)
        print(f"{variant:12} {ours:10,.0f} {theirs:10,.0f}  {ours / theirs:.0f} times as fast")
    measure_batch(arguments.positions)


if __name__ == "__main__":
    main()
