//! What the derived evaluation weighs. Each is counted for a player, and against the other.

/// An amount of one.
pub const UNIT: i32 = 16;

/// A term's number, or the first of a group's.
#[derive(Clone, Copy)]
pub enum Term {
    Tempo,

    // A piece on the board. Mobility is the moves from an average square.
    Piece,
    Mobility,
    MobilitySquared,
    SlideMobility,
    JumpMobility,
    NeverRetreats,
    Promoted,
    /// What the captor would hold of a promoted piece.
    BaseMobility,
    /// What promotion adds, and the same by how near the zone is.
    PromotionGain,
    NearPromotion,
    /// The other face of a piece that turns to and fro.
    OtherFace,
    /// How many more steps it has from its square than from an average one.
    LocalMobility,
    Stuck,
    AdvanceOfWeakPiece,
    AdvanceOfStrongPiece,

    KingAdvance,
    KingOffHomeRank,
    KingCentrality,
    /// One, two or three steps from a try.
    KingNearTry,

    // A piece in hand.
    Held = Self::KingNearTry as isize + 3,
    HeldMobility,
    HeldMobilitySquared,
    HeldSlideMobility,
    HeldJumpMobility,
    HeldPromotionGain,
    /// Where either face may be dropped, the better one counts, and this is for the other.
    HeldOtherFace,
    /// Each one after the first of its kind.
    Spare,
    SpareMobility,

    /// A weak stepper, a strong one or a slider; by its own king or the other; one to four steps away.
    NearKing,

    /// The [`Dynamic`] terms for the mover, and then for the waiting player.
    Dynamic = Self::NearKing as isize + 3 * 2 * 4,
}

/// The terms that depend on who attacks what. The ring is the squares that the king attacks.
#[derive(Clone, Copy)]
pub enum Dynamic {
    NoFlight,
    Flights,
    RingAttacked,
    RingAttackedTwice,
    /// Attacked, and defended by the king alone.
    RingWeak,
    /// The player's own pieces there.
    RingManned,
    OuterRingAttacked,
    /// The opponent's pieces in hand: alone, times the weak squares, and times the open ones.
    OpposingHand,
    HandOnWeak,
    HandOnOpen,
    /// The kinds that the opponent can drop with a check that only the king could take, if it can.
    SafeChecks,
    /// The square of all that bears on the king.
    Danger,
    /// Where checks are counted: the kinds that would give one if the opponent held them, and the
    /// attacked pieces of those kinds.
    OpenToKinds,
    OpenToCapture,
    /// The worth of the pieces that are attacked, and of those that are undefended too.
    Attacked,
    Hanging,
    SeveralHanging,
    Undefended,
    Control,
    ControlOfZone,
    SliderMoves,
}

impl Dynamic {
    pub const COUNT: usize = Self::SliderMoves as usize + 1;
}

impl Term {
    pub const COUNT: usize = Self::Dynamic as usize + 2 * Dynamic::COUNT;
}
