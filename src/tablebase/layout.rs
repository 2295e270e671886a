//! The order of positions in a table.
//!
//! From the outside in, a position is found by its [`Lions`], its [`Slice`] (the squares
//! that the small pieces occupy), its [`Arrangement`] (which animal stands on which of
//! them) and its lane. The 256 lanes of one arrangement in one slice are a *block*.

use std::ops::Range;

use arrayvec::ArrayVec;

use super::grid::{self, Heading, SQUARES};
use super::pieces::{self, Animal, LaneBox, Place, RelativeColor, members};

/// The most small pieces that a game has.
pub const SLOTS: usize = 6;

/// How many of each [`Animal`] are in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(pub [u8; 3]);

impl Material {
    pub fn total(self) -> usize {
        self.0.iter().copied().map(usize::from).sum()
    }
}

/// The squares of the two lions, by [`RelativeColor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lions(pub [u8; 2]);

impl Lions {
    pub fn of(self, side: RelativeColor) -> u8 {
        self.0[side as usize]
    }

    pub fn squares(self) -> u16 {
        1 << self.0[0] | 1 << self.0[1]
    }

    /// Whether a table holds these lions rather than their mirror image.
    pub fn is_canonical(self) -> bool {
        self.0 <= self.0.map(grid::mirror)
    }

    /// Whether the lions alone leave the game open: they are apart, and neither has arrived.
    pub fn is_undecided(self) -> bool {
        let arrived = |side| grid::far_rank(side) & 1 << self.of(side) != 0;
        grid::neighbours(self.0[0]) & self.squares() == 0
            && !RelativeColor::BOTH.into_iter().any(arrived)
    }
}

/// The animals on the occupied squares, in the squares' order.
pub type Lineup = ArrayVec<Animal, SLOTS>;

/// One way to fill the slots. The rest of the material is in hand.
#[derive(Clone, Debug)]
pub struct Arrangement {
    pub lineup: Lineup,
    /// The places of each animal's twins.
    pub places: [[Place; 2]; 3],
    /// The lanes that are positions.
    possible: LaneBox,
}

impl Arrangement {
    fn new(lineup: Lineup, material: Material) -> Option<Arrangement> {
        let mut places = [[Place::LeftOut; 2]; 3];
        let mut possible = LaneBox([0; 3]);
        for animal in Animal::ALL {
            let mut slots = (0..).zip(&lineup).filter(|&(_, &other)| other == animal);
            let twins = &mut places[animal as usize];
            for place in &mut twins[..usize::from(material.0[animal as usize])] {
                *place = slots.next().map_or(Place::Hand, |(slot, _)| Place::Slot(slot));
            }
            if slots.next().is_some() {
                return None;
            }
            possible.0[animal as usize] = (0..animal.codes())
                .filter(|&code| pieces::is_possible(*twins, animal.states(code)))
                .fold(0, |codes, code| codes | 1 << code);
        }
        Some(Arrangement { lineup, places, possible })
    }

    /// The positions in which `guard` does not cover its square.
    pub fn unguarded(&self, guard: &Guard) -> LaneBox {
        LaneBox(Animal::ALL.map(|animal| {
            let guarding = self.places[animal as usize].map(|place| match place {
                Place::Slot(slot) => guard.0[usize::from(slot)][animal as usize],
                Place::Hand | Place::LeftOut => 0,
            });
            self.possible.0[animal as usize] & animal.codes_without(guarding)
        }))
    }
}

/// For each slot and animal, the set of states in which it covers some square.
pub struct Guard([[u16; 3]; SLOTS]);

#[derive(Clone, Copy, Debug)]
pub struct Slice {
    pub lions: Lions,
    pub occupied: u16,
    /// The number of its first block among those of its lions.
    pub first_block: usize,
}

impl Slice {
    pub fn slots(&self) -> usize {
        self.occupied.count_ones() as usize
    }

    /// How many slots come before `square`.
    pub fn slot(&self, square: u8) -> u8 {
        (self.occupied & ((1 << square) - 1)).count_ones() as u8
    }

    /// Says when the small pieces of `side` attack `target`.
    pub fn attack(&self, side: RelativeColor, target: u8) -> Guard {
        let mut guard = Guard(Default::default());
        for (states, from) in guard.0.iter_mut().zip(members(self.occupied)) {
            if let Some(heading) = Heading::between(side, from, target) {
                *states = Animal::ALL.map(|animal| {
                    animal.states_where(|state| state.owner == side && heading.suits(animal, state))
                });
            }
        }
        guard
    }

    /// Says when the defender, to move, can capture the lion. A table holds no such position.
    pub fn capture(&self) -> Guard {
        self.attack(RelativeColor::Defender, self.lions.of(RelativeColor::Attacker))
    }

