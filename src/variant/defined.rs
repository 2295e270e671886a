//! A game whose rules were read at run time.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::ruleset::{Prepared, Runtime};
use super::source::Source;
use super::{Classes, Narrow, Rules, Tables, Variant, Wide};

/// A handle to the rules of a game that is not compiled in. They last as long as the program, and
/// reading the same definition again costs no more memory.
#[derive(Clone, Copy)]
pub struct Defined(&'static Definition);

struct Definition {
    source: Arc<Source>,
    text: OnceLock<String>,
    in_version_1: OnceLock<Option<Variant>>,
    rules: Rules,
    classes: Classes,
    twin: Option<Variant>,
    runtime: OnceLock<AnyRuntime>,
}

/// A game's [`Ruleset`](super::Ruleset) on the narrowest bitboard that holds its board.
#[derive(Clone, Copy)]
pub enum AnyRuntime {
    Narrow(Narrow),
    Wide(Wide),
}

impl Defined {
    /// The game that `source` defines. `read` gives its rules, unless they are known already, and
    /// the compiled game that it differs from only in how it starts.
    pub(crate) fn of_source<E>(
        source: &Arc<Source>,
        read: impl FnOnce() -> Result<(Rules, Classes, Option<Variant>), E>,
    ) -> Result<Self, E> {
        static KNOWN: Mutex<Vec<Defined>> = Mutex::new(Vec::new());
        let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&defined) = known.iter().find(|defined| defined.0.source == *source) {
            return Ok(defined);
        }
        let (rules, classes, twin) = read()?;
        let definition = Definition {
            source: Arc::clone(source),
            text: OnceLock::new(),
            in_version_1: OnceLock::new(),
            rules,
            classes,
            twin,
            runtime: OnceLock::new(),
        };
        let defined = Self(leak(definition));
        known.push(defined);
        Ok(defined)
    }

    /// The sections of a `variants.ini` that define it, without the built-in ones among its parents.
    pub(super) fn text(self) -> &'static str {
        self.0.text.get_or_init(|| self.0.source.to_string())
    }

    /// What `read` makes of its text, unless that is this very game.
    pub(super) fn in_version_1(
        self,
        read: impl FnOnce(&str) -> Option<Variant>,
    ) -> Option<Variant> {
        let read = || read(self.text()).filter(|&game| game != Variant::Defined(self));
        *self.0.in_version_1.get_or_init(read)
    }

    pub(crate) const fn rules(self) -> &'static Rules {
        &self.0.rules
    }

    pub(super) fn twin(self) -> Option<Variant> {
        self.0.twin
    }

    pub(super) fn checksum(self) -> u32 {
        self.0.source.checksum
    }

    /// The tables are made when the game is first played.
    pub(crate) fn runtime(self) -> AnyRuntime {
        *self.0.runtime.get_or_init(|| {
            let &Definition { rules, classes, .. } = self.0;
            let prepared = leak(Prepared { variant: Variant::Defined(self), rules, classes });
            match tables_for(self.rules()) {
                AnyTables::Narrow(tables) => AnyRuntime::Narrow(Runtime(prepared, tables)),
                AnyTables::Wide(tables) => AnyRuntime::Wide(Runtime(prepared, tables)),
            }
        })
    }
}

#[derive(Clone, Copy)]
enum AnyTables {
    Narrow(&'static Tables<u64>),
    Wide(&'static Tables<u128>),
}

/// Tables are large, so games that move alike share them.
fn tables_for(rules: &'static Rules) -> AnyTables {
    static KNOWN: Mutex<Vec<(&Rules, AnyTables)>> = Mutex::new(Vec::new());
    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(&(_, tables)) = known.iter().find(|(other, _)| other.moves_like(rules)) {
        return tables;
    }
    let tables = if rules.geometry.area() <= u64::BITS as usize {
        AnyTables::Narrow(leak(Tables::<u64>::with_slides(rules)))
    } else {
        AnyTables::Wide(leak(Tables::<u128>::with_slides(rules)))
    };
    known.push((rules, tables));
    tables
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

impl PartialEq for Defined {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl Eq for Defined {}

impl Hash for Defined {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.rules().names.id.hash(state);
    }
}

impl fmt::Debug for Defined {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.rules().names.id)
    }
}
