use std::cmp::Ordering;
use std::fmt;

/// The value of a position for the player to move. Better scores compare greater.
///
/// Distances count plies up to and including the deciding move; a decided position has distance 0.
///
/// ```
/// use raion::Score;
///
/// assert!(Score::Win(3) > Score::Win(5));
/// assert!(Score::Loss(78) > Score::Loss(2));
/// assert_eq!(Score::Loss(78).to_string(), "-78");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// A forced win in this many plies.
    Win(u16),
    /// A forced loss in this many plies.
    Loss(u16),
    /// A proven draw.
    Draw,
    /// A search's opinion, in hundredths of a pawn.
    Estimate(i32),
}

impl Score {
    /// A table's win that has no distance, shown as `+?`. The opponent can put off the end for
    /// ever, but only by a perpetual check or a repetition that loses.
    ///
    /// ```
    /// use raion::Score;
    ///
    /// assert!(Score::Draw < Score::ENDLESS_WIN && Score::ENDLESS_WIN < Score::Win(999));
    /// assert_eq!(Score::ENDLESS_LOSS.to_string(), "-?");
    /// ```
    pub const ENDLESS_WIN: Self = Self::Estimate(26_000);
    /// The other side of [`Score::ENDLESS_WIN`], shown as `-?`.
    pub const ENDLESS_LOSS: Self = Self::Estimate(-26_000);

    /// The value of the move that led to a position of this value, for the player who made it.
    pub(crate) fn before_move(self) -> Self {
        match self {
            Self::Win(plies) => Self::Loss(plies + 1),
            Self::Loss(plies) => Self::Win(plies + 1),
            Self::Draw => Self::Draw,
            Self::Estimate(centipawns) => Self::Estimate(-centipawns),
        }
    }

    /// `None` for a draw, and for whatever else has no distance.
    pub(crate) fn plies(self) -> Option<u16> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw | Self::Estimate(_) => None,
        }
    }

    /// The word for a table's value in JSON.
    pub(crate) fn result(self) -> &'static str {
        match self.cmp(&Self::Draw) {
            Ordering::Greater => "win",
            Ordering::Equal => "draw",
            Ordering::Less => "loss",
        }
    }

    /// The last field only keeps the order consistent with `Eq`.
    fn sort_key(self) -> (i8, i32, bool) {
        match self {
            Self::Win(plies) => (1, -i32::from(plies), true),
            Self::Loss(plies) => (-1, i32::from(plies), true),
            Self::Draw => (0, 0, true),
            Self::Estimate(centipawns) => (0, centipawns, false),
        }
    }
}

impl Ord for Score {
    fn cmp(&self, other: &Self) -> Ordering {
        self.sort_key().cmp(&other.sort_key())
    }
}

impl PartialOrd for Score {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::ENDLESS_WIN => f.write_str("+?"),
            Self::ENDLESS_LOSS => f.write_str("-?"),
            Self::Win(plies) => write!(f, "+{plies}"),
            Self::Loss(plies) => write!(f, "-{plies}"),
            Self::Draw => f.write_str("draw"),
            Self::Estimate(centipawns) => write!(f, "{centipawns:+}cp"),
        }
    }
}
