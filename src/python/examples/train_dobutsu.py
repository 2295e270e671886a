"""Trains a player for Dōbutsu shōgi by self-play, and measures its errors against the table.

The player looks one move ahead. It has a weight for each pair of pieces on their squares, which it
learns by TD(0). The table only marks its moves.

    python train_dobutsu.py [GAMES]
"""

import math
import random
import sys
from collections import defaultdict
from itertools import combinations_with_replacement

import raion

LEARNING_RATE = 0.01
EXPLORATION = 0.1
ROUNDS = 5

Feature = tuple[str, str]


def features(game: raion.Game) -> list[Feature]:
    """Each pair of pieces, on the board or in hand, with the player to move."""
    pieces = [square + piece for square, piece in game.pieces().items()]
    for player in ("first", "second"):
        pieces += [f"{player}{piece}{count}" for piece, count in game.hand(player).items()]
    turn = game.turn
    return list(combinations_with_replacement([turn + piece for piece in pieces], 2))


class Player:
    def __init__(self) -> None:
        self.weights = defaultdict[Feature, float](float)

    def value(self, game: raion.Game) -> float:
        """From -1 to 1, for the player to move."""
        if outcome := game.outcome():
            return 0 if outcome.winner is None else 1 if outcome.winner == game.turn else -1
        return math.tanh(sum(map(self.weights.__getitem__, features(game))))

    def best(self, game: raion.Game) -> tuple[float, str]:
        rated = []
        for move in game.legal_moves():
            game.play(move)
            rated.append((-self.value(game), move))
            game.undo()
        return max(rated)

    def learn_from_a_game(self, rng: random.Random) -> None:
        game = raion.Game("dobutsu")
        while game.outcome() is None:
            target, move = self.best(game)
            step = LEARNING_RATE * (target - self.value(game))
            for feature in features(game):
                self.weights[feature] += step
            game.play(rng.choice(game.legal_moves()) if rng.random() < EXPLORATION else move)


def exam(count: int, rng: random.Random) -> list[tuple[raion.Game, set[str]]]:
    """Positions in which a move can spoil the result, each with the moves that keep it."""
    table, game = raion.Tablebase("dobutsu"), raion.Game("dobutsu")
    questions: dict[int, tuple[raion.Game, set[str]]] = {}
    while len(questions) < count:
        values, result = table.probe_moves(game), table.probe(game).result
        right = {move for move, value in values.items() if value.result == result}
        if len(right) < len(values):
            questions[game.key()] = game.copy(), right
        # They come from random games in which nobody wins or loses at once.
        calm = [move for move, value in values.items() if value.plies not in (1, 2)]
        game.play(rng.choice(calm) if calm else "resign")
        if game.outcome():
            game = raion.Game("dobutsu")
    return list(questions.values())


def main(games: int) -> None:
    player, rng = Player(), random.Random(1)
    questions = exam(1000, rng)
    for played in range(games + 1):
        if played % max(1, games // ROUNDS) == 0:
            errors = sum(player.best(game)[1] not in right for game, right in questions)
            print(
                f"after {played:5} games: {errors / len(questions):.1%} of moves spoil the result"
            )
        player.learn_from_a_game(rng)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 5000)
