use super::Movement;
use crate::types::{Color, Geometry, Piece, PieceKind, Square};

/// How a game is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// There is no check rule: capture the lion, or bring yours to the far rank.
    CaptureOrTry {
        /// Whether the opponent still makes a move after a safe try.
        try_lasts_a_turn: bool,
    },
    /// Shogi's rules of check, mate and perpetual check.
    Checkmate,
}

/// Which empty squares take a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Drops {
    Anywhere,
    NotOnFarRank,
    /// No piece that could never move, no doubled pawn, no mate by a pawn.
    AsInShogi,
}

/// Everything that sets one game apart from the others.
#[derive(Debug)]
pub struct Spec {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub geometry: Geometry,
    /// The start position as SFEN.
    pub start: &'static str,
    /// How many pieces there are of each unpromoted kind, in the order of [`PieceKind`].
    pub supply: [u8; 8],
    /// Without long range, bishop and rook go one step and do not promote.
    pub long_range: bool,
    pub animal_names: bool,
    pub zone_ranks: u8,
    pub drops: Drops,
    pub goal: Goal,
    /// The occurrence of a position that ends the game.
    pub repetitions: u8,
    /// Whether an entering king may declare a win.
    pub declaration: bool,
}

impl Spec {
    /// Whether this is one of the 3x4 games, which are won by capture or try.
    #[inline]
    pub const fn has_try(&self) -> bool {
        matches!(self.goal, Goal::CaptureOrTry { .. })
    }

    #[inline]
    pub const fn has_sliders(&self) -> bool {
        self.has(PieceKind::Lance) || self.long_range && self.has(PieceKind::Rook)
    }

    /// Whether a piece of this kind can ever be on the board.
    #[inline]
    pub const fn has(&self, kind: PieceKind) -> bool {
        self.supply[kind.base() as usize] > 0 && (!kind.is_promoted() || self.promotes(kind.base()))
    }

    #[inline]
    pub const fn promotes(&self, kind: PieceKind) -> bool {
        match kind {
            PieceKind::Bishop | PieceKind::Rook => self.long_range,
            _ => kind.promoted().is_some(),
        }
    }

    pub const fn movement(&self, kind: PieceKind) -> Movement {
        let movement = Movement::of(kind);
        if self.long_range { movement } else { movement.shortened() }
    }

    pub const fn in_zone(&self, color: Color, square: Square) -> bool {
        self.geometry.ranks_ahead(color, square) < self.zone_ranks
    }

    /// Whether `piece` could never move again from `square`.
    pub const fn is_dead_end(&self, piece: Piece, square: Square) -> bool {
        let ranks_needed = match piece.kind() {
            PieceKind::Pawn | PieceKind::Lance => 1,
            PieceKind::Knight => 2,
            _ => 0,
        };
        self.geometry.ranks_ahead(piece.color(), square) < ranks_needed
    }

    /// Whether `square` takes a drop of `piece`, whatever else is on the board.
    pub const fn allows_drop(&self, piece: Piece, square: Square) -> bool {
        match self.drops {
            Drops::Anywhere => true,
            Drops::NotOnFarRank => self.geometry.ranks_ahead(piece.color(), square) > 0,
            Drops::AsInShogi => !self.is_dead_end(piece, square),
        }
    }

    /// What the players of this game call a piece.
    pub const fn piece_name(&self, kind: PieceKind) -> &'static str {
        let (animal, classic) = match kind {
            PieceKind::Pawn => ("chick", "pawn"),
            PieceKind::Lance => ("boar", "lance"),
            PieceKind::Knight => ("rabbit", "knight"),
            PieceKind::Silver => ("cat", "silver"),
            PieceKind::Bishop => ("elephant", "bishop"),
            PieceKind::Rook => ("giraffe", "rook"),
            PieceKind::Gold => ("dog", "gold"),
            PieceKind::King => ("lion", "king"),
            PieceKind::ProPawn => ("hen", "promoted pawn"),
            PieceKind::ProLance => ("promoted boar", "promoted lance"),
            PieceKind::ProKnight => ("promoted rabbit", "promoted knight"),
            PieceKind::ProSilver => ("promoted cat", "promoted silver"),
            PieceKind::Horse => ("promoted elephant", "horse"),
            PieceKind::Dragon => ("promoted giraffe", "dragon"),
        };
        if self.animal_names { animal } else { classic }
    }
}
