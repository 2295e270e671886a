use std::fmt;

use super::TableError;
use super::header::VERSION;
use super::layout::Material;
use super::pieces::Animal;
use crate::position::{AnyBoard, Board, Position};
use crate::types::{Color, PieceKind};
use crate::variant::{Compiled, Variant};

/// What a table solves. No piece ever leaves a game, so one table serves it to the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TableId {
    pub variant: Variant,
    pub material: Material,
}

impl TableId {
    /// The solved games, in the order of their numbers in a file.
    const VARIANTS: [Variant; 2] = [Variant::Dobutsu, Variant::TwelveJanggi];

    pub fn of(position: &Position) -> Result<TableId, TableError> {
        match position.board() {
            AnyBoard::Dobutsu(board) => Ok(TableId::of_board(board)),
            AnyBoard::TwelveJanggi(board) => Ok(TableId::of_board(board)),
            _ => Err(TableError::Unsolved(position.variant())),
        }
    }

    fn of_board<R: Compiled>(board: &Board<R>) -> TableId {
        let mut counts = Animal::ALL
            .map(|animal| Color::ALL.iter().map(|&color| board.held(color, animal.kind())).sum());
        for (_, piece) in board.pieces_on(board.occupied() ^ board.moving_like(PieceKind::KING)) {
            counts[Animal::of(piece.kind()) as usize] += 1;
        }
        TableId { variant: R::VARIANT, material: Material(counts) }
    }

    /// Its name in the cache. Releases with different formats can share one cache.
    pub fn file_name(self) -> String {
        let [giraffes, elephants, chicks] = self.material.0;
        format!("{}-g{giraffes}e{elephants}c{chicks}-v{VERSION}.tb", self.variant)
    }

    pub fn to_bytes(self) -> [u8; 4] {
        let [giraffes, elephants, chicks] = self.material.0;
        let game = Self::VARIANTS.iter().position(|&game| game == self.variant);
        [game.expect("only a solved game has a table") as u8, giraffes, elephants, chicks]
    }

    pub fn from_bytes([game, counts @ ..]: [u8; 4]) -> Option<TableId> {
        let variant = *Self::VARIANTS.get(usize::from(game))?;
        let material = Material(counts);
        counts.iter().all(|&count| count <= 2).then_some(TableId { variant, material })
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant)?;
        let mut conjunction = "without";
        for (animal, count) in Animal::ALL.into_iter().zip(self.material.0) {
            let name = self.variant.names().piece(animal.kind());
            match count {
                0 => write!(f, " {conjunction} both {name}s")?,
                1 => write!(f, " {conjunction} one {name}")?,
                _ => continue,
            }
            conjunction = "and";
        }
        Ok(())
    }
}
