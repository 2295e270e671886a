//! How a piece moves: by leaps, of which a step is the shortest, by slides and by hops.

use crate::types::{Bitboard, Color, Geometry, Square};

/// One of the eight lines through a square, as the first player sees it.
///
/// Square numbers fall along the first four and rise along the last four, their opposites.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    UpRight,
    DownRight,
    Down,
    Left,
    DownLeft,
    UpLeft,
}

use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};

impl Direction {
    pub const ALL: [Self; 8] = [Up, Right, UpRight, DownRight, Down, Left, DownLeft, UpLeft];
    pub const ORTHOGONAL: [Self; 4] = [Up, Down, Left, Right];
    pub const DIAGONAL: [Self; 4] = [UpLeft, UpRight, DownLeft, DownRight];

    #[inline]
    pub const fn forward(color: Color) -> Self {
        Up.for_player(color)
    }

    /// The second player's pieces face the other way.
    #[inline]
    pub const fn for_player(self, color: Color) -> Self {
        Self::ALL[self as usize ^ (4 * color as usize)]
    }

    #[inline]
    pub const fn rises(self) -> bool {
        self as u8 >= Down as u8
    }

    pub const fn offset(self) -> Offset {
        let (forward, right) = match self {
            Up => (1, 0),
            Right => (0, 1),
            UpRight => (1, 1),
            DownRight => (-1, 1),
            Down => (-1, 0),
            Left => (0, -1),
            DownLeft => (-1, -1),
            UpLeft => (1, -1),
        };
        Offset { forward, right }
    }

    /// Up to `range` squares beyond `from`, as bits.
    pub const fn ray(self, geometry: Geometry, mut from: Square, mut range: u8) -> u128 {
        let mut bits = 0;
        while range > 0 {
            let Some(next) = self.offset().apply(geometry, Color::First, from) else { break };
            (bits, from, range) = (bits | 1 << next.index(), next, range - 1);
        }
        bits
    }
}

/// How far a move goes, as the piece's owner sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset {
    pub forward: i8,
    pub right: i8,
}

impl Offset {
    /// No leap goes further along a file or a rank.
    pub const REACH: i8 = 3;
    const SPAN: i8 = 2 * Self::REACH + 1;

    /// Where it takes a piece of `color` from `square`, if that is on the board.
    pub const fn apply(self, geometry: Geometry, color: Color, square: Square) -> Option<Square> {
        let sign = if matches!(color, Color::First) { -1 } else { 1 };
        geometry.offset(square, sign * self.right, sign * self.forward)
    }

    /// The line that it lies on, and how many steps along it.
    pub fn along_line(self) -> Option<(Direction, i8)> {
        let steps = self.forward.abs().max(self.right.abs());
        let is_along = |direction: &Direction| {
            let Self { forward, right } = direction.offset();
            self == Self { forward: steps * forward, right: steps * right }
        };
        Direction::ALL.into_iter().find(is_along).map(|direction| (direction, steps))
    }

    const fn bit(self) -> u64 {
        1 << ((self.forward + Self::REACH) * Self::SPAN + self.right + Self::REACH)
    }

    const fn of_bit(index: u32) -> Self {
        let index = index as i8;
        Self { forward: index / Self::SPAN - Self::REACH, right: index % Self::SPAN - Self::REACH }
    }
}

/// How a kind of piece moves, or captures. Two that move alike are equal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Movement {
    /// A bit for each [`Offset`], but none for a step that begins a slide.
    pub(super) leaps: u64,
    /// For each [`Direction`], the most squares of a slide: none, or at least two.
    pub(super) slides: [u8; 8],
    /// The leaps that a piece on their [path](Geometry::path) blocks.
    pub(super) lame_leaps: u64,
    /// For each [`Direction`], the most squares of a move over exactly one piece: none, at least two,
    /// or [`Movement::GRASSHOPPER`].
    pub(super) hops: [u8; 8],
}

impl Movement {
    /// The range of a slide that only the edge of the board ends.
    pub const UNLIMITED: u8 = Geometry::MAX_SIDE - 1;

    /// The range of a hop that ends just behind its screen, however far that is.
    pub const GRASSHOPPER: u8 = 1;

