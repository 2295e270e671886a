use crate::types::{Color, Geometry, Piece, PieceKind};
use crate::variant::Variant;

/// An alphabet for pieces. The 3x4 games have two; the larger ones only shogi's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Letters {
    /// `L G E C`: lion, giraffe, elephant, chick.
    #[default]
    Animals,
    /// `K R B P` and the rest of shogi's, which lishogi uses on 3x4 too.
    Shogi,
}

impl Letters {
    /// The alphabet to write on a board of this size, for a reader who prefers `self`.
    pub fn on(self, geometry: Geometry) -> Self {
        if geometry == Variant::Dobutsu.spec().geometry { self } else { Self::Shogi }
    }

    /// The upper-case letter of a kind's unpromoted form.
    pub fn letter(self, kind: PieceKind) -> char {
        let alphabet = match self {
            Self::Animals => b"C???EG?L",
            Self::Shogi => b"PLNSBRGK",
        };
        char::from(alphabet[kind.base() as usize])
    }

    /// A piece as SFEN writes it: `+` if promoted, and lower case for the second player.
    pub fn symbol(self, piece: Piece) -> String {
        let letter = match piece.color() {
            Color::First => self.letter(piece.kind()),
            Color::Second => self.letter(piece.kind()).to_ascii_lowercase(),
        };
        if piece.kind().is_promoted() { format!("+{letter}") } else { letter.to_string() }
    }

    /// What `letter`, in either case, means on a board of this size, and in which alphabet.
    pub fn read(letter: char, geometry: Geometry) -> Option<(PieceKind, Self)> {
        let letter = Some(letter.to_ascii_uppercase()).filter(char::is_ascii_alphabetic)?;
        let preferred = Self::Animals.on(geometry);
        if (letter, preferred) == ('H', Self::Animals) {
            return Some((PieceKind::ProPawn, preferred));
        }
        [preferred, Self::Shogi].into_iter().find_map(|letters| {
            Some((PieceKind::all().find(|&kind| letters.letter(kind) == letter)?, letters))
        })
    }
}
