//! Opening books in YaneuraOu's format, for any game.

mod file;
pub mod format;

use std::path::Path;

pub use file::BookError;
pub use format::{BookMove, Entry};

use crate::host::Host;
use crate::notation::{Letters, MoveText, sfen};
use crate::position::{Game, Setup};
use crate::types::{ByColor, Coord, Piece};
use crate::variant::Variant;
use file::BookFile;

pub struct Book(BookFile);

impl Book {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self, BookError> {
        BookFile::open(host, path).map(Self)
    }

    /// What the book lists for the current position of `game`, at whatever move number.
    pub fn moves(&self, game: &Game) -> Result<Vec<BookMove>, BookError> {
        let (setup, is_shogi) = (game.setup(), game.variant().twin() == Some(Variant::Shogi));
        let moves = self.moves_of(&setup)?;
        if !moves.is_empty() || !is_shogi {
            return Ok(moves);
        }
        // Shogi's large books keep only one of a position and its flipped twin.
        let flip =
            |it: BookMove| BookMove { mv: flip_move(it.mv), reply: it.reply.map(flip_move), ..it };
        Ok(self.moves_of(&flip_setup(setup))?.into_iter().map(flip).collect())
    }

    /// Of several entries for one position, that with the nearest move number.
    fn moves_of(&self, setup: &Setup) -> Result<Vec<BookMove>, BookError> {
        let entries = self.0.find(format::key(&sfen::write(setup, Letters::Own)))?;
        let matching = entries.into_iter().filter_map(|entry| {
            let (listed, _) =
                sfen::parse_strictly(&entry.sfen).ok()?.resolve(setup.variant).ok()?;
            (listed.hands == setup.hands).then_some((listed.move_number, entry.moves))
        });
        let nearest = matching.min_by_key(|(number, _)| number.abs_diff(setup.move_number));
        Ok(nearest.map(|(_, moves)| moves).unwrap_or_default())
    }
}

/// With the board turned round, and the colours swapped.
fn flip_setup(setup: Setup) -> Setup {
    let flip = |piece: Piece| Piece::new(!piece.color(), piece.kind());
    let (cells, ByColor([first, second])) = (setup.cells.iter().rev(), setup.hands);
    let cells = cells.map(|cell| cell.map(flip)).collect();
    Setup { cells, hands: ByColor([second, first]), turn: !setup.turn, ..setup }
}

fn flip_move(mv: MoveText) -> MoveText {
    let geometry = Variant::Shogi.rules().geometry;
    let flip =
        |at: Coord| geometry.square(at).map_or(at, |it| geometry.coord(geometry.rotated(it)));
    match mv {
        MoveText::Step { from, to, mark } => {
            MoveText::Step { from: flip(from), to: flip(to), mark }
        }
        MoveText::Drop { symbol, to } => MoveText::Drop { symbol, to: flip(to) },
    }
}