    pub const NONE: Self = Self { leaps: 0, slides: [0; 8], lame_leaps: 0, hops: [0; 8] };
    pub const PAWN: Self = Self::stepping(&[Up]);
    pub const LANCE: Self = Self::sliding(&[Up]);
    pub const KNIGHT: Self = Self::NONE
        .with_leap(Offset { forward: 2, right: -1 })
        .with_leap(Offset { forward: 2, right: 1 });
    pub const FERS: Self = Self::stepping(&Direction::DIAGONAL);
    pub const WAZIR: Self = Self::stepping(&Direction::ORTHOGONAL);
    pub const SILVER: Self = Self::FERS.or(Self::PAWN);
    pub const GOLD: Self = Self::WAZIR.or(Self::stepping(&[UpLeft, UpRight]));
    pub const KING: Self = Self::WAZIR.or(Self::FERS);
    pub const BISHOP: Self = Self::sliding(&Direction::DIAGONAL);
    pub const ROOK: Self = Self::sliding(&Direction::ORTHOGONAL);
    pub const HORSE: Self = Self::BISHOP.or(Self::WAZIR);
    pub const DRAGON: Self = Self::ROOK.or(Self::FERS);

    pub const fn stepping(directions: &[Direction]) -> Self {
        Self::ranging(directions, 1)
    }

    pub const fn sliding(directions: &[Direction]) -> Self {
        Self::ranging(directions, Self::UNLIMITED)
    }

    const fn ranging(mut directions: &[Direction], range: u8) -> Self {
        let mut movement = Self::NONE;
        while let [direction, rest @ ..] = directions {
            (movement, directions) = (movement.with_range(*direction, range), rest);
        }
        movement
    }

    pub const fn with_leap(self, offset: Offset) -> Self {
        self.or(Self { leaps: offset.bit(), ..Self::NONE })
    }

    /// With moves of up to `range` squares in `direction`, in place of any slide that way.
    pub const fn with_range(mut self, direction: Direction, range: u8) -> Self {
        self.slides[direction as usize] = match range {
            ..2 => 0,
            2..Self::UNLIMITED => range,
            _ => Self::UNLIMITED,
        };
        self.with_leap(direction.offset())
    }

    /// A step has no path to block, so it is an ordinary leap.
    pub const fn with_lame_leap(self, offset: Offset) -> Self {
        let (leaps, lame_leaps) = (offset.bit() & Self::KING.leaps, offset.bit());
        self.or(Self { leaps, lame_leaps, ..Self::NONE })
    }

    /// With hops of `range` in `direction`, in place of any that way.
    pub const fn with_hop(mut self, direction: Direction, range: u8) -> Self {
        self.hops[direction as usize] =
            if range < Self::UNLIMITED { range } else { Self::UNLIMITED };
        self
    }

    /// The moves of both. A grasshopper's hop and a short one add up to an unlimited one.
    pub const fn or(mut self, other: Self) -> Self {
        self.leaps |= other.leaps;
        self.lame_leaps = (self.lame_leaps | other.lame_leaps) & !self.leaps;
        let mut index = 0;
        while index < 8 {
            if other.slides[index] > self.slides[index] {
                self.slides[index] = other.slides[index];
            }
            if self.slides[index] > 0 {
                self.leaps &= !Direction::ALL[index].offset().bit();
            }
            self.hops[index] = match (self.hops[index], other.hops[index]) {
                (Self::GRASSHOPPER, 2..) | (2.., Self::GRASSHOPPER) => Self::UNLIMITED,
                (own, others) if own < others => others,
                (own, _) => own,
            };
            index += 1;
        }
        self
    }

    /// The moves that `other` does not have alike.
    pub fn without(self, other: Self) -> Self {
        let differing = |own: [u8; 8], others: [u8; 8]| {
            std::array::from_fn(|index| if own[index] == others[index] { 0 } else { own[index] })
        };
        Self {
            leaps: self.leaps & !other.leaps,
            slides: differing(self.slides, other.slides),
            lame_leaps: self.lame_leaps & !other.lame_leaps,
            hops: differing(self.hops, other.hops),
        }
    }

    pub const fn is_same(self, other: Self) -> bool {
        self.leaps == other.leaps
            && self.slides_as(other)
            && self.lame_leaps == other.lame_leaps
            && u64::from_le_bytes(self.hops) == u64::from_le_bytes(other.hops)
    }

    pub const fn slides_as(self, other: Self) -> bool {
        u64::from_le_bytes(self.slides) == u64::from_le_bytes(other.slides)
    }