    /// Says when the lion of `side` cannot step safely on `target`.
    pub fn bar(&self, side: RelativeColor, target: u8) -> Guard {
        let mut guard = self.attack(side.other(), target);
        if self.occupied & 1 << target != 0 {
            guard.0[usize::from(self.slot(target))] =
                Animal::ALL.map(|animal| animal.states_where(|state| state.owner == side));
        }
        guard
    }
}

/// Lists the slices and arrangements of one material, and finds their numbers.
pub struct Layout {
    pub material: Material,
    pub lions: Vec<Lions>,
    /// Every pair of lions has the same number of slices.
    pub slices: Vec<Slice>,
    pub blocks_per_pair: usize,
    /// By the number of slots.
    arrangements: [Vec<Arrangement>; SLOTS + 1],
    /// By the lions' squares.
    lions_numbers: [[Option<u8>; 12]; 12],
    /// By the occupied squares, with those of the lions cut out.
    slice_numbers: Vec<u16>,
    /// By [`lineup_key`].
    arrangement_numbers: Vec<u8>,
}

impl Layout {
    /// The positions that a table holds.
    pub fn new(material: Material) -> Layout {
        Layout::with_lions(material, Lions::is_undecided)
    }

    pub fn with_lions(material: Material, wanted: impl Fn(Lions) -> bool) -> Layout {
        let mut layout = Layout {
            material,
            lions: Vec::new(),
            slices: Vec::new(),
            blocks_per_pair: 0,
            arrangements: Default::default(),
            lions_numbers: Default::default(),
            slice_numbers: vec![0; 1 << (SQUARES - 2)],
            arrangement_numbers: vec![0; 1 << (2 * SLOTS)],
        };
        layout.add_arrangements(Lineup::new());
        for defender in 0..SQUARES {
            for attacker in 0..SQUARES {
                let lions = Lions([defender, attacker]);
                if defender != attacker && lions.is_canonical() && wanted(lions) {
                    layout.add_lions(lions);
                }
            }
        }
        layout
    }

    /// Adds every arrangement that begins with `lineup`.
    fn add_arrangements(&mut self, lineup: Lineup) {
        let Some(arrangement) = Arrangement::new(lineup.clone(), self.material) else { return };
        let peers = &mut self.arrangements[lineup.len()];
        self.arrangement_numbers[lineup_key(&lineup)] = peers.len() as u8;
        peers.push(arrangement);
        for animal in Animal::ALL {
            let mut longer = lineup.clone();
            if longer.try_push(animal).is_ok() {
                self.add_arrangements(longer);
            }
        }
    }

    fn add_lions(&mut self, lions: Lions) {
        let [defender, attacker] = lions.0.map(usize::from);
        self.lions_numbers[defender][attacker] = Some(self.lions.len() as u8);
        self.lions.push(lions);
        let (first_slice, mut blocks) = (self.slices.len(), 0);
        for occupied in (0..1 << SQUARES).filter(|occupied| occupied & lions.squares() == 0) {
            let slice = Slice { lions, occupied, first_block: blocks };
            if slice.slots() <= self.material.total() {
                self.slice_numbers[occupancy_key(lions, occupied)] =
                    (self.slices.len() - first_slice) as u16;
                blocks += self.arrangements(slice.slots()).len();
                self.slices.push(slice);
            }
        }
        self.blocks_per_pair = blocks;
    }

    pub fn arrangements(&self, slots: usize) -> &[Arrangement] {
        &self.arrangements[slots]
    }

    pub fn arrangement_number(&self, lineup: &[Animal]) -> usize {
        usize::from(self.arrangement_numbers[lineup_key(lineup)])
    }

    /// The numbers of a slice's blocks among those of its lions.
    pub fn blocks(&self, slice: &Slice) -> Range<usize> {
        slice.first_block..slice.first_block + self.arrangements(slice.slots()).len()
    }

    #[inline]
    pub fn slices_per_pair(&self) -> usize {
        self.slices.len() / self.lions.len()
    }

    /// The slices of the nth pair of lions.
    pub fn slices_of(&self, pair: usize) -> &[Slice] {
        &self.slices[pair * self.slices_per_pair()..][..self.slices_per_pair()]
    }

    /// The number of a pair of lions, and that of a slice among the pair's.
    #[inline]
    pub fn find(&self, lions: Lions, occupied: u16) -> Option<(usize, usize)> {
        let pair = self.lions_numbers[usize::from(lions.0[0])][usize::from(lions.0[1])]?;
        Some((pair.into(), self.slice_numbers[occupancy_key(lions, occupied)].into()))
    }
}

fn lineup_key(lineup: &[Animal]) -> usize {
    lineup.iter().fold(0, |key, &animal| key << 2 | (animal as usize + 1))
}

fn occupancy_key(lions: Lions, occupied: u16) -> usize {
    let cut = |squares: u16, square: u8| {
        squares & ((1 << square) - 1) | squares >> (square + 1) << square
    };
    let [defender, attacker] = lions.0;
    cut(cut(occupied, defender.max(attacker)), defender.min(attacker)).into()
}
