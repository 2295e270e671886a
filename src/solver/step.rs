//! What a move does to arrangements and lanes, whatever the squares.

use std::array;

use super::kernel::{NOWHERE, Pick};
use crate::tablebase::grid::Heading;
use crate::tablebase::layout::{Arrangement, Layout, Lineup, SLOTS};
use crate::tablebase::pieces::{self, Animal, Place, RelativeColor, State};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    Lion,
    Move {
        slot: u8,
        heading: Heading,
        promotes: bool,
    },
    /// `slot` counts after the drop.
    Drop {
        slot: u8,
    },
    /// No move: the players change seats.
    Rotate,
}

/// A move in terms of slots. A million moves between slices share two thousand steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub side: RelativeColor,
    pub action: Action,
    /// Where the piece of each slot ends up: in hand if it is captured, left out if there is no such slot.
    pub destinations: [Place; SLOTS],
}

/// A step taken from one arrangement.
pub struct Transition {
    pub before: usize,
    pub after: usize,
    pub rows: Pick,
    pub columns: Pick,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Piece {
    place: Place,
    state: State,
}

impl Step {
    /// Every way to take this step.
    pub fn transitions(&self, layout: &Layout) -> Vec<Transition> {
        let slots = self.destinations.iter().filter(|&&place| place != Place::LeftOut).count();
        let drops: &[_] = match self.action {
            Action::Drop { .. } => &Animal::ALL.map(Some),
            _ => &[None],
        };
        let mut transitions = Vec::new();
        for &dropped in drops {
            for (before, arrangement) in layout.arrangements(slots).iter().enumerate() {
                let [giraffes, elephants, rows] =
                    Animal::ALL.map(|animal| self.pick(arrangement, animal, dropped));
                let columns =
                    array::from_fn(|column| match (giraffes[column % 4], elephants[column / 4]) {
                        (NOWHERE, _) | (_, NOWHERE) => NOWHERE,
                        (giraffes, elephants) => elephants * 4 + giraffes,
                    });
                if rows != [NOWHERE; 16] && columns != [NOWHERE; 16] {
                    let after = layout.arrangement_number(&self.lineup_after(arrangement, dropped));
                    transitions.push(Transition { before, after, rows, columns });
                }
            }
        }
        transitions
    }

    fn lineup_after(&self, before: &Arrangement, dropped: Option<Animal>) -> Lineup {
        let mut slots = [None; SLOTS];
        for (&animal, place) in before.lineup.iter().zip(self.destinations) {
            if let Place::Slot(slot) = place {
                slots[usize::from(slot)] = Some(animal);
            }
        }
        if let Action::Drop { slot } = self.action {
            slots[usize::from(slot)] = dropped;
        }
        slots.into_iter().flatten().collect()
    }

    /// What becomes of each code of one animal's twins.
    fn pick(&self, before: &Arrangement, animal: Animal, dropped: Option<Animal>) -> Pick {
        let places = before.places[animal as usize];
        let mut pick = [NOWHERE; 16];
        for code in 0..animal.codes() {
            let states = animal.states(code);
            let twins = [0, 1].map(|twin| Piece { place: places[twin], state: states[twin] });
            if pieces::is_possible(places, states)
                && let Some(twins) = self.twins_after(animal, twins, dropped == Some(animal))
            {
                pick[usize::from(code)] = animal.code(twins.map(|twin| twin.state));
            }
        }
        pick
    }

    fn twins_after(
        &self,
        animal: Animal,
        [first, second]: [Piece; 2],
        drops: bool,
    ) -> Option<[Piece; 2]> {
        let mut twins = [self.piece_after(animal, first)?, self.piece_after(animal, second)?];
        if let (true, Action::Drop { slot }) = (drops, self.action) {
            let held = Piece { place: Place::Hand, state: State::plain(self.side) };
            twins.iter_mut().find(|twin| **twin == held)?.place = Place::Slot(slot);
        }
        let [first, second] = twins;
        Some([first.min(second), first.max(second)])
    }

    /// `None` if the piece makes the step illegal.
    fn piece_after(&self, animal: Animal, Piece { place, mut state }: Piece) -> Option<Piece> {
        if self.action == Action::Rotate && place != Place::LeftOut {
            state.owner = state.owner.other();
        }
        let Place::Slot(from) = place else { return Some(Piece { place, state }) };
        let place = self.destinations[usize::from(from)];
        match self.action {
            Action::Move { slot, heading, promotes } if slot == from => {
                let can_move = state.owner == self.side && heading.suits(animal, state);
                state.promoted |= promotes && animal == Animal::Chick;
                can_move.then_some(Piece { place, state })
            }
            _ if place == Place::Hand => (state.owner != self.side)
                .then_some(Piece { place, state: State::plain(self.side) }),
            _ => Some(Piece { place, state }),
        }
    }
}
