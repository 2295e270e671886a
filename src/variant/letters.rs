//! The letters by which pieces are written.

use std::fmt;

use crate::types::Color;

/// An alphabet for pieces. In most games the two are the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// The game's own, which are Fairy-Stockfish's: `L G E C` on 3x4.
    #[default]
    Own,
    /// `K R B P` on 3x4, and a letter for each face in Kyoto shogi.
    Lishogi,
}

/// A piece as it is written. What it means depends on the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Symbol {
    pub has_plus: bool,
    /// In lower case for the second player.
    pub letter: char,
}

impl Symbol {
    pub fn color(self) -> Color {
        if self.letter.is_ascii_uppercase() { Color::First } else { Color::Second }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.has_plus { "+" } else { "" }, self.letter))
    }
}
