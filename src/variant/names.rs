//! What people call a game and its pieces. None of it bears on play.

use std::borrow::Cow;

use super::{Letters, Symbol};
use crate::types::{Color, Piece, PieceKind};

/// Most names are the usual ones, which games share.
pub type Name = Cow<'static, str>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Names {
    /// In options and on the command line.
    pub id: String,
    pub aliases: Vec<String>,
    pub title: String,
    /// In the `手合割` line of a record: the one to write, and then others to read.
    pub japanese: Vec<String>,
    pub(super) pieces: PieceTable,
}

/// A game's [`PieceNames`], by kind and by symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceTable {
    /// The unpromoted kinds, and then the promoted ones.
    entries: Box<[(PieceKind, PieceNames)]>,
    /// For each letter, without a plus and with one.
    meanings: [[Option<Meaning>; 2]; 26],
}

/// The kind that a symbol stands for, and its alphabet if only one writes it so.
type Meaning = (PieceKind, Option<Letters>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceNames {
    /// In upper case. A promoted piece is written `+` and the letter of its base, but this one is
    /// read too.
    pub letter: Option<char>,
    /// That of the type whose moves it has, as `G` for a promoted pawn.
    pub type_letter: Option<char>,
    /// Where lishogi writes another.
    pub lishogi_letter: Option<char>,
    pub english: Name,
    /// With slashes between them.
    pub(super) japanese: Name,
    pub animal: Option<char>,
}

impl Names {
    pub fn get(&self, kind: PieceKind) -> Option<&PieceNames> {
        self.pieces.get(kind)
    }

    pub fn pieces(&self) -> impl Iterator<Item = (PieceKind, &PieceNames)> + Clone {
        self.pieces.entries.iter().map(|(kind, names)| (*kind, names))
    }

    /// In English.
    pub fn piece(&self, kind: PieceKind) -> &str {
        self.get(kind).map_or("piece", |names| &names.english)
    }
}

impl PieceTable {
    pub fn new(mut entries: Vec<(PieceKind, PieceNames)>) -> Self {
        entries.sort_unstable_by_key(|(kind, _)| (kind.is_promoted(), kind.slot()));
        let mut table = Self { entries: entries.into(), meanings: [[None; 2]; _] };
        for (letter, index) in ('A'..='Z').zip(0..) {
            table.meanings[index] =
                [false, true].map(|it| table.find(Symbol { has_plus: it, letter }));
        }
        table
    }

    fn get(&self, kind: PieceKind) -> Option<&PieceNames> {
        self.entries.iter().find_map(|(other, names)| (*other == kind).then_some(names))
    }

    fn find(&self, symbol: Symbol) -> Option<Meaning> {
        let has_letter =
            |it: &PieceNames| [it.letter, it.lishogi_letter].contains(&Some(symbol.letter));
        let (first, _) = self.entries.iter().find(|(_, it)| has_letter(it))?;
        let kinds = || self.entries.iter().map(|&(kind, _)| kind);
        let find = |letters| kinds().find(|&kind| self.symbol(letters, kind) == symbol);
        match (find(Letters::Own), find(Letters::Lishogi)) {
            (Some(own), Some(_)) => Some((own, None)),
            (Some(own), None) => Some((own, Some(Letters::Own))),
            (None, Some(lishogi)) => Some((lishogi, Some(Letters::Lishogi))),
            (None, None) => (!symbol.has_plus).then_some((*first, Some(Letters::Own))),
        }
    }

    fn symbol(&self, letters: Letters, kind: PieceKind) -> Symbol {
        let lishogi = |kind| self.get(kind)?.lishogi_letter.filter(|_| letters == Letters::Lishogi);
        match lishogi(kind) {
            Some(letter) => Symbol { has_plus: false, letter },
            None => {
                let letter = lishogi(kind.base()).or_else(|| self.get(kind.base())?.letter);
                Symbol { has_plus: kind.is_promoted(), letter: letter.unwrap_or('?') }
            }
        }
    }
}

impl Symbol {
    /// The piece that this stands for, and its alphabet if only one writes it so.
    #[inline]
    pub fn read(self, names: &Names) -> Option<(Piece, Option<Letters>)> {
        let index = (self.letter.to_ascii_uppercase() as usize).wrapping_sub('A' as usize);
        let (kind, letters) = names.pieces.meanings.get(index)?[usize::from(self.has_plus)]?;
        Some((Piece::new(self.color(), kind), letters))
    }
}

impl Letters {
    pub fn symbol(self, names: &Names, piece: Piece) -> Symbol {
        let symbol = self.of_kind(names, piece.kind());
        match piece.color() {
            Color::First => symbol,
            Color::Second => Symbol { letter: symbol.letter.to_ascii_lowercase(), ..symbol },
        }
    }

    /// The first player's symbol.
    pub fn of_kind(self, names: &Names, kind: PieceKind) -> Symbol {
        names.pieces.symbol(self, kind)
    }
}

impl PieceNames {
    /// In a record: in a move, in a diagram, and then others to read. A piece may have none.
    pub fn japanese(&self) -> impl Iterator<Item = &str> + Clone {
        let names = self.japanese.split('/').filter(|_| !self.japanese.is_empty());
        // A single name serves both in a move and in a diagram.
        names.clone().chain(names.filter(|_| !self.japanese.contains('/')))
    }
}
