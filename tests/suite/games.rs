//! Games played through the library.

use raion::{Color, Ending, Game};

/// `game` after `moves`, of which only the last may end it.
pub fn after(mut game: Game, moves: &str) -> Game {
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text}");
        game.play(game.parse_move(text).unwrap()).unwrap();
    }
    game
}

pub fn result(game: &Game) -> Option<(Option<Color>, Ending)> {
    game.outcome().map(|outcome| (outcome.winner, outcome.ending))
}
