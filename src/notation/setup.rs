//! A position as it was written, in no game yet.

use crate::position::{Setup, SetupError};
use crate::types::{ByColor, Color, Piece};
use crate::variant::placement::Placement;
use crate::variant::{Letters, Variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetupText {
    pub placement: Placement,
    pub turn: Color,
    /// The number of the next move, counted in plies from 1.
    pub move_number: u32,
    /// How many checks each player has still to give, if it says.
    pub checks_left: Option<ByColor<u8>>,
    /// A FEN's halfmove clock.
    pub quiet_plies: u16,
}

impl SetupText {
    /// With the first player to make move 1.
    pub fn new(placement: Placement) -> Self {
        Self { placement, turn: Color::First, move_number: 1, checks_left: None, quiet_plies: 0 }
    }

    pub fn of(setup: &Setup, letters: Letters) -> Self {
        let symbol = |piece| letters.symbol(setup.names(), piece);
        let hand = |color| {
            setup.hands[color]
                .iter()
                .map(move |(kind, count)| (symbol(Piece::new(color, kind)), count))
        };
        let placement = Placement {
            geometry: setup.geometry(),
            cells: setup.cells.iter().map(|cell| cell.map(symbol)).collect(),
            hands: Color::ALL.into_iter().flat_map(hand).collect(),
        };
        Self {
            placement,
            turn: setup.turn,
            move_number: setup.move_number,
            checks_left: setup.checks_left,
            quiet_plies: setup.quiet_plies,
        }
    }

    /// The setup in `variant`, and its alphabet if it shows one.
    pub fn resolve(&self, variant: Variant) -> Result<(Setup, Option<Letters>), SetupError> {
        let (setup, letters) = Setup::read(variant, &self.placement)?;
        let &Self { turn, move_number, checks_left, quiet_plies, .. } = self;
        Ok((Setup { turn, move_number, checks_left, quiet_plies, ..setup }, letters))
    }

    /// For `auto`: the first built-in game with this board and these pieces, or else the first
    /// with this board.
    pub fn likely_variant(&self) -> Option<Variant> {
        let mut sized =
            Variant::built_in().filter(|game| game.rules().geometry == self.placement.geometry);
        sized.clone().find(|&game| self.resolve(game).is_ok()).or_else(|| sized.next())
    }
}
