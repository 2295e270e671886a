//! The positions in which a player has too few pieces. They do not depend on the squares.

use super::lanes::Lanes;
use crate::tablebase::axis::{Page, State};
use crate::tablebase::lanes::LaneBox;
use crate::tablebase::layout::{Arrangement, Layout};
use crate::types::{Color, PieceKind};
use crate::variant::{Extinction, Wdl};

/// Those that the mover has won or lost.
#[derive(Clone, Copy, Default)]
pub struct Ended {
    pub won: Lanes,
    pub lost: Lanes,
}

/// By the number of slots, and by arrangement. Empty in a game without the rule.
pub struct Extinctions(Vec<Vec<Ended>>);

impl Extinctions {
    pub fn new(layout: &Layout, mover: Color) -> Extinctions {
        let Some(rule) = layout.rules.extinction else { return Extinctions(Vec::new()) };
        let ended = |slots: usize, arrangement: Arrangement| {
            let pages = layout.pages(slots, arrangement);
            // The player who has just moved comes first.
            let theirs = extinct(rule, pages, !mover);
            let ours = extinct(rule, pages, mover) & !theirs;
            match rule.verdict {
                Wdl::Loss => Ended { won: theirs, lost: ours },
                Wdl::Win => Ended { won: ours, lost: theirs },
                Wdl::Draw => unreachable!("such a game has no table"),
            }
        };
        let of_slice =
            |slots| layout.arrangements(slots).iter().map(|&it| ended(slots, it)).collect();
        Extinctions((0..=layout.most_slots()).map(of_slice).collect())
    }

    #[inline(always)]
    pub fn get(&self, slots: usize, arrangement: usize) -> Ended {
        self.0.get(slots).map_or_else(Ended::default, |ended| ended[arrangement])
    }
}

fn extinct(rule: Extinction, [columns, rows]: [&Page; 2], color: Color) -> Lanes {
    let codes_with_at_most = |page: &Page, most: u8| {
        let has_few = |state: &State| {
            let pieces = state.board.iter().chain(&state.hands);
            pieces.filter(|it| it.color() == color && rule.counts(it.kind())).count() <= most.into()
        };
        let codes = (0..).zip(&page.states).filter(|(_, it)| it.as_ref().is_some_and(has_few));
        codes.fold(0, |codes, (code, _)| codes | 1 << code)
    };
    let Some(most) = rule.count.checked_sub(rule.counts(PieceKind::KING).into()) else {
        return Lanes::EMPTY;
    };
    (0..=most).fold(Lanes::EMPTY, |lanes, share| {
        let codes = [codes_with_at_most(columns, share), codes_with_at_most(rows, most - share)];
        lanes | LaneBox(codes).into()
    })
}
