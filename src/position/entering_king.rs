//! How a shogi game ends when a king has walked into the opponent's camp.

use super::{Board, Threats};
use crate::types::{Color, Coord, Move, PieceKind, Square};
use crate::variant::{Ruleset, Squares, Wdl, slots};

/// What each colour needs under the 27-point rule.
const POINTS_27: [u8; 2] = [28, 27];
/// The pieces that a declarer needs in the zone, beside the king.
const PIECES_NEEDED: u32 = 10;
const POINTS_OF_A_SET: u8 = 54;

/// A tournament's rule for an entering king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EnteringKing {
    Ignored,
    /// A declaration needs `points`, by the declarer's colour.
    Declaration {
        points: [u8; 2],
        /// Whether the second player is credited with the pieces that were given as a handicap.
        counts_handicap: bool,
    },
    /// lishogi's: the referee makes the 27-point declaration, in any game with shogi's set.
    Impasse {
        counts_handicap: bool,
    },
    /// Cute Chess's: the 27-point rule, with all of the mover's pieces, if both kings stand in the
    /// zone where the mover promotes.
    KingsInZone27,
    /// Cute Chess's in Judkins shogi: such a position ends the game, and a player with fewer than
    /// 12 points loses.
    KingsInZone12,
    /// A king wins by stepping safely on the square where the other king began.
    Try,
}

impl EnteringKing {
    pub const POINTS_27: Self = Self::Declaration { points: POINTS_27, counts_handicap: false };

    /// The rules under the names that shogi GUIs know, the usual one first.
    pub const NAMED: [(&str, Self); 6] = [
        ("CSARule27", Self::POINTS_27),
        ("NoEnteringKing", Self::Ignored),
        ("CSARule27H", Self::Declaration { points: POINTS_27, counts_handicap: true }),
        // Under the 24-point rule a win leaves the opponent 23 of the 54.
        ("CSARule24", Self::Declaration { points: [31, 31], counts_handicap: false }),
        ("CSARule24H", Self::Declaration { points: [31, 31], counts_handicap: true }),
        ("TryRule", Self::Try),
    ];

    /// A small number that tells the rule from the others.
    pub fn number(self) -> usize {
        match self {
            Self::Impasse { counts_handicap } => Self::NAMED.len() + usize::from(counts_handicap),
            Self::KingsInZone27 => Self::NAMED.len() + 2,
            Self::KingsInZone12 => Self::NAMED.len() + 3,
            _ => Self::NAMED.iter().position(|&(_, rule)| rule == self).unwrap_or_default(),
        }
    }
}

impl Default for EnteringKing {
    fn default() -> Self {
        Self::POINTS_27
    }
}

impl<R: Ruleset> Board<R> {
    /// Whether `rule` can end the game here. It is the quick test before the others.
    #[inline(always)]
    pub fn may_end_by_entering(&self, rule: EnteringKing) -> bool {
        use EnteringKing::{Impasse, KingsInZone12, KingsInZone27};
        // Of the compiled games only shogi has an impasse, so the test folds away in the others.
        let is_referees = matches!(rule, Impasse { .. } | KingsInZone27 | KingsInZone12);
        let applies = self.rules().declaration || R::COMPILED.is_none() && is_referees;
        applies && self.has_entered(self.turn())
    }

    /// Whether the mover may claim a win.
    #[inline(never)]
    pub fn can_declare(&self, rule: EnteringKing) -> bool {
        let us = self.turn();
        let (points, counts_handicap) = match rule {
            EnteringKing::Declaration { points, counts_handicap } if self.rules().declaration => {
                (points, counts_handicap)
            }
            EnteringKing::Impasse { counts_handicap } => (POINTS_27, counts_handicap),
            _ => return false,
        };
        if !self.has_entered(us) {
            return false;
        }
        let handicap = if counts_handicap && us == Color::Second {
            POINTS_OF_A_SET - self.points(us, self.side(us)) - self.points(!us, self.side(!us))
        } else {
            0
        };
        self.entered(us).len() > PIECES_NEEDED
            && self.points(us, self.entered(us)) + handicap >= points[us as usize]
            && !self.in_check()
    }

    /// The mover's result, if a referee who follows `rule` ends the game here unasked.
    #[inline(never)]
    pub fn impasse(&self, rule: EnteringKing) -> Option<Wdl> {
        let us = self.turn();
        let is_at_home = || self.king_set(!us).intersects(self.tables().zone[us]);
        let is_counted = || self.has_entered(us) && is_at_home() && !self.in_check();
        let points = |color| self.points(color, self.side(color));
        match rule {
            EnteringKing::Impasse { .. } => self.can_declare(rule).then_some(Wdl::Win),
            EnteringKing::KingsInZone27 if is_counted() => {
                let has_pieces = self.entered(us).len() > PIECES_NEEDED;
                (has_pieces && points(us) >= POINTS_27[us as usize]).then_some(Wdl::Win)
            }
            // A set has 28 points, so with over 16 the mover leaves the opponent under 12.
            EnteringKing::KingsInZone12 if is_counted() => Some(match points(us) {
                ..12 => Wdl::Loss,
                12..=16 => Wdl::Draw,
                17.. => Wdl::Win,
            }),
            _ => None,
        }
    }

    /// The king's move that wins under [`EnteringKing::Try`].
    #[inline(never)]
    pub fn try_move(&self, rule: EnteringKing, threats: &Threats<R>) -> Option<Move> {
        let mv = Move::step(self.king(self.turn())?, self.try_square(self.turn(), rule)?, false);
        self.allows(mv, threats).then_some(mv)
    }

    /// Whether the last move has won under [`EnteringKing::Try`].
    pub fn has_lost_by_try(&self, rule: EnteringKing) -> bool {
        let them = !self.turn();
        self.try_square(them, rule).is_some_and(|square| self.king(them) == Some(square))
    }

    fn try_square(&self, color: Color, rule: EnteringKing) -> Option<Square> {
        let geometry = self.rules().geometry;
        let rank = if color == Color::First { 0 } else { geometry.ranks - 1 };
        let applies = self.rules().declaration && rule == EnteringKing::Try;
        geometry.square(Coord { file: geometry.files / 2, rank }).filter(|_| applies)
    }

    #[inline(always)]
    fn has_entered(&self, color: Color) -> bool {
        self.king_set(color).intersects(self.tables().zone[color])
    }

    fn entered(&self, color: Color) -> Squares<R> {
        self.side(color) & self.tables().zone[color]
    }

    /// The points of the pieces on `squares` and in the hand of `color`.
    fn points(&self, color: Color, squares: Squares<R>) -> u8 {
        let worth = |kind: PieceKind| match kind.base() {
            slots::BISHOP | slots::ROOK => 5,
            PieceKind::KING => 0,
            _ => 1,
        };
        let on_board = self.pieces_on(squares).map(|(_, piece)| worth(piece.kind()));
        on_board.chain(self.hand(color).iter().map(|(kind, count)| worth(kind) * count)).sum()
    }
}
