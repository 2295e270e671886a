//! A board of whichever game, and the ways to get at it.

use super::{Board, EnteringKing, IllegalMove, Outcome, Setup, SetupError};
use crate::machine::has_common_instructions;
use crate::types::{ByColor, Color, Hand, Move, MoveList, Piece, Score, Square};
use crate::variant::{
    Dobutsu, GoroGoro, GoroGoroPlus, Names, NarrowShape, Prepared, Rules, Ruleset, Shogi,
    TwelveJanggi, Universal, UniversalShape, Variant, WideShape,
};

/// A [`Board`] of whichever game. Hot loops unwrap it once, with [`with_board`].
#[derive(Clone, Copy, Debug)]
pub struct Position {
    variant: Variant,
    board: AnyBoard,
}

/// The fastest kind of board that holds a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a position is copied, so no board can be boxed")]
pub enum AnyBoard {
    Dobutsu(Board<Dobutsu>),
    TwelveJanggi(Board<TwelveJanggi>),
    GoroGoro(Board<GoroGoro>),
    GoroGoroPlus(Board<GoroGoroPlus>),
    Shogi(Board<Shogi>),
    Narrow(Board<NarrowShape>),
    Wide(Board<WideShape>),
    Universal(Board<UniversalShape>),
}

/// Evaluates `$body`, compiled once for each [`Ruleset`](crate::variant::Ruleset), with the board
/// of a `&Position`.
macro_rules! with_board {
    ($position:expr, |$board:ident| $body:expr) => {{
        use $crate::position::{AnyBoard, Position};
        let position: &Position = $position;
        match position.board() {
            AnyBoard::Dobutsu($board) => $body,
            AnyBoard::TwelveJanggi($board) => $body,
            AnyBoard::GoroGoro($board) => $body,
            AnyBoard::GoroGoroPlus($board) => $body,
            AnyBoard::Shogi($board) => $body,
            AnyBoard::Narrow(stored) => {
                let prepared = $crate::variant::Prepared::of(position.variant());
                let $board = &stored.with_ruleset(prepared.narrow());
                $body
            }
            AnyBoard::Wide(stored) => {
                let prepared = $crate::variant::Prepared::of(position.variant());
                let $board = &stored.with_ruleset(prepared.wide());
                $body
            }
            AnyBoard::Universal(stored) => {
                let prepared = $crate::variant::Prepared::of(position.variant());
                let $board = &stored.with_ruleset(prepared.universal());
                $body
            }
        }
    }};
}
pub(crate) use with_board;

/// As [`with_board`], for a `$body` with [`hot`](crate::variant::Ruleset::hot) code. Where the
/// processor lacks what that needs, it gets the universal board.
macro_rules! with_hot_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position {
            position if position.is_supported() => {
                $crate::position::with_board!(position, |$board| $body)
            }
            position => position.with_universal_board(|$board| $body),
        }
    };
}
pub(crate) use with_hot_board;

/// As [`with_board`], for the work around a table. Only the 3x4 games are worth a copy of their own.
macro_rules! with_table_board {
    ($position:expr, |$board:ident| $body:expr) => {
        match $position.board() {
            $crate::position::AnyBoard::Dobutsu($board) => $body,
            $crate::position::AnyBoard::TwelveJanggi($board) => $body,
            _ => $position.with_universal_board(|$board| $body),
        }
    };
}
pub(crate) use with_table_board;

/// As [`with_board`], for what needs no rules.
macro_rules! with_stored_board {
    ($any:expr, |$board:ident| $body:expr) => {
        match $any {
            AnyBoard::Dobutsu($board) => $body,
            AnyBoard::TwelveJanggi($board) => $body,
            AnyBoard::GoroGoro($board) => $body,
            AnyBoard::GoroGoroPlus($board) => $body,
            AnyBoard::Shogi($board) => $body,
            AnyBoard::Narrow($board) => $body,
            AnyBoard::Wide($board) => $body,
            AnyBoard::Universal($board) => $body,
        }
    };
}

