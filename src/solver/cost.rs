//! What solving a game will take, worked out before it begins.

use std::fmt;

use crate::tablebase::layout::{Axes, is_canonical, open_pairs};
use crate::tablebase::{TableError, TableId, binomial, endless_winner};
use crate::variant::{Rules, Symmetry};

/// A game is solved unasked if one core needs no more seconds.
const QUICK_SECONDS: f64 = 20.0;

/// No game with more positions is quick, which spares a closer look.
const QUICK_POSITIONS: f64 = 2e10;

/// Estimates, which are fitted to the games in docs/solver.md. Time can be out by a factor of two.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    id: TableId,
    /// Those that the solver works on, legal or not.
    pub positions: f64,
    /// In bytes, at the peak.
    pub memory: f64,
    pub file: f64,
    /// For one core of a desktop computer.
    pub seconds: f64,
    /// The bytes of a bit for each position, with the kings anywhere and nothing folded.
    whole_plane: f64,
    /// Whether a table can number so many.
    has_layout: bool,
}

impl Cost {
    pub fn of(id: TableId) -> Cost {
        let (parts, rules) = (id.parts(), id.rules());
        let (area, placements) =
            (rules.geometry.area(), id.material.placements(&rules, rules.geometry.area() - 2));
        let counts = Axes::of(&rules, id.material).map(|axes| axes.arrangement_counts(area - 2));
        let by_slots =
            || counts.iter().flatten().enumerate().map(|(slots, &count)| (slots, count as f64));
        let slices: f64 = by_slots().map(|(slots, _)| binomial(area - 2, slots)).sum();
        let blocks: f64 = by_slots().map(|(slots, count)| binomial(area - 2, slots) * count).sum();
        let blocks = blocks.max(placements / 256.0);
        // A set has about so many edges, and those of one size share about so many plans.
        let edges = |slots: usize| 8.0 * slots as f64 + area as f64;
        let graph: f64 = by_slots().map(|(slots, _)| binomial(area, slots) * edges(slots)).sum();
        let links: f64 = by_slots()
            .map(|(slots, count)| {
                count * (binomial(area, slots) * edges(slots)).min(30.0 * (slots * slots) as f64)
            })
            .sum();

        let pairs = parts.iter().map(pair_count).fold(0.0, f64::max);
        let has_traps =
            endless_winner(&rules).is_some() || rules.repetition.punishes_perpetual_check;
        let (planes, passes) = if has_traps { (6.0, 2.0) } else { (2.0, 1.0) };
        let (blocks, slices, positions) = (pairs * blocks, pairs * slices, pairs * placements);
        let file = parts.len() as f64 * (0.09 * positions + 2.5 * blocks + 1e5);
        Cost {
            id,
            positions: parts.len() as f64 * positions,
            memory: 1e7
                + (32.0 * planes + 30.0) * blocks
                + 0.25 * positions
                + 6.0 * slices
                + 60.0 * graph
                + 48.0 * links
                + file / 2.0,
            file,
            seconds: parts.len() as f64
                * (passes * (4.5e-6 * blocks + 25e-6 * slices)
                    + 4e-9 * positions
                    + 2e-7 * (graph + links)),
            whole_plane: 32.0 * blocks / pairs.max(1.0) * (area * (area - 1)) as f64,
            has_layout: counts.is_some(),
        }
    }

    /// Whether a table takes only a few seconds, so that it is made without being asked for.
    pub fn is_quick(id: TableId) -> bool {
        id.material.positions(id.variant.rules()) < QUICK_POSITIONS && {
            let cost = Cost::of(id);
            cost.has_layout && cost.seconds < QUICK_SECONDS
        }
    }

    /// For other work on the same positions.
    pub(super) fn with_memory(self, memory: f64) -> Cost {
        Cost { memory, ..self }
    }

    /// For finding what is reachable too, with so many players to move.
    pub(super) fn of_survey(self, movers: usize, is_mirrored: bool) -> Cost {
        let is_unfolded = !is_mirrored && Symmetry::of(&self.id.rules()).mirrors;
        let plane = self.whole_plane / if is_mirrored { 2.0 } else { 1.0 };
        let analysis = self.memory * if is_unfolded { 2.0 } else { 1.0 };
        self.with_memory(
            (plane * (2 * movers + 2) as f64).max(plane * (movers + 1) as f64 + analysis),
        )
    }

    /// Refuses a table that cannot be made in so many bytes, if those are known.
    pub fn check(&self, free_memory: Option<u64>) -> Result<(), TableError> {
        let free = free_memory.map_or(usize::MAX as f64, |free| free as f64);
        if self.memory > free {
            let there_is =
                free_memory.map_or(String::new(), |_| format!(", and {} are free", Bytes(free)));
            Err(self.refusal(format_args!(
                "would need about {} of memory{there_is}",
                Bytes(self.memory)
            )))
        } else if !self.has_layout {
            Err(self.lacks_layout())
        } else {
            Ok(())
        }
    }

    fn lacks_layout(&self) -> TableError {
        self.refusal(format_args!("have more arrangements of the pieces than a table can number"))
    }

    fn refusal(&self, cause: fmt::Arguments) -> TableError {
        let size = format!("its {} positions {cause}", Count(self.positions));
        TableError::TooLarge { game: self.id.to_string(), size }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (positions, memory, file) =
            (Count(self.positions), Bytes(self.memory), Bytes(self.file));
        write!(f, "{positions} positions, about {memory} of memory and a file of {file}")
    }
}

pub fn axes(id: TableId, rules: &Rules) -> Result<Axes, TableError> {
    Axes::of(rules, id.material).ok_or_else(|| Cost::of(id).lacks_layout())
}

fn pair_count(rules: &Rules) -> f64 {
    let (is_mirrored, geometry) = (Symmetry::of(rules).mirrors, rules.geometry);
    let is_kept = |kings: &_| !is_mirrored || is_canonical(geometry, *kings);
    open_pairs(rules).into_iter().filter(is_kept).count() as f64
}

/// A size in decimal units, to about two digits.
pub struct Bytes(pub f64);

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_in_units(f, self.0, &[" bytes", " kB", " MB", " GB", " TB", " PB"])
    }
}

struct Count(f64);

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_in_units(f, self.0, &["", " thousand", " million", " billion", " trillion"])
    }
}

/// Each unit is a thousand times the one before.
fn write_in_units(f: &mut fmt::Formatter<'_>, number: f64, units: &[&str]) -> fmt::Result {
    let power = (number.max(1.0).log10() / 3.0) as usize;
    let scaled = number / 1000_f64.powi(power as i32);
    match units.get(power) {
        Some(unit) => write!(f, "{scaled:.*}{unit}", usize::from(power > 0 && scaled < 10.0)),
        None => write!(f, "{number:.0e}{}", units[0]),
    }
}
