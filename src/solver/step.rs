//! What a move does to the pieces in the slots, whatever the squares.

use arrayvec::ArrayVec;

use super::lender::Lender;
use crate::tablebase::axis::{MAX_PIECES, State};
use crate::tablebase::reach::{Kinds, only};
use crate::types::{Color, Piece, PieceKind};
use crate::variant::Rules;

/// In place of a destination.
pub const CAPTURED: u8 = u8::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// The piece that moves is none of these: the king, or one of the other axis.
    Elsewhere,
    /// The piece must be of `kinds`, and is turned over if it is of `turning`.
    Move { slot: u8, kinds: Kinds, turning: Kinds },
    /// `slot` counts after the drop, and the set of slots on its `file` before.
    Drop { slot: u8, kinds: Kinds, file: u16 },
    /// No move: the players change seats.
    Rotate,
}

/// A move in terms of slots. The millions of moves between slices share a few thousand steps.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub action: Action,
    /// What it asks of the piece behind the one that moves.
    pub lender: Option<Lender>,
    /// The slot in which the piece of each slot ends up.
    pub destinations: ArrayVec<u8, MAX_PIECES>,
}

impl Step {
    pub fn slots_after(&self) -> usize {
        let survivors = self.destinations.iter().filter(|&&slot| slot != CAPTURED).count();
        survivors + usize::from(matches!(self.action, Action::Drop { .. }))
    }

    /// A drop of several kinds as one for each, and any other step as itself.
    pub fn by_kind(&self) -> Vec<(Step, Option<PieceKind>)> {
        let Action::Drop { slot, kinds, file } = self.action else {
            return vec![(self.clone(), None)];
        };
        let drop =
            |kind| Step { action: Action::Drop { slot, kinds: only(kind), file }, ..self.clone() };
        PieceKind::all()
            .filter(|&kind| kinds & only(kind) != 0)
            .map(|it| (drop(it), Some(it)))
            .collect()
    }

    /// The step as it concerns only the pieces in the set of `slots`, and the dropped one if
    /// `has_drop`. Also gives the set of their slots after it.
    pub fn restricted(&self, slots: u16, has_drop: bool) -> (Step, u16) {
        let own = || (0..).zip(&self.destinations).filter(|(slot, _)| slots >> slot & 1 != 0);
        let mut after =
            own().filter(|&(_, &to)| to != CAPTURED).fold(0, |set, (_, to)| set | 1 << to);
        if let (Action::Drop { slot, .. }, true) = (self.action, has_drop) {
            after |= 1 << slot;
        }
        let within = |set: u16, slot: u8| (set & ((1 << slot) - 1)).count_ones() as u8;
        let action = match self.action {
            Action::Move { slot, kinds, turning } if slots >> slot & 1 != 0 => {
                Action::Move { slot: within(slots, slot), kinds, turning }
            }
            Action::Drop { slot, kinds, file } if has_drop => {
                let file =
                    own().fold(0, |own, (slot, _)| own | (file >> slot & 1) << within(slots, slot));
                Action::Drop { slot: within(after, slot), kinds, file }
            }
            Action::Rotate => Action::Rotate,
            _ => Action::Elsewhere,
        };
        let destinations =
            own().map(|(_, &to)| if to == CAPTURED { to } else { within(after, to) });
        let lender = self.lender.filter(|it| slots >> it.slot & 1 != 0);
        let lender = lender.map(|it| Lender { slot: within(slots, it.slot), ..it });
        (Step { action, lender, destinations: destinations.collect() }, after)
    }

    /// `None` if the pieces do not allow `side` this step. A drop must be of one kind.
    pub fn after(&self, state: &State, side: Color, rules: &Rules) -> Option<State> {
        let lends = |it: Lender| it.may_be(state.board[usize::from(it.slot)], side);
        self.lender.is_none_or(lends).then_some(())?;
        let (mut board, mut hands) = (ArrayVec::<_, MAX_PIECES>::new(), state.hands.clone());
        for (from, (&piece, &to)) in (0..).zip(state.board.iter().zip(&self.destinations)) {
            let is_of = |kinds| kinds & only(piece.kind()) != 0;
            match self.action {
                Action::Move { slot, kinds, turning } if slot == from => {
                    (piece.color() == side && is_of(kinds)).then_some(())?;
                    board.push((to, piece.turned_if(is_of(turning))));
                }
                _ if to != CAPTURED => board.push((to, piece)),
                _ if piece.color() == side => return None,
                _ if rules.has_drops() && rules.drops.of_captures => {
                    hands.push(Piece::new(side, piece.kind().base()));
                }
                _ => {}
            }
        }
        if let Action::Drop { slot, kinds, file } = self.action {
            let kind = PieceKind::from_index(kinds.trailing_zeros() as usize);
            let held = Piece::new(side, kind.base());
            let on_file =
                (0..).zip(&state.board).filter(|&(slot, &it)| it == held && file >> slot & 1 != 0);
            let most = rules.pieces.get(held.kind())?.most_per_file;
            most.is_none_or(|most| on_file.count() < most.into()).then_some(())?;
            hands.swap_remove(hands.iter().position(|&piece| piece == held)?);
            board.push((slot, Piece::new(side, kind)));
        }
        board.sort_unstable_by_key(|&(slot, _)| slot);
        let mut after = State { board: board.iter().map(|&(_, piece)| piece).collect(), hands };
        if self.action == Action::Rotate {
            after.board.iter_mut().chain(&mut after.hands).for_each(|it| *it = it.opposite());
        }
        Some(after)
    }
}