impl Position {
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        let variant = setup.variant;
        let board = match variant.played_as() {
            Variant::Dobutsu => AnyBoard::Dobutsu(Board::new(Dobutsu, setup)?),
            Variant::TwelveJanggi => AnyBoard::TwelveJanggi(Board::new(TwelveJanggi, setup)?),
            Variant::GoroGoro => AnyBoard::GoroGoro(Board::new(GoroGoro, setup)?),
            Variant::GoroGoroPlus => AnyBoard::GoroGoroPlus(Board::new(GoroGoroPlus, setup)?),
            Variant::Shogi => AnyBoard::Shogi(Board::new(Shogi, setup)?),
            _ if Prepared::of(variant).needs_universal() => {
                AnyBoard::Universal(Board::new(Prepared::of(variant).universal(), setup)?.stored())
            }
            _ if setup.geometry().area() <= NarrowShape::SQUARES => {
                AnyBoard::Narrow(Board::new(Prepared::of(variant).narrow(), setup)?.stored())
            }
            _ => AnyBoard::Wide(Board::new(Prepared::of(variant).wide(), setup)?.stored()),
        };
        Ok(Self { variant, board })
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    pub fn rules(&self) -> &'static Rules {
        self.variant.rules()
    }

    pub fn names(&self) -> &'static Names {
        self.variant.names()
    }

    pub fn board(&self) -> &AnyBoard {
        &self.board
    }

    /// See [`Ruleset::is_supported`].
    pub fn is_supported(&self) -> bool {
        fn is_supported<R: Ruleset>(_: &Board<R>) -> bool {
            R::is_supported()
        }
        with_board!(self, |board| is_supported(board))
    }

    /// Calls `work` with the position on the board that holds any game. It is slower than
    /// [`with_board`], and compiled only once.
    pub fn with_universal_board<T>(&self, work: impl FnOnce(&Board<Universal>) -> T) -> T {
        let prepared = Prepared::of(self.variant.played_as());
        work(&with_stored_board!(&self.board, |board| board.rebuilt(prepared.universal())))
    }

    /// The position as it would be written down, at move 1.
    pub fn setup(&self) -> Setup {
        Setup {
            variant: self.variant,
            cells: self.rules().geometry.squares().map(|square| self.piece_at(square)).collect(),
            hands: ByColor(Color::ALL.map(|color| self.hand(color))),
            turn: self.turn(),
            move_number: 1,
            checks_left: with_board!(self, |board| board.checks_left()),
            quiet_plies: self.quiet_plies(),
        }
    }

    /// The position after `mv`, which must be playable.
    pub fn after(mut self, mv: Move) -> Self {
        let prepared = || Prepared::of(self.variant);
        match &mut self.board {
            AnyBoard::Dobutsu(board) => board.play(mv),
            AnyBoard::TwelveJanggi(board) => board.play(mv),
            AnyBoard::GoroGoro(board) => board.play(mv),
            AnyBoard::GoroGoroPlus(board) => board.play(mv),
            AnyBoard::Shogi(board) => board.play(mv),
            AnyBoard::Narrow(it) => *it = it.with_ruleset(prepared().narrow()).after(mv).stored(),
            AnyBoard::Wide(it) => *it = it.with_ruleset(prepared().wide()).after(mv).stored(),
            AnyBoard::Universal(it) => {
                *it = it.with_ruleset(prepared().universal()).after(mv).stored();
            }
        }
        self
    }

    pub fn turn(&self) -> Color {
        with_stored_board!(&self.board, |board| board.turn())
    }

    pub fn key(&self) -> u64 {
        with_stored_board!(&self.board, |board| board.key())
    }

    pub fn hand(&self, color: Color) -> Hand {
        with_stored_board!(&self.board, |board| board.hand(color))
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        with_stored_board!(&self.board, |board| board.piece_at(square))
    }

    pub fn mover(&self, mv: Move) -> Piece {
        with_stored_board!(&self.board, |board| board.mover(mv))
    }

    fn quiet_plies(&self) -> u16 {
        with_stored_board!(&self.board, |board| board.quiet_plies())
    }

    pub fn reset_quiet_plies(&mut self) {
        with_stored_board!(&mut self.board, |board| board.reset_quiet_plies());
    }

    pub fn quiet_plies_left(&self) -> Option<u16> {
        with_board!(self, |board| board.quiet_plies_left())
    }

    pub fn lacks_progress(&self) -> bool {
        with_board!(self, |board| board.lacks_progress())
    }

    pub fn in_check(&self) -> bool {
        with_board!(self, |board| board.in_check())
    }

    pub fn can_capture_king(&self) -> bool {
        with_board!(self, |board| board.can_capture_king())
    }

    pub fn legal_moves(&self) -> MoveList {
        with_board!(self, |board| board.legal_moves())
    }

    pub fn playable_moves(&self) -> MoveList {
        with_board!(self, |board| board.playable_moves())
    }

    /// Accepts any of the playable moves, and says what is wrong with any other.
    pub fn check_move(&self, mv: Move) -> Result<(), IllegalMove> {
        let is_on_board = |square: Square| square.index() < self.rules().geometry.area();
        if !mv.origin().is_none_or(is_on_board) || !is_on_board(mv.to()) {
            Err(IllegalMove::OffBoard)
        } else if with_board!(self, |board| board.is_playable(mv)) {
            Ok(())
        } else {
            Err(self.with_universal_board(|board| board.fault_of(mv, self.names())))
        }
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
        // Every search asks, so the board is rebuilt only under the rule that needs it.
        let find = |board: &Board<Universal>| board.try_move(rule, &board.threats());
        (rule == EnteringKing::Try).then(|| self.with_universal_board(find))?
    }

    pub fn perft(&self, depth: u32, stop: &dyn Fn() -> bool) -> Option<u64> {
        if has_common_instructions() {
            with_board!(self, |board| board.perft(depth, stop))
        } else {
            self.with_universal_board(|board| board.perft(depth, stop))
        }
    }
}

/// A game and its twin have the same positions.
impl PartialEq for Position {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board && self.variant.played_as() == other.variant.played_as()
    }
}

impl Eq for Position {}

#[cfg(test)]
impl From<Board<Dobutsu>> for Position {
    fn from(board: Board<Dobutsu>) -> Self {
        Self { variant: Variant::Dobutsu, board: AnyBoard::Dobutsu(board) }
    }
}
