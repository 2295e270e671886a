"""Rules, records, an engine and tablebases for Dōbutsu shōgi, shogi, and your own games.

>>> import raion
>>> game = raion.Game("minishogi")
>>> game.play(raion.Engine(level=5).search(game, depth=4).move)
>>> game.turn, game.outcome()
('second', None)

Long calls release the GIL, and Ctrl-C interrupts them.
"""

from ._raion import (
    Analysis,
    Engine,
    Game,
    Line,
    Node,
    Outcome,
    Record,
    Score,
    Tablebase,
    Variant,
    __version__,
    parse_records,
    read_records,
    variants,
    write_records,
)

__all__ = [
    "Analysis",
    "Engine",
    "Game",
    "Line",
    "Node",
    "Outcome",
    "Record",
    "Score",
    "Tablebase",
    "Variant",
    "__version__",
    "parse_records",
    "read_records",
    "variants",
    "write_records",
]
