//! The threat features, which say who attacks what. A network could work them out from the pieces,
//! but only from far more games than we can play. They change all over with each move, so they are
//! not kept up to date but found afresh.

use super::FeatureSet;
use super::layout::{
    BESIDE_KING, CONTROL_COUNT_GROUPS, COUNTS, HOLES, Layout, MOBILITY, PRESSURE, ROOM, THREATENED,
};
use super::view::{FeatureMap, View};
use crate::position::Board;
use crate::position::reach::{Cover, Reach, window};
use crate::types::{ByColor, Color, Piece, PieceKind, Square};
use crate::variant::slots::{BISHOP, GOLD, KNIGHT, LANCE, PAWN, ROOK, SILVER};
use crate::variant::{Ruleset, Squares};

pub struct ThreatFeatures<R: Ruleset>(ByColor<Reach<R>>);

impl<R: Ruleset> ThreatFeatures<R> {
    #[inline(always)]
    pub fn of(map: &FeatureMap, board: &Board<R>) -> Self {
        let has_only_rooks = map.features::<R>() == FeatureSet::Shogi;
        let first = Reach::of(board, Color::First, has_only_rooks);
        Self(ByColor([first, Reach::of(board, Color::Second, has_only_rooks)]))
    }

    /// Gives `add` the inputs that are on in `view`.
    #[inline(always)]
    pub fn inputs(&self, board: &Board<R>, view: View, mut add: impl FnMut(usize)) {
        let Layout { threats, control, .. } = *view.layout::<R>();
        self.attacks(
            board,
            view,
            #[inline(always)]
            |input| add(threats + input),
        );
        self.control(
            board,
            view,
            #[inline(always)]
            |input| add(control + input),
        );
    }

    #[inline(always)]
    fn attacks(&self, board: &Board<R>, view: View, mut add: impl FnMut(usize)) {
        let (us, them, layout) = (view.color, !view.color, view.layout::<R>());
        let (own, ring) = (board.side(us), board.king_ring(us));
        let (guards, attackers) =
            (self.0[us].cover, self.0[them].cover.with(board.king_ring(them)));
        let (defenders, is_shogi) = (guards.with(ring), view.features::<R>() == FeatureSet::Shogi);

        // Another game's king may leap, or not reach all its neighbours.
        let beside = if is_shogi { ring } else { board.tables().neighbours(view.king) };
        if let Some(first) = beside.first() {
            let owners = Cover { once: board.occupied(), twice: board.side(them) };
            let covers = [owners.window(first), attackers.window(first), guards.window(first)];
            for offset in window(beside, first) {
                let bearing = view.direction::<R>(Square::new(first.index() + offset.index()));
                add(BESIDE_KING + covers.iter().fold(bearing, |sum, it| 3 * sum + it.count(offset)));
            }
        }

        for (square, piece) in board.pieces_on(own & attackers.once) {
            let attack =
                2 * layout.class(piece.kind()) + usize::from(attackers.twice.contains(square));
            add(Layout::ATTACKED + 3 * attack + defenders.count(square));
        }

        let safe = board.vacant() & !guards.once & (attackers.once | !ring);
        if is_shogi {
            for kind in [LANCE, KNIGHT, SILVER, GOLD, BISHOP, ROOK] {
                if board.rules().has(kind)
                    && board.held(them, kind) > 0
                    && checking_squares(board, view, kind).intersects(safe)
                {
                    add(layout.safe_check() + layout.class(kind));
                }
            }
        } else {
            for base in board.kinds_held(them) {
                for kind in [base, base.promoted()] {
                    let open = safe & board.tables().droppable(Piece::new(them, kind));
                    if board.rules().drops(kind)
                        && checking_squares(board, view, kind).intersects(open)
                    {
                        add(layout.safe_check() + layout.class(kind));
                    }
                }
            }
        }

        let count =
            |squares: Squares<R>| layout.counts() + (squares.len() as usize).min(COUNTS - 1);
        let camp = board.tables().zone[them];
        // Another game's zone may be the whole board.
        add(ROOM + count(guards.once & !camp.only_if(is_shogi) & !own));
        add(PRESSURE + count(board.around(ring) & attackers.once));
        add(HOLES + count(camp & board.vacant() & !defenders.once));
        if layout.has_mobility {
            add(MOBILITY + count(self.0[us].diagonal & !own));
            add(MOBILITY + COUNTS + count(self.0[us].orthogonal & !own));
        }
    }

    /// Who would win each square, and which of the viewer's pieces must give way.
    #[inline(always)]
    fn control(&self, board: &Board<R>, view: View, mut add: impl FnMut(usize)) {
        let (us, them) = (view.color, !view.color);
        let (ours, theirs, own, ring) =
            (&self.0[us], &self.0[them], board.side(us), board.king_ring(us));
        let (guards, attackers) = (ours.cover, theirs.cover.with(board.king_ring(them)));
        let (defenders, men) = (guards.with(ring), own & !board.king_set(us));
        let (camp, safe) = (board.tables().zone[them], !own & !attackers.once);
        let breaches = camp & !board.side(them) & attackers.exceeds(defenders);
        let sets: [_; CONTROL_COUNT_GROUPS] = [
            ring & safe,
            ring & attackers.once & !guards.once,
            breaches,
            breaches & (theirs.diagonal | theirs.orthogonal),
            guards.exceeds(attackers) & !camp.only_if(view.features::<R>() == FeatureSet::Shogi),
            guards.once & board.tables().zone[us],
            men & !defenders.once,
            ours.diagonal & safe,
            ours.orthogonal & safe,
        ];
        for (group, squares) in sets.into_iter().enumerate() {
            add(group * COUNTS + (squares.len() as usize).min(COUNTS - 1));
        }
        for (_, piece) in board.pieces_on(men & (theirs.pawns | theirs.steps & board.sliders())) {
            if piece.kind() != PAWN {
                add(THREATENED + view.layout::<R>().class(piece.kind()));
            }
        }
    }
}

/// Where the opponent's piece of `kind` would attack the viewer's king.
#[inline(always)]
fn checking_squares<R: Ruleset>(board: &Board<R>, view: View, kind: PieceKind) -> Squares<R> {
    board.attack_origins(Piece::new(!view.color, kind), view.king, board.occupied())
}
