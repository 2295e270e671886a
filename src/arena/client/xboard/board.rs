//! Positions and moves in one engine's spelling.

use crate::arena::client::error::Cause;
use crate::notation::{Letters, MoveText, fen};
use crate::position::{Game, Setup};
use crate::variant::Variant;

/// What an engine's `setup` line shows. Without one, it has Raion's letters and start.
#[derive(Default)]
pub struct Board {
    letters: Letters,
    start: Option<Setup>,
}

impl Board {
    /// Fails if the engine's `start` is no position of the game.
    pub fn new(variant: Variant, start: &str) -> Result<Self, Cause> {
        let text = fen::parse(start, Some(variant.rules().geometry)).map_err(|it| it.to_string());
        let (setup, letters) = text
            .and_then(|text| text.resolve(variant).map_err(|it| it.to_string()))
            .map_err(|fault| Cause::OtherGame { variant, start: start.into(), fault })?;
        Ok(Self { letters: letters.unwrap_or_default(), start: Some(setup) })
    }

    /// Whether `new` sets it up.
    pub fn starts_from(&self, setup: &Setup) -> bool {
        let usual = Game::new(setup.variant).setup();
        let own = self.start.as_ref().unwrap_or(&usual);
        (&own.cells, own.hands, own.turn, usual.checks_left)
            == (&setup.cells, setup.hands, setup.turn, setup.checks_left)
    }

    /// An engine may count the moves of a time control from the FEN's move number.
    pub fn set(&self, setup: Setup) -> String {
        format!("setboard {}", fen::write(&Setup { move_number: 1, ..setup }, self.letters))
    }

    /// The moves of `game` after the first `known`.
    pub fn moves(&self, game: &Game, known: usize) -> impl Iterator<Item = String> {
        let (variant, geometry) = (game.variant(), game.variant().rules().geometry);
        let moves = game.moves().iter().skip(known);
        moves.map(move |&mv| fen::write_move(MoveText::new(mv, variant, self.letters), geometry))
    }
}
