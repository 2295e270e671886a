//! Every number that says how selective the search is. The option `Margins` and `raion tune` set them.
//!
//! Values are in hundredths of a pawn, and depths in plies.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use thiserror::Error;

use crate::types::Excerpt;
use crate::variant::{Ruleset, Variant};

/// One of the [`Margins`], for those who go by its name.
#[derive(Clone, Debug)]
pub struct Margin {
    pub name: &'static str,
    /// The search is sound with any values within these.
    pub range: RangeInclusive<i32>,
    field: fn(&mut Margins) -> &mut i32,
}

macro_rules! margins {
    ($($(#[$doc:meta])* $name:ident: $usual:expr, $range:expr;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Margins {
            $($(#[$doc])* pub $name: i32,)+
        }

        impl Margins {
            /// Those of most games.
            pub const USUAL: Self = Self { $($name: $usual,)+ };
        }

        impl Margin {
            pub const ALL: &[Self] =
                &[$(Self { name: stringify!($name), range: $range, field: |all| &mut all.$name },)+];
        }
    };
}

margins! {
    // Iterative deepening
    aspiration_depth: 4, 2..=10;
    aspiration_window: 40, 5..=200;
    /// A window that has grown past this is opened altogether.
    widest_window: 2000, 200..=4000;
    /// Each time that the root fails high it is searched a ply less deeply, up to so many.
    fail_high_plies: 3, 0..=6;
    /// The percentage of the window that is taken off its top when the root fails low.
    fail_low_narrowing: 50, 0..=90;
    /// As `lmr_scale`, for the moves at the root.
    root_lmr_scale: 700, 0..=1500;
    /// The mate solver expands a position for each so many nodes of the search.
    nodes_per_mate_node: 64, 8..=1000;

    // Time
    /// The percentage of its share of the clock that a move gets.
    pace: 90, 30..=150;
    /// The percentage of that for a new best move, and what each steady iteration takes off.
    fresh_effort: 110, 60..=200;
    steady_saving: 10, 0..=20;
    most_steady_iterations: 6, 0..=12;
    /// A fall of the value by up to this much adds half as many percent.
    greatest_fall: 150, 0..=400;
    /// A best move that has had all the nodes saves half this percentage, and one with none adds it.
    node_share_weight: 100, 0..=190;

    // Evaluation
    /// The most that each of the five correction histories adds.
    correction: 100, 0..=400;

    // Pruning of whole nodes
    /// Internal iterative reduction: from this depth, a node without a TT move loses a ply.
    iir_depth: 2, 2..=12;
    /// A move that was reduced by three plies gets one back if it has raised the evaluation by this much.
    hindsight_gain: 50, 0..=1000;
    /// One that was reduced by two loses another if it has lowered it by this much.
    hindsight_loss: 120, 0..=1000;
    /// Reverse futility: a node this far above beta for each ply of depth is not searched.
    rfp_margin: 55, 10..=400;
    /// The percentage by which that grows with each ply, since a deep node's error costs more.
    rfp_growth: 25, 0..=100;
    rfp_depth: 9, 0..=14;
    /// It needs so much less if the table has a move that reached beta.
    rfp_tt_discount: 90, 0..=300;
    /// An upper bound in the table forbids that and the null move, if it is at most so much shallower.
    tt_veto_plies: 2, 0..=8;
    /// A node this far below beta for each ply of depth has only its captures searched at first.
    razoring_margin: 300, 50..=1000;
    razoring_depth: 3, 0..=8;
    /// The least depth for a null move.
    null_move_depth: 2, 1..=10;
    /// How far above beta it needs the node, for each ply by which the depth is short of ten.
    null_move_lead: 20, 0..=80;
    /// Its reduction, with a ply more for each so much depth, and for each so much above beta.
    null_move_reduction: 3, 1..=8;
    null_move_depth_per_ply: 4, 1..=10;
    null_move_margin_per_ply: 300, 50..=1000;
    null_move_margin_plies: 3, 0..=8;
    /// ProbCut: how far above beta a capture must come, in a search that is so much shallower.
    probcut_margin: 300, 50..=1000;
    probcut_reduction: 4, 2..=8;
    /// The same for a value in the table.
    tt_probcut_margin: 500, 100..=1500;

    // Pruning of moves
    move_pruning_depth: 6, 0..=14;
    /// A quiet move is not tried in a node this far below alpha for each ply of depth.
    futility_margin: 110, 10..=500;
    /// What its history counts for there, in 1024ths.
    futility_history_weight: 8, 0..=40;
    /// A quiet move is not tried if its history is this far below zero for each ply of depth.
    history_margin: 2500, 200..=8000;
    /// Late-move pruning: the moves tried at depth 0, and the 16ths of the depth's square that are added.
    lmp_base: 4, 0..=16;
    lmp_scale: 28, 4..=64;
    /// A quiet move is not tried if it hangs this much for each ply of depth.
    see_quiet_margin: 150, 0..=500;
    /// The same for a check, a capture or a promotion.
    see_noisy_margin: 550, 0..=1000;

    // Quiescence
    /// Delta pruning: what a capture may gain beyond the piece.
    delta_margin: 600, 0..=1500;
    /// Captured pieces come back, so from this many plies on only recaptures are tried.
    recaptures_from: 8, 1..=12;
    /// The same after so many moves of a node, but for checks.
    quiescence_moves: 2, 1..=12;
    /// For so many plies, drops that give check are tried too.
    checking_plies: 1, 0..=3;
    /// So many answers to a check are tried even if they are quiet.
    evasions: 2, 1..=6;

    // Extensions and late-move reductions
    /// The least depth at which a move that stands out alone is searched deeper.
    singular_depth: 5, 4..=14;
    /// By how much for each ply it must stand out, on the word of an entry at most so much shallower.
    singular_margin: 14, 1..=30;
    singular_tt_plies: 3, 0..=6;
    /// One that stands out by so much more gets two plies.
    double_extension_margin: 16, 0..=300;
    /// The plies that a TT move loses if it does not stand out in a node that should fail high.
    negative_extension: 2, 0..=3;
    /// How many of a node's first moves are extended if they give check.
    check_extension_moves: 5, 0..=10;
    /// Up to this depth, the moves after a new best one lose a ply.
    new_best_depth: 13, 0..=30;
    /// The least depth at which moves are reduced, and the least that a reduction leaves of it.
    lmr_depth: 2, 2..=8;
    lmr_least_depth: 0, 0..=2;
    /// The reduction of any late move, in 1024ths of a ply.
    lmr_base: 1000, 0..=3000;
    /// The further reduction, in 1024ths of the product of two logarithms.
    lmr_scale: 480, 0..=1200;
    /// The 1024ths of a ply that a history of 1024 takes off.
    lmr_history_weight: 128, 0..=400;
    /// Those that a capture takes off.
    lmr_capture: 700, 0..=3000;
    /// Those that are added once several moves before have been refuted.
    lmr_cutoffs: 1000, 0..=3000;
    /// Those that are added for each ply by which the move before was reduced.
    lmr_parent_weight: 300, 0..=1000;

    // Move order
    /// What a cutoff adds to a move's history for each ply of depth, up to `history_bonus_plies`.
    history_bonus: 600, 20..=680;
    history_bonus_plies: 10, 2..=12;
    /// The percentage of that which each move before it loses.
    history_penalty: 100, 0..=150;
    /// The percentage that a move gains when the table says that it cuts off.
    tt_cutoff_bonus: 50, 0..=100;
    /// The percentage that a move gains if no answer to it is good enough: up to four times this.
    refutation_bonus: 30, 0..=100;
    /// What a move gains for each point by which it raises the evaluation, once the turn has been paid for.
    eval_history_weight: 7, 0..=16;
    /// What the turn is worth to the two players together.
    tempo: 150, 0..=400;
    /// The history of a quiet move that does nothing in particular, before it has been tried.
    quiet_history: 3000, -8000..=12_000;
    /// What a direct check adds to a move's history, and a promotion on a safe square.
    close_check_bonus: 6500, 0..=12_000;
    promotion_bonus: 2500, 0..=12_000;
    /// The history that a killer is credited with.
    killer_history: 11_000, 0..=20_000;
    /// Where a capture that loses material stands among the quiet moves, and what each point lost takes off.
    losing_capture_history: 12_500, -20_000..=20_000;
    sacrifice_weight: 10, 0..=30;
    /// Most valuable victim, least valuable attacker: the victim's weight, and a promotion's bonus.
    victim_weight: 8, 1..=12;
    promoting_capture_bonus: 2000, 0..=5000;
    /// What a capture's history counts for beside those, in 1024ths.
    capture_history_weight: 600, 0..=1024;
}

impl Margins {
    const SHOGI: Self = Self {
        aspiration_window: 52,
        root_lmr_scale: 680,
        pace: 75,
        correction: 125,
        iir_depth: 3,
        rfp_margin: 52,
        rfp_growth: 33,
        razoring_margin: 400,
        null_move_reduction: 4,
        null_move_depth_per_ply: 3,
        move_pruning_depth: 8,
        futility_margin: 88,
        history_margin: 1700,
        lmp_base: 3,
        lmp_scale: 12,
        see_quiet_margin: 130,
        see_noisy_margin: 430,
        delta_margin: 750,
        checking_plies: 2,
        singular_margin: 16,
        check_extension_moves: 0,
        lmr_base: 1120,
        lmr_scale: 540,
        history_bonus: 650,
        history_penalty: 90,
        ..Self::USUAL
    };

    const DOBUTSU: Self = Self {
        fail_high_plies: 0,
        fail_low_narrowing: 0,
        root_lmr_scale: 400,
        pace: 100,
        iir_depth: 4,
        rfp_margin: 160,
        rfp_growth: 0,
        rfp_depth: 7,
        rfp_tt_discount: 0,
        razoring_depth: 0,
        futility_margin: 200,
        lmp_scale: 16,
        see_quiet_margin: 300,
        see_noisy_margin: 600,
        delta_margin: 200,
        recaptures_from: 5,
        quiescence_moves: 12,
        checking_plies: 0,
        evasions: 1,
        check_extension_moves: 2,
        new_best_depth: 0,
        lmr_depth: 3,
        lmr_least_depth: 2,
        lmr_base: 768,
        lmr_scale: 500,
        lmr_capture: 0,
        lmr_cutoffs: 0,
        lmr_parent_weight: 0,
        history_bonus: 120,
        close_check_bonus: 0,
        killer_history: 8000,
        losing_capture_history: -4000,
        sacrifice_weight: 0,
        ..Self::USUAL
    };

    /// Those of a game with this [twin](Variant::twin).
    pub const fn of(twin: Option<Variant>) -> &'static Self {
        match twin {
            Some(Variant::Dobutsu | Variant::TwelveJanggi) => &Self::DOBUTSU,
            Some(Variant::Shogi) => &Self::SHOGI,
            _ => &Self::USUAL,
        }
    }

    /// On 3x4 they are fixed, so that what they leave out costs nothing.
    pub const fn are_tunable(twin: Option<Variant>) -> bool {
        !matches!(twin, Some(Variant::Dobutsu | Variant::TwelveJanggi))
    }

    /// The same margins, but as constants where `R` has fixed ones.
    #[inline(always)]
    pub fn folded<R: Ruleset>(&self) -> &Self {
        if const { Self::are_tunable(R::COMPILED) } {
            self
        } else {
            const { Self::of(R::COMPILED) }
        }
    }
}

// These few are the same in every game, and no option sets them.

/// The most that an evaluation's rise or fall counts for in a move's history.
pub const LARGEST_SWING: i32 = 300;
/// A move after so many others was not expected to be any good.
pub const LATE_MOVE: i32 = 6;
/// After so many cutoffs among its children, a node's later moves will probably be refuted too.
pub const MANY_CUTOFFS: i32 = 3;
/// The most plies of a parent's reduction that count toward those of its children.
pub const LARGEST_PARENT_REDUCTION: i32 = 4;
/// A motif stands for many moves, so each of them moves its history so many times less.
pub const MOTIF_INERTIA: i32 = 4;
/// A quiet move with this history is expected to be best as often as not.
pub const EVEN_ODDS: i32 = 12_000;
/// From this depth a null move is cheap enough to try in any node that reaches beta.
pub const NULL_MOVE_LEAD_DEPTH: i32 = 10;
/// A piece whose capture gains less than this, as a knight's does, threatens even what is guarded.
pub const LIGHT_PIECE: i32 = 800;
/// One quiescence search tries no further moves after so many nodes. Only a board that is crowded
/// with strong pieces needs more, and there it would need millions.
pub const QUIESCENCE_NODES: u64 = 400;
/// When a slot of the table is replaced, each search of its age counts as so many plies less.
pub const TT_PLIES_PER_AGE: i32 = 4;
/// A bound does not replace its position's entry of this search if that is so much deeper.
pub const TT_KEEP_PLIES: i32 = 4;

#[derive(Debug, Error)]
pub enum MarginError {
    #[error("there is no margin {0}: `raion tune --list` names them")]
    Unknown(Excerpt),
    #[error("{} takes a whole number from {} to {}", .0.name, .0.range.start(), .0.range.end())]
    OutOfRange(&'static Margin),
}

impl Margin {
    pub fn named(name: &str) -> Result<&'static Self, MarginError> {
        let margin = Self::ALL.iter().find(|margin| margin.name == name);
        margin.ok_or_else(|| MarginError::Unknown(name.into()))
    }

    pub fn of(&self, mut margins: Margins) -> i32 {
        *(self.field)(&mut margins)
    }
}

/// Values for some of the margins, written `rfp_margin=80,lmr_base=1200`.
#[derive(Clone, Debug, Default)]
pub struct Overrides(pub Vec<(&'static Margin, i32)>);

impl Overrides {
    pub const NONE: &Self = &Self(Vec::new());

    /// The margins of a game with this [twin](Variant::twin), as far as they can be changed.
    pub fn apply(&self, twin: Option<Variant>) -> Margins {
        let mut margins = *Margins::of(twin);
        for &(margin, value) in self.0.iter().filter(|_| Margins::are_tunable(twin)) {
            *(margin.field)(&mut margins) = value;
        }
        margins
    }
}

impl FromStr for Overrides {
    type Err = MarginError;

    fn from_str(text: &str) -> Result<Self, MarginError> {
        let read = |pair: &str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let margin = Margin::named(name.trim())?;
            let value = value.trim().parse().ok().filter(|value| margin.range.contains(value));
            Ok((margin, value.ok_or(MarginError::OutOfRange(margin))?))
        };
        text.split(',')
            .filter(|pair| !pair.trim().is_empty())
            .map(read)
            .collect::<Result<_, _>>()
            .map(Self)
    }
}

impl fmt::Display for Overrides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = self.0.iter().map(|(margin, value)| format!("{}={value}", margin.name));
        f.write_str(&pairs.collect::<Vec<_>>().join(","))
    }
}
