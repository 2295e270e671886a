//! The 3x4 board as a table sees it: squares are `file * 4 + rank`, and the defender moves
//! towards rank 0.

use super::pieces::{Animal, RelativeColor, State};

pub const SQUARES: u8 = 12;

/// Swaps left and right.
pub fn mirror(square: u8) -> u8 {
    (2 - square / 4) * 4 + square % 4
}

/// Turns the board round.
pub fn rotate(square: u8) -> u8 {
    SQUARES - 1 - square
}

/// [`mirror`] for a set of squares.
#[inline]
pub fn mirror_all(squares: u16) -> u16 {
    squares >> 8 | squares & 0xf0 | (squares & 0xf) << 8
}

/// [`rotate`] for a set of squares.
#[inline]
pub fn rotate_all(squares: u16) -> u16 {
    squares.reverse_bits() >> (16 - SQUARES)
}

pub fn far_rank(side: RelativeColor) -> u16 {
    match side {
        RelativeColor::Defender => 0x111,
        RelativeColor::Attacker => 0x888,
    }
}

/// The squares next to `square`.
pub fn neighbours(square: u8) -> u16 {
    let file = (0b111 << (square % 4) >> 1) & 0xf;
    let around = (file * 0x111) << (square / 4 * 4) >> 4;
    (around & 0xfff_u32) as u16 & !(1 << square)
}

/// The direction of a step, as far as it decides who can take it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Heading {
    Ahead,
    SidewaysOrBack,
    DiagonallyAhead,
    DiagonallyBack,
}

impl Heading {
    /// The heading from one square to another for `side`, if they are neighbours.
    pub fn between(side: RelativeColor, from: u8, to: u8) -> Option<Heading> {
        let advance = match side {
            RelativeColor::Defender => (from % 4) as i8 - (to % 4) as i8,
            RelativeColor::Attacker => (to % 4) as i8 - (from % 4) as i8,
        };
        match ((from / 4).abs_diff(to / 4), advance) {
            (0, 1) => Some(Heading::Ahead),
            (0, -1) | (1, 0) => Some(Heading::SidewaysOrBack),
            (1, 1) => Some(Heading::DiagonallyAhead),
            (1, -1) => Some(Heading::DiagonallyBack),
            _ => None,
        }
    }

    pub fn suits(self, animal: Animal, state: State) -> bool {
        match animal {
            Animal::Giraffe => matches!(self, Heading::Ahead | Heading::SidewaysOrBack),
            Animal::Elephant => matches!(self, Heading::DiagonallyAhead | Heading::DiagonallyBack),
            Animal::Chick if state.promoted => self != Heading::DiagonallyBack,
            Animal::Chick => self == Heading::Ahead,
        }
    }
}
