//! The terms that depend on one piece: on its square, in the hand, or near a king.

use super::mobility::steps_from;
use super::{Mobility, Term, UNIT};
use crate::types::{Piece, PieceKind, Region, Square};
use crate::variant::Rules;

/// From this many steps on, a king's nearness does not count.
pub const FAR: usize = 5;

/// A piece with fewer moves than this counts as a pawn does.
const WEAK: f32 = 2.5;

/// Numbers of terms, each with its amount.
type Terms = Vec<(usize, i32)>;

pub struct Statics {
    rules: &'static Rules,
    mobility: [Mobility; PieceKind::COUNT],
}

impl Statics {
    pub fn new(rules: &'static Rules) -> Self {
        let of = |index| Mobility::of(rules.geometry, rules.moves(PieceKind::from_index(index)));
        Self { rules, mobility: std::array::from_fn(of) }
    }

    pub fn placed(&self, piece: Piece, square: Square) -> Terms {
        let (rules, kind, geometry) = (self.rules, piece.kind(), self.rules.geometry);
        let advance = 1.0
            - f32::from(geometry.ranks_ahead(piece.color(), square))
                / f32::from(geometry.ranks - 1);
        if kind == PieceKind::KING {
            return self.king(piece, square, advance);
        }
        let (own, other) =
            (self.mobility[kind.index()], self.mobility[piece.turned_if(true).kind().index()]);
        let steps = steps_from(geometry, rules.moves(kind), piece.color(), square);
        let to_zone = self.steps_to(rules.promotion.zone[piece.color()], square);
        let gain = self.promotion_gain(kind);
        let lasts = !rules.promotion.is_reversible;
        amounts(&[
            (Term::Piece, 1.0),
            (Term::Mobility, own.total),
            (Term::MobilitySquared, own.total * own.total / 8.0),
            (Term::SlideMobility, own.slides()),
            (Term::JumpMobility, own.jumps),
            (Term::NeverRetreats, (!own.retreats && lasts).into()),
            (Term::Promoted, (kind.is_promoted() && lasts).into()),
            (
                Term::BaseMobility,
                if kind.is_promoted() && lasts { other.total - own.total } else { 0.0 },
            ),
            (Term::PromotionGain, gain),
            (Term::NearPromotion, gain / f32::from(1 + to_zone)),
            (
                Term::OtherFace,
                if rules.turns(kind) && !lasts { other.total - own.total } else { 0.0 },
            ),
            (Term::LocalMobility, steps - own.steps),
            (Term::Stuck, (steps == 0.0).into()),
            (
                if own.total < WEAK {
                    Term::AdvanceOfWeakPiece
                } else {
                    Term::AdvanceOfStrongPiece
                },
                advance,
            ),
        ])
    }

    /// For `count` of the unpromoted `kind`.
    pub fn held(&self, kind: PieceKind, count: usize) -> Terms {
        let (own, promoted) = (self.mobility[kind.index()], self.mobility[kind.promoted().index()]);
        let count = if self.rules.has_drops() { count as f32 } else { 0.0 };
        let (spare, has_choice) = ((count - 1.0).max(0.0), self.rules.drops(kind.promoted()));
        let (best, other) = if has_choice && promoted.total > own.total {
            (promoted, own)
        } else {
            (own, promoted)
        };
        amounts(&[
            (Term::Held, count),
            (Term::HeldMobility, count * best.total),
            (Term::HeldMobilitySquared, count * best.total * best.total / 8.0),
            (Term::HeldSlideMobility, count * best.slides()),
            (Term::HeldJumpMobility, count * best.jumps),
            (Term::HeldPromotionGain, count * self.promotion_gain(kind)),
            (
                Term::HeldOtherFace,
                if has_choice { count * (other.total - best.total) } else { 0.0 },
            ),
            (Term::Spare, spare),
            (Term::SpareMobility, spare * best.total),
        ])
    }

    /// For a piece `distance` steps from its own king, or from the other.
    pub fn near(&self, kind: PieceKind, is_own: bool, distance: usize) -> Terms {
        let mobility = self.mobility[kind.index()];
        let sort = if mobility.slides() > 0.0 { 2 } else { usize::from(mobility.total >= WEAK) };
        let counts = kind != PieceKind::KING && (1..FAR).contains(&distance);
        let term = || {
            Term::NearKing as usize + (2 * sort + usize::from(!is_own)) * (FAR - 1) + distance - 1
        };
        Vec::from_iter(counts.then(|| (term(), UNIT)))
    }

    fn king(&self, king: Piece, square: Square, advance: f32) -> Terms {
        let geometry = self.rules.geometry;
        let file = geometry.coord(square).file;
        let mut terms = amounts(&[
            (Term::KingAdvance, advance),
            (Term::KingOffHomeRank, (advance > 0.0).into()),
            (
                Term::KingCentrality,
                2.0 * f32::from(file.min(geometry.files - 1 - file)) / f32::from(geometry.files),
            ),
        ]);
        let to_try =
            self.rules.try_rule.map(|rule| self.steps_to(rule.region[king.color()], square));
        if let Some(steps @ 1..=3) = to_try {
            terms.push((Term::KingNearTry as usize + usize::from(steps) - 1, UNIT));
        }
        terms
    }

    fn promotion_gain(&self, kind: PieceKind) -> f32 {
        let promotes = self.rules.turns(kind) && !self.rules.promotion.is_reversible;
        let [own, promoted] = [kind, kind.promoted()].map(|it| self.mobility[it.index()].total);
        if promotes { (promoted - own).max(0.0) } else { 0.0 }
    }

    fn steps_to(&self, region: Region, from: Square) -> u8 {
        let geometry = self.rules.geometry;
        let squares = geometry.squares().filter(|&square| region.contains(square));
        squares.map(|to| geometry.distance(from, to)).min().unwrap_or(geometry.ranks)
    }
}

fn amounts(terms: &[(Term, f32)]) -> Terms {
    terms
        .iter()
        .map(|&(term, amount)| (term as usize, (amount * UNIT as f32).round() as i32))
        .collect()
}
