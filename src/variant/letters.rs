//! The letters by which pieces are written.

use std::fmt;

use super::Rules;
use crate::types::{Color, Piece, PieceKind};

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

    /// The piece that this stands for, and its alphabet if only one writes it so.
    pub fn read(self, rules: &Rules) -> Option<(Piece, Option<Letters>)> {
        let upper = Self { letter: self.letter.to_ascii_uppercase(), ..self };
        let kinds = || rules.pieces.iter().map(|(kind, _)| kind);
        let find = |letters: Letters| kinds().find(|&kind| letters.of_kind(rules, kind) == upper);
        let (kind, letters) = match (find(Letters::Own), find(Letters::Lishogi)) {
            (Some(own), Some(_)) => (own, None),
            (Some(own), None) => (own, Some(Letters::Own)),
            (None, Some(lishogi)) => (lishogi, Some(Letters::Lishogi)),
            (None, None) => {
                let mut pieces = rules.pieces.iter().filter(|_| !self.has_plus);
                (
                    pieces.find(|(_, piece)| piece.letter == Some(upper.letter))?.0,
                    Some(Letters::Own),
                )
            }
        };
        Some((Piece::new(self.color(), kind), letters))
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}{}", if self.has_plus { "+" } else { "" }, self.letter))
    }
}

impl Letters {
    pub fn symbol(self, rules: &Rules, piece: Piece) -> Symbol {
        let symbol = self.of_kind(rules, piece.kind());
        match piece.color() {
            Color::First => symbol,
            Color::Second => Symbol { letter: symbol.letter.to_ascii_lowercase(), ..symbol },
        }
    }

    /// The first player's symbol.
    pub fn of_kind(self, rules: &Rules, kind: PieceKind) -> Symbol {
        let lishogi =
            |kind| rules.pieces.get(kind)?.lishogi_letter.filter(|_| self == Self::Lishogi);
        match lishogi(kind) {
            Some(letter) => Symbol { has_plus: false, letter },
            None => {
                let letter = lishogi(kind.base()).or_else(|| rules.pieces.get(kind.base())?.letter);
                Symbol { has_plus: kind.is_promoted(), letter: letter.unwrap_or('?') }
            }
        }
    }
}
