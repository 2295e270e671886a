//! What solving a game will take, worked out before it begins.

use std::fmt;

use super::{Method, lean};
use crate::tablebase::axes::Axes;
use crate::tablebase::kings::{all_pairs, is_canonical, open_pairs};
use crate::tablebase::{TableError, TableId, binomial, endless_winner};
use crate::variant::{Rules, Symmetry};

/// A game is solved unasked if one core needs no more seconds.
const QUICK_SECONDS: f64 = 20.0;

/// No game with more positions is quick, which spares a closer look.
const QUICK_POSITIONS: f64 = 2e10;

/// Estimates, by factors that were fitted to a dozen games. The time can be out by a factor of two.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    id: TableId,
    /// Those that the solver works on, legal or not.
    pub positions: f64,
    /// In bytes, at the peak.
    pub memory: f64,
    /// The same if memory is short. It is less only in a game that suits [`lean`].
    least_memory: f64,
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
        let (area, sides) = (rules.geometry.area(), parts.len() as f64);
        let counts = Axes::of(&rules, id.material).map(|axes| axes.arrangement_counts(area - 2));
        let sum = |term: &dyn Fn(usize, f64) -> f64| -> f64 {
            let by_slots = counts.iter().flatten().enumerate();
            by_slots.map(|(slots, &arrangements)| term(slots, arrangements as f64)).sum()
        };
        let placements = id.material.placements(&rules, area - 2);
        let per_pair =
            sum(&|slots, count| binomial(area - 2, slots) * count).max(placements / 256.0);
        let pairs = parts.iter().map(pair_count).fold(0.0, f64::max);
        let (positions, blocks) = (pairs * placements, pairs * per_pair);
        let slices = pairs * sum(&|slots, _| binomial(area - 2, slots));

        let edges_among = |slots: usize| binomial(area, slots) * (8 * slots + area) as f64;
        let plans_among = |slots: usize| edges_among(slots).min((30 * slots * slots) as f64);
        let edges = sum(&|slots, _| edges_among(slots));
        let links = sum(&|slots, count| plans_among(slots) * count);

        // The search for traps keeps more planes, and passes over them again.
        let (planes, passes) = match endless_winner(&rules) {
            Some(_) => (10.0, 3.0),
            None if rules.repetition.punishes_perpetual_check => (6.0, 2.0),
            None => (3.0, 1.0),
        };
        let file = sides * (0.1 * positions + 2.5 * blocks + 1e5);
        let for_positions = 32.0 * planes * blocks + 0.23 * positions + (sides - 1.0) * file / 2.0;
        let for_moves = 6.0 * slices + 60.0 * edges + 72.0 * links;
        let memory = 1.5e7 + for_positions + for_moves;
        // The ends of the game take two planes, and the plies one beside the log and some lists.
        let for_lean = (68.0 * blocks).max(39.0 * blocks + 0.23 * positions);
        let nanoseconds = passes * (3500.0 * blocks + 10_000.0 * slices)
            + 10.0 * positions
            + 200.0 * (edges + links);
        Cost {
            id,
            positions: sides * positions,
            memory,
            least_memory: if lean::suits(&rules) { 1.5e7 + for_lean + for_moves } else { memory },
            file,
            // The larger the planes, the less of them stays in the processor's cache.
            seconds: sides * nanoseconds / 1e9 * (1.0 + 0.12 * (blocks / 1.2e6).max(1.0).log2()),
            whole_plane: 32.0 * per_pair * all_pairs(&rules).len() as f64,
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

    /// The memory for finding what is reachable too, with so many players to move.
    pub(super) fn of_survey(&self, movers: usize, is_mirrored: bool) -> f64 {
        let is_unfolded = !is_mirrored && Symmetry::of(&self.id.rules()).mirrors;
        let plane = self.whole_plane / if is_mirrored { 2.0 } else { 1.0 };
        let analysis = self.memory * if is_unfolded { 2.0 } else { 1.0 };
        (plane * (2 * movers + 2) as f64).max(plane * (movers + 1) as f64 + analysis)
    }

    /// The fastest that fits in so many bytes, or else the one that comes closest.
    pub(super) fn method(&self, free_memory: Option<u64>) -> Method {
        let is_short = shortage(self.memory, free_memory).is_some();
        if is_short && self.least_memory < self.memory { Method::Lean } else { Method::Fast }
    }

    /// What the solver takes if so many bytes are free.
    #[cfg(all(feature = "web", target_family = "wasm"))]
    pub fn memory_within(&self, free_memory: Option<u64>) -> f64 {
        match self.method(free_memory) {
            Method::Fast => self.memory,
            Method::Lean => self.least_memory,
        }
    }

    /// Refuses a table that cannot be made in so many bytes, if those are known.
    pub fn check(&self, free_memory: Option<u64>) -> Result<(), TableError> {
        if !self.id.is_within_reach() {
            Err(TableError::Unsolved(self.id.variant))
        } else if let Some(shortage) = shortage(self.least_memory, free_memory) {
            Err(self.refusal(&shortage))
        } else if !self.has_layout {
            Err(self.lacks_layout())
        } else {
            Ok(())
        }
    }

    fn lacks_layout(&self) -> TableError {
        self.refusal("have more arrangements of the pieces than a table can number")
    }

    fn refusal(&self, cause: &str) -> TableError {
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

/// Refuses a `task` that takes more than the free memory, if that is known.
pub fn check_memory(task: &str, memory: f64, free_memory: Option<u64>) -> Result<(), TableError> {
    shortage(memory, free_memory)
        .map_or(Ok(()), |it| Err(TableError::NoRoom(format!("{task} {it}"))))
}

fn shortage(memory: f64, free_memory: Option<u64>) -> Option<String> {
    let free = free_memory.map_or(usize::MAX as f64, |free| free as f64);
    let there_is = free_memory.map_or(String::new(), |_| format!(", and {} are free", Bytes(free)));
    (memory > free).then(|| format!("would need about {} of memory{there_is}", Bytes(memory)))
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
