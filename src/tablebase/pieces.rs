//! The six small pieces, seen as three pairs of twins.
//!
//! Where the pieces stand is one thing; who owns them, and whether a chick has
//! grown up, is another. The second is a position's [`Lane`].

use crate::types::{Bitboard, PieceKind};
use crate::variant::slots::{CHICK, ELEPHANT, GIRAFFE};

/// Every table is about the player to move holding out against the other.
/// The defender sits at the bottom of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum RelativeColor {
    #[default]
    Defender,
    Attacker,
}

impl RelativeColor {
    pub const BOTH: [RelativeColor; 2] = [RelativeColor::Defender, RelativeColor::Attacker];

    pub fn other(self) -> RelativeColor {
        match self {
            RelativeColor::Defender => RelativeColor::Attacker,
            RelativeColor::Attacker => RelativeColor::Defender,
        }
    }
}

/// A piece other than a lion, as it is in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Animal {
    Giraffe,
    Elephant,
    Chick,
}

impl Animal {
    pub const ALL: [Animal; 3] = [Animal::Giraffe, Animal::Elephant, Animal::Chick];

    pub fn kind(self) -> PieceKind {
        match self {
            Animal::Giraffe => GIRAFFE,
            Animal::Elephant => ELEPHANT,
            Animal::Chick => CHICK,
        }
    }

    /// Any kind but the lion.
    #[inline]
    pub fn of(kind: PieceKind) -> Animal {
        match kind {
            GIRAFFE => Animal::Giraffe,
            ELEPHANT => Animal::Elephant,
            _ => Animal::Chick,
        }
    }

    /// How many bits a [`State`] of this animal takes.
    #[inline]
    pub fn state_bits(self) -> u8 {
        if self == Animal::Chick { 2 } else { 1 }
    }

    /// How many codes the states of two such animals have.
    pub fn codes(self) -> u8 {
        1 << (2 * self.state_bits())
    }

    /// Packs the states of both twins.
    pub fn code(self, [first, second]: [State; 2]) -> u8 {
        first.bits() | second.bits() << self.state_bits()
    }

    /// The set of this animal's states that pass `test`.
    pub fn states_where(self, test: impl Fn(State) -> bool) -> u16 {
        let states = (0..1 << self.state_bits()).filter(|&bits| test(State::from_bits(bits)));
        states.fold(0, |set, bits| set | 1 << bits)
    }

    /// The set of codes in which neither twin is in its set of states.
    #[inline]
    pub fn codes_without(self, [first, second]: [u16; 2]) -> u16 {
        let all = (1 << (1 << self.state_bits())) - 1;
        product(all & !first, all & !second, self.state_bits())
    }

    /// Unpacks the states of both twins.
    pub fn states(self, code: u8) -> [State; 2] {
        let width = self.state_bits();
        [code & ((1 << width) - 1), code >> width].map(State::from_bits)
    }
}

/// All that there is to know about a piece besides its animal and its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct State {
    pub owner: RelativeColor,
    pub promoted: bool,
}

impl State {
    pub const fn plain(owner: RelativeColor) -> State {
        State { owner, promoted: false }
    }

    #[inline]
    pub fn bits(self) -> u8 {
        self.owner as u8 | u8::from(self.promoted) << 1
    }

    fn from_bits(bits: u8) -> State {
        State { owner: RelativeColor::BOTH[usize::from(bits & 1)], promoted: bits & 2 != 0 }
    }
}

/// Where a piece is. Twins are always listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// On the nth of the squares that small pieces occupy.
    Slot(u8),
    Hand,
    LeftOut,
}

/// Whether twins in these places can be in these states. Of the two ways to
/// write that each player holds one of them, only one counts.
pub fn is_possible(places: [Place; 2], states: [State; 2]) -> bool {
    let fits = |twin: usize| match places[twin] {
        Place::Slot(_) => true,
        Place::Hand => !states[twin].promoted,
        Place::LeftOut => states[twin] == State::default(),
    };
    fits(0) && fits(1) && (places[0], states[0]) <= (places[1], states[1])
}

/// The states of all six pieces, as a cell of a 16x16 matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lane(pub u8);

impl Lane {
    pub const COUNT: usize = 256;

    /// From the twins' codes, in the order of [`Animal::ALL`].
    pub fn new([giraffes, elephants, chicks]: [u8; 3]) -> Lane {
        Lane(chicks << 4 | elephants << 2 | giraffes)
    }

    /// The inverse of [`Lane::new`].
    pub fn codes(self) -> [u8; 3] {
        [self.0 & 3, self.0 >> 2 & 3, self.0 >> 4]
    }
}

/// A set of lanes in which each animal is free of the others: for each, a bit set of codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LaneBox(pub [u16; 3]);

impl LaneBox {
    /// The rows of the matrix: the chicks' codes.
    pub fn rows(self) -> u16 {
        self.0[Animal::Chick as usize]
    }

    /// The columns of the matrix: those of the giraffes and elephants together.
    pub fn columns(self) -> u16 {
        let [giraffes, elephants, _] = self.0;
        product(giraffes, elephants, 2)
    }

    pub fn lanes(self) -> impl Iterator<Item = Lane> {
        let row = move |row: u8| members(self.columns()).map(move |column| Lane(row << 4 | column));
        members(self.rows()).flat_map(row)
    }
}

/// The set of all numbers `low | high << width`, from two sets of numbers below four.
#[inline]
fn product(lows: u16, highs: u16, width: u8) -> u16 {
    (0..4).fold(0, |set, high| set | ((highs >> high & 1) * lows) << (high << width))
}

/// The members of a bit set, in ascending order.
#[inline]
pub fn members(set: u16) -> impl Iterator<Item = u8> {
    Bitboard(set).map(|member| member.index() as u8)
}
