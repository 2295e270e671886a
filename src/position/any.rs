use super::{Board, EnteringKing, IllegalMove, Outcome, Setup, SetupError};
use crate::types::{ByColor, Color, Hand, Move, MoveList, Piece, Score, Square};
use crate::variant::{
    AnyRuntime, Dobutsu, GoroGoro, GoroGoroPlus, Narrow, Rules, Ruleset, Shogi, TwelveJanggi,
    Variant, Wide,
};

/// A [`Board`] of whichever game. Hot loops unwrap it once, with [`with_board`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Position {
    Dobutsu(Board<Dobutsu>),
    TwelveJanggi(Board<TwelveJanggi>),
    GoroGoro(Board<GoroGoro>),
    GoroGoroPlus(Board<GoroGoroPlus>),
    Shogi(Board<Shogi>),
    Narrow(Board<Narrow>),
    Wide(Board<Wide>),
}

/// Evaluates `$body`, compiled once for each [`Ruleset`], with the board inside a [`Position`].
macro_rules! with_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position {
            $crate::position::Position::Dobutsu($board) => $body,
            $crate::position::Position::TwelveJanggi($board) => $body,
            $crate::position::Position::GoroGoro($board) => $body,
            $crate::position::Position::GoroGoroPlus($board) => $body,
            $crate::position::Position::Shogi($board) => $body,
            $crate::position::Position::Narrow($board) => $body,
            $crate::position::Position::Wide($board) => $body,
        }
    };
}
pub(crate) use with_board;

/// As [`with_board`], for a position that is known to have a table.
macro_rules! with_solved_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position {
            $crate::position::Position::Dobutsu($board) => $body,
            $crate::position::Position::TwelveJanggi($board) => $body,
            _ => unreachable!("only a solved game has a table"),
        }
    };
}
pub(crate) use with_solved_board;

impl Position {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        match setup.variant.played_as() {
            Variant::Dobutsu => Board::new(Dobutsu, setup).map(Self::Dobutsu),
            Variant::TwelveJanggi => Board::new(TwelveJanggi, setup).map(Self::TwelveJanggi),
            Variant::GoroGoro => Board::new(GoroGoro, setup).map(Self::GoroGoro),
            Variant::GoroGoroPlus => Board::new(GoroGoroPlus, setup).map(Self::GoroGoroPlus),
            Variant::Shogi => Board::new(Shogi, setup).map(Self::Shogi),
            Variant::Defined(defined) => match defined.runtime() {
                AnyRuntime::Narrow(ruleset) => Board::new(ruleset, setup).map(Self::Narrow),
                AnyRuntime::Wide(ruleset) => Board::new(ruleset, setup).map(Self::Wide),
            },
        }
    }

    /// The game whose moves it follows: see [`Variant::played_as`].
    pub fn variant(&self) -> Variant {
        with_board!(self, |board| board.ruleset().variant())
    }

    pub fn rules(&self) -> &'static Rules {
        self.variant().rules()
    }

    /// The position as it would be written down, at move 1.
    pub fn setup(&self) -> Setup {
        Setup {
            variant: self.variant(),
            cells: self.rules().geometry.squares().map(|square| self.piece_at(square)).collect(),
            hands: ByColor(Color::ALL.map(|color| self.hand(color))),
            turn: self.turn(),
            move_number: 1,
            checks_left: with_board!(self, |board| board.checks_left()),
            quiet_plies: with_board!(self, |board| board.quiet_plies()),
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
        with_board!(self, |board| board.hand(color))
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

    pub fn can_capture_king(&self) -> bool {
        with_board!(self, |board| board.can_capture_king())
    }

    pub fn quiet_plies_left(&self) -> Option<u16> {
        with_board!(self, |board| board.quiet_plies_left())
    }

    pub fn reset_quiet_plies(&mut self) {
        with_board!(self, |board| board.reset_quiet_plies());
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

    pub fn perft(&self, depth: u32, stop: &dyn Fn() -> bool) -> Option<u64> {
        with_board!(self, |board| board.perft(depth, stop))
    }
}
