//! The usual line of a bulk probe, read several times as fast as a `Setup` is read and checked.
//!
//! This knows only sound SFENs with single spaces. Any other line goes to the general parser.

use super::query::Query;
use crate::notation::Letters;
use crate::position::{Board, Position};
use crate::types::{Color, Coord, Piece, PieceKind};
use crate::variant::{Compiled, Symbol, Variant};

pub struct PlainReader {
    variant: Variant,
    /// What each ASCII character means in this game.
    pieces: [Option<(Piece, Letters)>; 128],
}

impl PlainReader {
    pub fn new(variant: Variant) -> Self {
        let (rules, mut pieces) = (variant.rules(), [None; 128]);
        for (letter, meaning) in ('\0'..).zip(&mut pieces) {
            let read = Symbol { has_plus: false, letter }.read(rules);
            *meaning = read.map(|(piece, letters)| (piece, letters.unwrap_or_default()));
        }
        Self { variant, pieces }
    }

    pub fn read<'a>(&self, line: &'a str) -> Option<Query<'a>> {
        match self.variant {
            Variant::Dobutsu => self.read_as(line, Position::Dobutsu),
            Variant::TwelveJanggi => self.read_as(line, Position::TwelveJanggi),
            _ => None,
        }
    }

    fn read_as<'a, R: Compiled>(
        &self,
        line: &'a str,
        wrap: impl Fn(Board<R>) -> Position,
    ) -> Option<Query<'a>> {
        let mut fields = line.as_bytes().split(|&byte| byte == b' ');
        let (cells, turn, hands) = (fields.next()?, fields.next()?, fields.next()?);
        let move_number = match (fields.next(), fields.next()) {
            (None, _) => 1,
            (Some(digits), None) => str::from_utf8(digits).ok()?.parse().ok()?,
            _ => return None,
        };
        let mut board = Board::empty(
            R::default(),
            match turn {
                b"b" => Color::First,
                b"w" => Color::Second,
                _ => return None,
            },
        );
        let mut supply = std::array::from_fn::<_, { PieceKind::SLOTS }, _>(|slot| {
            board.rules().supply(PieceKind::in_slot(slot))
        });
        let letters = self.fill_board(&mut board, cells, &mut supply)?;
        self.fill_hands(&mut board, hands, &mut supply)?;
        let has_lions = board.king(Color::First).is_some() && board.king(Color::Second).is_some();
        has_lions.then(|| Query { sfen: line.into(), letters, position: wrap(board), move_number })
    }

    /// Says in which alphabet the last lion was written.
    fn fill_board<R: Compiled>(
        &self,
        board: &mut Board<R>,
        text: &[u8],
        supply: &mut [u8],
    ) -> Option<Letters> {
        let geometry = board.rules().geometry;
        // Files run from the right, so `file` is also how many squares the rank still lacks.
        let (mut file, mut rank, mut alphabet) = (geometry.files, 0, None);
        let mut bytes = text.iter();
        while let Some(&byte) = bytes.next() {
            let (piece, letters) = match byte {
                b'/' if file == 0 && rank + 1 < geometry.ranks => {
                    (file, rank) = (geometry.files, rank + 1);
                    continue;
                }
                b'1'..=b'9' => {
                    file = file.checked_sub(byte - b'0')?;
                    continue;
                }
                b'+' => {
                    let (piece, letters) = self.take(*bytes.next()?, supply)?;
                    let kind = Some(piece.kind().promoted())
                        .filter(|&kind| kind != piece.kind() && board.rules().has(kind))?;
                    (Piece::new(piece.color(), kind), letters)
                }
                letter => self.take(letter, supply)?,
            };
            file = file.checked_sub(1)?;
            board.put(piece, geometry.square(Coord { file, rank })?);
            if piece.kind() == PieceKind::KING {
                alphabet = Some(letters);
            }
        }
        alphabet.filter(|_| file == 0 && rank + 1 == geometry.ranks)
    }

    fn fill_hands<R: Compiled>(
        &self,
        board: &mut Board<R>,
        mut text: &[u8],
        supply: &mut [u8],
    ) -> Option<()> {
        if text == b"-" {
            return Some(());
        }
        loop {
            let (count, letter, rest) = match *text {
                [b'2', letter, ref rest @ ..] => (2, letter, rest),
                [letter, ref rest @ ..] => (1, letter, rest),
                [] => return None,
            };
            for _ in 0..count {
                let (piece, _) = self.take(letter, supply)?;
                let kind = piece.kind();
                (kind != PieceKind::KING && !kind.is_promoted())
                    .then(|| board.give(piece.color(), kind))?;
            }
            if rest.is_empty() {
                return Some(());
            }
            text = rest;
        }
    }

    /// The piece that `letter` names, if `supply` still has one.
    #[inline]
    fn take(&self, letter: u8, supply: &mut [u8]) -> Option<(Piece, Letters)> {
        let (piece, letters) = (*self.pieces.get(usize::from(letter))?)?;
        let left = &mut supply[piece.kind().slot()];
        *left = left.checked_sub(1)?;
        Some((piece, letters))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::sfen;
    use crate::position::Game;

    #[test]
    fn it_reads_every_sound_sfen_and_never_disagrees_with_the_general_parser() {
        let mut rng = fastrand::Rng::with_seed(12);
        let symbols: Vec<_> = "01234/+- \tbwLlGeCcHhKpSé".chars().collect();
        for variant in [Variant::Dobutsu, Variant::TwelveJanggi].repeat(100) {
            let (reader, mut game) = (PlainReader::new(variant), Game::new(variant));
            while game.outcome().is_none() {
                let letters = rng.choice([Letters::Own, Letters::Lishogi]).unwrap();
                let sound = sfen::write(&game.setup(), letters);
                assert_eq!(reader.read(&sound), Some(Query::parse(&sound, variant).unwrap()));
                for _ in 0..30 {
                    let (mut line, at) = (sound.clone(), rng.usize(..sound.len()));
                    let new = rng.choice(&symbols).unwrap().to_string();
                    line.replace_range(
                        at..at + rng.usize(..2),
                        if rng.u8(..4) == 0 { "" } else { &new },
                    );
                    if let Some(query) = reader.read(&line) {
                        assert_eq!(Query::parse(&line, variant), Ok(query), "{line}");
                    }
                }
                game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            }
        }
    }
}
