use thiserror::Error;

use crate::types::{ByColor, Color, Coord, Geometry, Hand, Piece, PieceKind, Square};
use crate::variant::{Drops, Spec, Variant};

/// A position as it was written down, not yet checked against any game's rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    pub geometry: Geometry,
    /// One for each square, by [`Square::index`].
    pub cells: Vec<Option<Piece>>,
    pub hands: ByColor<Hand>,
    pub turn: Color,
    /// The number of the next move, counted in plies from 1.
    pub move_number: u32,
}

/// Why a setup is not a position of its game. Pieces go by their names in that game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetupError {
    #[error("the board is {found}, but {variant} is played on {}", variant.spec().geometry)]
    WrongSize { found: Geometry, variant: Variant },
    #[error("{variant} has no {piece}")]
    ForeignPiece { piece: &'static str, variant: Variant },
    #[error("found {found} {piece}s, but the game has only {limit}")]
    TooManyPieces { piece: &'static str, found: usize, limit: u8 },
    #[error("the {color} player has no {king}")]
    MissingKing { color: Color, king: &'static str },
    #[error("the {color} player has more than one {king}")]
    SeveralKings { color: Color, king: &'static str },
    #[error("the {piece} on {square} could never move")]
    DeadPiece { piece: &'static str, square: Coord },
    #[error("the {color} player has two unpromoted {pawn}s on file {file}")]
    DoubledPawns { color: Color, pawn: &'static str, file: u8 },
    #[error("the {0} player is in check, but is not the side to move")]
    WaitingPlayerInCheck(Color),
    #[error("no move could have given check with these {0} pieces at once")]
    ImpossibleCheck(u32),
}

impl Setup {
    pub fn empty(geometry: Geometry) -> Self {
        Self {
            geometry,
            cells: vec![None; geometry.area()],
            hands: ByColor::default(),
            turn: Color::First,
            move_number: 1,
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let cells = self.geometry.squares().zip(&self.cells);
        cells.filter_map(|(square, &piece)| Some((square, piece?)))
    }

    /// The first game with this board and these kinds of piece, or else the first with this board.
    pub fn likely_variant(&self) -> Option<Variant> {
        let sized = Variant::ALL.into_iter().filter(|game| game.spec().geometry == self.geometry);
        sized.min_by_key(|game| self.foreign_kind(game.spec()).is_some())
    }

    /// Checks all that needs no knowledge of attacks.
    pub(super) fn validate(&self, variant: Variant) -> Result<(), SetupError> {
        let spec = variant.spec();
        if self.geometry != spec.geometry {
            return Err(SetupError::WrongSize { found: self.geometry, variant });
        }
        if let Some(kind) = self.foreign_kind(spec) {
            return Err(SetupError::ForeignPiece { piece: spec.piece_name(kind), variant });
        }
        self.validate_kings(spec)?;
        self.validate_supply(spec)?;
        if spec.drops == Drops::AsInShogi { self.validate_placement(spec) } else { Ok(()) }
    }

    fn foreign_kind(&self, spec: &Spec) -> Option<PieceKind> {
        let held = self.hands.0.into_iter().flat_map(Hand::iter).map(|(kind, _)| kind);
        self.pieces().map(|(_, piece)| piece.kind()).chain(held).find(|&kind| !spec.has(kind))
    }

    fn validate_kings(&self, spec: &Spec) -> Result<(), SetupError> {
        let king = spec.piece_name(PieceKind::King);
        let kings = |color| {
            self.pieces().filter(|&(_, piece)| piece == Piece::new(color, PieceKind::King)).count()
        };
        for color in Color::ALL {
            // The attacker in a mating problem needs no king.
            let may_lack_king = !spec.has_try() && kings(!color) > 0;
            match kings(color) {
                0 if !may_lack_king => return Err(SetupError::MissingKing { color, king }),
                0 | 1 => {}
                _ => return Err(SetupError::SeveralKings { color, king }),
            }
        }
        Ok(())
    }

    fn validate_supply(&self, spec: &Spec) -> Result<(), SetupError> {
        for kind in PieceKind::IN_HAND {
            let on_board = self.pieces().filter(|(_, piece)| piece.kind().base() == kind).count();
            let held: usize = self.hands.0.iter().map(|hand| usize::from(hand.count(kind))).sum();
            let (found, limit) = (on_board + held, spec.supply[kind as usize]);
            if found > limit.into() {
                return Err(SetupError::TooManyPieces {
                    piece: spec.piece_name(kind),
                    found,
                    limit,
                });
            }
        }
        Ok(())
    }

    fn validate_placement(&self, spec: &Spec) -> Result<(), SetupError> {
        let mut pawn_files = ByColor([0_u16; 2]);
        for (square, piece) in self.pieces() {
            let (color, name) = (piece.color(), spec.piece_name(piece.kind()));
            let coord = self.geometry.coord(square);
            if spec.is_dead_end(piece, square) {
                return Err(SetupError::DeadPiece { piece: name, square: coord });
            }
            if piece.kind() == PieceKind::Pawn {
                if pawn_files[color] & 1 << coord.file != 0 {
                    return Err(SetupError::DoubledPawns {
                        color,
                        pawn: name,
                        file: coord.file + 1,
                    });
                }
                pawn_files[color] |= 1 << coord.file;
            }
        }
        Ok(())
    }
}
