//! How a shogi game ends when a king has walked into the opponent's camp.

use super::{Board, Threats};
use crate::types::{Color, Coord, Move, PieceKind};
use crate::variant::{Ruleset, slots};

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
    /// A king wins by stepping safely on the square where the other king began.
    Try,
}

impl EnteringKing {
    pub const POINTS_27: Self = Self::Declaration { points: [28, 27], counts_handicap: false };

    /// The rules under the names that shogi GUIs know, the usual one first.
    pub const NAMED: [(&str, Self); 6] = [
        ("CSARule27", Self::POINTS_27),
        ("NoEnteringKing", Self::Ignored),
        ("CSARule27H", Self::Declaration { points: [28, 27], counts_handicap: true }),
        // Under the 24-point rule a win leaves the opponent 23 of the 54.
        ("CSARule24", Self::Declaration { points: [31, 31], counts_handicap: false }),
        ("CSARule24H", Self::Declaration { points: [31, 31], counts_handicap: true }),
        ("TryRule", Self::Try),
    ];

    /// A small number that tells the rule from the others.
    pub fn number(self) -> usize {
        match self {
            Self::Impasse { counts_handicap } => Self::NAMED.len() + usize::from(counts_handicap),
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
    /// Whether the mover wins under `rule`, by a word or by the next move.
    #[inline(always)]
    pub fn wins_by_entering(&self, rule: EnteringKing, threats: &Threats<R>) -> bool {
        let has_entered = self.king_set(self.turn()).intersects(self.tables().zone[self.turn()]);
        let is_impasse = matches!(rule, EnteringKing::Impasse { .. });
        // An impasse needs shogi's board. Saying so lets the test fold away on the smaller ones.
        let applies = self.rules().declaration || is_impasse && self.rules().geometry.files == 9;
        applies && has_entered && (self.can_declare(rule) || self.try_move(rule, threats).is_some())
    }

    /// Whether the mover may claim a win.
    #[inline(never)]
    pub fn can_declare(&self, rule: EnteringKing) -> bool {
        const PIECES_NEEDED: u32 = 10;
        const POINTS_OF_A_SET: u8 = 54;
        let us = self.turn();
        let entered = self.side(us) & self.tables().zone[us];
        let (points, counts_handicap) = match rule {
            EnteringKing::Declaration { points, counts_handicap } if self.rules().declaration => {
                (points, counts_handicap)
            }
            EnteringKing::Impasse { counts_handicap } => ([28, 27], counts_handicap),
            _ => return false,
        };
        if !entered.intersects(self.king_set(us)) {
            return false;
        }
        let worth = |kind: PieceKind| match kind.base() {
            slots::BISHOP | slots::ROOK => 5,
            PieceKind::KING => 0,
            _ => 1,
        };
        let on = |squares| self.pieces_on(squares).map(|(_, it)| worth(it.kind())).sum::<u8>();
        let held = |color| self.hand(color).iter().map(|(kind, n)| worth(kind) * n).sum::<u8>();
        let handicap = if counts_handicap && us == Color::Second {
            POINTS_OF_A_SET - on(self.occupied()) - held(us) - held(!us)
        } else {
            0
        };
        entered.len() > PIECES_NEEDED
            && on(entered) + held(us) + handicap >= points[us as usize]
            && !self.in_check()
    }

    /// The king's move that wins under [`EnteringKing::Try`].
    #[inline(never)]
    pub fn try_move(&self, rule: EnteringKing, threats: &Threats<R>) -> Option<Move> {
        let (us, geometry) = (self.turn(), self.rules().geometry);
        let rank = if us == Color::First { 0 } else { geometry.ranks - 1 };
        let throne = geometry.square(Coord { file: geometry.files / 2, rank })?;
        let mv = Move::step(self.king(us)?, throne, false);
        (self.rules().declaration && rule == EnteringKing::Try && self.allows(mv, threats))
            .then_some(mv)
    }
}