    /// Whether it has every move of `other`.
    pub const fn includes(self, other: Self) -> bool {
        self.or(other).is_same(self)
    }

    pub const fn slides(self) -> bool {
        !self.slides_as(Self::NONE)
    }

    pub const fn hops(self) -> bool {
        u64::from_le_bytes(self.hops) != 0
    }

    pub const fn has_lame_leaps(self) -> bool {
        self.lame_leaps != 0
    }

    /// Whether each move asks the same of its path from either end, as a lame leap and a
    /// grasshopper's hop do not.
    pub const fn is_reversible(self) -> bool {
        let (mut is_reversible, mut index) = (!self.has_lame_leaps(), 0);
        while index < 8 {
            is_reversible &= self.hops[index] != Self::GRASSHOPPER;
            index += 1;
        }
        is_reversible
    }

    /// Whether it has a leap or a step that begins no slide.
    pub const fn has_leaps(self) -> bool {
        self.leaps != 0
    }

    /// Whether it has a leap beyond the neighbouring squares.
    pub const fn jumps(self) -> bool {
        (self.leaps | self.lame_leaps) & !Self::KING.leaps != 0
    }

    /// The most squares that it slides in `direction`, or zero.
    #[inline]
    pub const fn slide_range(self, direction: Direction) -> u8 {
        self.slides[direction as usize]
    }

    /// The range of its hops in `direction`, or zero.
    #[inline]
    pub const fn hop_range(self, direction: Direction) -> u8 {
        self.hops[direction as usize]
    }

    pub fn lame_leaps(self) -> impl Iterator<Item = Offset> {
        Self { leaps: self.lame_leaps, ..Self::NONE }.leaps()
    }

    /// The leaps, and the steps that begin no slide.
    pub fn leaps(self) -> impl Iterator<Item = Offset> {
        (0..u64::BITS).filter(move |index| self.leaps >> index & 1 != 0).map(Offset::of_bit)
    }

    /// Whether no move leaves the file.
    pub fn keeps_to_file(self) -> bool {
        self.shortened().leaps().all(|leap| leap.right == 0)
    }

    /// The squares that the leaps reach from `from`, as bits.
    pub const fn leap_targets(self, geometry: Geometry, color: Color, from: Square) -> u128 {
        let (mut targets, mut leaps) = (0, self.leaps);
        while leaps != 0 {
            if let Some(to) = Offset::of_bit(leaps.trailing_zeros()).apply(geometry, color, from) {
                targets |= 1 << to.index();
            }
            leaps &= leaps - 1;
        }
        targets
    }

    /// The same for the lame leaps, on an empty board.
    pub const fn lame_leap_targets(self, geometry: Geometry, color: Color, from: Square) -> u128 {
        Self { leaps: self.lame_leaps, ..Self::NONE }.leap_targets(geometry, color, from)
    }

    /// The lines along which it slides or hops, as slides.
    pub const fn lines(self) -> Self {
        let (mut lines, mut index) = (Self { slides: self.slides, ..Self::NONE }, 0);
        while index < 8 {
            if self.hops[index] > 0 {
                lines.slides[index] = Self::UNLIMITED;
            }
            index += 1;
        }
        lines
    }

    /// The same with each slide and hop cut to its first step, and with no leap lame.
    pub const fn shortened(self) -> Self {
        let (mut leaps, mut index) = (self.leaps | self.lame_leaps, 0);
        while index < 8 {
            if self.slides[index] > 0 || self.hops[index] > 0 {
                leaps |= Direction::ALL[index].offset().bit();
            }
            index += 1;
        }
        Self { leaps, ..Self::NONE }
    }

    /// The squares that the slides reach from `from` on an empty board, as bits.
    pub fn slide_targets(self, geometry: Geometry, color: Color, from: Square) -> u128 {
        let ray = |way: Direction| way.for_player(color).ray(geometry, from, self.slide_range(way));
        Direction::ALL.into_iter().map(ray).sum()
    }

    /// The squares that its leaps and slides reach from `from` on an empty board.
    pub fn targets(
        self,
        geometry: Geometry,
        color: Color,
        from: Square,
    ) -> impl Iterator<Item = Square> {
        Bitboard(
            self.leap_targets(geometry, color, from) | self.slide_targets(geometry, color, from),
        )
    }
}
