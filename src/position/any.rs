use std::sync::atomic::AtomicBool;

use super::{Board, EnteringKing, IllegalMove, Outcome, Setup, SetupError};
use crate::types::{ByColor, Color, Hand, Move, MoveList, Piece, Score, Square};
use crate::variant::{Dobutsu, GoroGoro, GoroGoroPlus, Shogi, Spec, TwelveJanggi, Variant};

/// A [`Board`] of whichever game. Hot loops unwrap it once, with [`with_board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Dobutsu(Board<Dobutsu>),
    TwelveJanggi(Board<TwelveJanggi>),
    GoroGoro(Board<GoroGoro>),
    GoroGoroPlus(Board<GoroGoroPlus>),
    Shogi(Board<Shogi>),
}

/// Evaluates `$body`, compiled once for each game, with the board inside a [`Position`].
macro_rules! with_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position {
            $crate::position::Position::Dobutsu($board) => $body,
            $crate::position::Position::TwelveJanggi($board) => $body,
            $crate::position::Position::GoroGoro($board) => $body,
            $crate::position::Position::GoroGoroPlus($board) => $body,
            $crate::position::Position::Shogi($board) => $body,
        }
    };
}
pub(crate) use with_board;

impl Position {
    pub fn new(variant: Variant, setup: &Setup) -> Result<Self, SetupError> {
        match variant {
            Variant::Dobutsu => Board::new(setup).map(Self::Dobutsu),
            Variant::TwelveJanggi => Board::new(setup).map(Self::TwelveJanggi),
            Variant::GoroGoro => Board::new(setup).map(Self::GoroGoro),
            Variant::GoroGoroPlus => Board::new(setup).map(Self::GoroGoroPlus),
            Variant::Shogi => Board::new(setup).map(Self::Shogi),
        }
    }

    pub fn variant(&self) -> Variant {
        match self {
            Self::Dobutsu(_) => Variant::Dobutsu,
            Self::TwelveJanggi(_) => Variant::TwelveJanggi,
            Self::GoroGoro(_) => Variant::GoroGoro,
            Self::GoroGoroPlus(_) => Variant::GoroGoroPlus,
            Self::Shogi(_) => Variant::Shogi,
        }
    }

    pub fn spec(&self) -> &'static Spec {
        self.variant().spec()
    }

    /// The position as it would be written down, at move 1.
    pub fn setup(&self) -> Setup {
        let geometry = self.spec().geometry;
        Setup {
            geometry,
            cells: geometry.squares().map(|square| self.piece_at(square)).collect(),
            hands: ByColor(Color::ALL.map(|color| self.hand(color))),
            turn: self.turn(),
            move_number: 1,
        }
    }

    /// The position after `mv`, which must be playable.
    pub fn after(mut self, mv: Move) -> Self {
        with_board!(&mut self, |board| board.play(mv));
        self
    }

    pub fn turn(&self) -> Color {
        with_board!(self, |board| board.turn())
    }

    pub fn key(&self) -> u64 {
        with_board!(self, |board| board.key())
    }

    pub fn hand(&self, color: Color) -> Hand {
        with_board!(self, |board| *board.hand(color))
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        with_board!(self, |board| board.piece_at(square))
    }

    pub fn mover(&self, mv: Move) -> Piece {
        with_board!(self, |board| board.mover(mv))
    }

    pub fn in_check(&self) -> bool {
        with_board!(self, |board| board.in_check())
    }

    pub fn legal_moves(&self) -> MoveList {
        with_board!(self, |board| board.legal_moves())
    }

    pub fn playable_moves(&self) -> MoveList {
        with_board!(self, |board| board.playable_moves())
    }

    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        with_board!(self, |board| board.check_move(mv))
    }

    pub fn outcome(&self) -> Option<Outcome> {
        with_board!(self, |board| board.outcome())
    }

    pub fn decided_score(&self) -> Option<Score> {
        with_board!(self, |board| board.decided_score())
    }

    /// Under the usual rule.
    pub fn can_declare(&self) -> bool {
        self.can_declare_under(EnteringKing::default())
    }

    pub fn can_declare_under(&self, rule: EnteringKing) -> bool {
        with_board!(self, |board| board.can_declare(rule))
    }

    pub fn try_move(&self, rule: EnteringKing) -> Option<Move> {
        with_board!(self, |board| board.try_move(rule, &board.threats()))
    }

    pub fn perft(&self, depth: u32, stop: &AtomicBool) -> Option<u64> {
        with_board!(self, |board| board.perft(depth, stop))
    }
}
