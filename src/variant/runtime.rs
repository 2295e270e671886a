//! Rulesets that find their rules behind a pointer, and so serve any game.

use std::cell::RefCell;
use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::ruleset::{Ruleset, Shape};
use super::{Classes, Definition, Rules, Tables, Variant};
use crate::types::{Bitboard, Bits, Piece, PieceKind};

/// What a board needs of its game. Tables take over 100 KB, so they are made on demand, and only
/// those of the games played last are kept.
pub struct Prepared {
    rules: Rules,
    classes: Classes,
    twin: Option<Variant>,
    narrow: OnceLock<Box<Tables<u64>>>,
    wide: OnceLock<Box<Tables<u128>>>,
}

/// A thread's own count of references, so that threads do not contend for the shared one.
pub type Lease = Rc<Arc<Prepared>>;

impl Prepared {
    const MOST_CACHED: usize = 32;

    pub fn new(game @ &Definition { rules, twin, .. }: &Definition) -> Self {
        let classes = Classes::of(&rules, game.piece_values());
        Self { rules, classes, twin, narrow: OnceLock::new(), wide: OnceLock::new() }
    }

    pub fn of(game: Variant) -> Lease {
        thread_local!(static LAST: RefCell<Option<(Variant, Lease)>> = const { RefCell::new(None) });
        LAST.with_borrow_mut(|last| {
            last.take_if(|(other, _)| *other != game);
            Rc::clone(&last.get_or_insert_with(|| (game, Rc::new(Self::cached(game)))).1)
        })
    }

    fn cached(game: Variant) -> Arc<Self> {
        static RECENT: Mutex<VecDeque<(Variant, Arc<Prepared>)>> = Mutex::new(VecDeque::new());
        let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
        let found = recent.iter().position(|(other, _)| *other == game);
        let make = || Arc::new(Self { twin: game.twin(), ..Self::new(game.as_ref()) });
        let prepared = found.and_then(|at| recent.remove(at)).map_or_else(make, |(_, it)| it);
        recent.push_front((game, Arc::clone(&prepared)));
        recent.truncate(Self::MOST_CACHED);
        prepared
    }

    /// Whether the game has a rule, or a number of classes, that the other rulesets do without.
    pub fn needs_universal(&self) -> bool {
        self.classes.is_irregular || self.classes.count > FEW_CLASSES || self.twin.is_some()
    }

    /// The board must have at most 64 squares, and the game not need the universal ruleset.
    pub fn narrow(&self) -> Narrow<'_> {
        debug_assert!(self.rules.geometry.area() <= NarrowShape::SQUARES);
        debug_assert!(!self.needs_universal());
        Runtime(self, self.narrow.get_or_init(|| Box::new(Tables::<u64>::with_slides(&self.rules))))
    }

    pub fn wide(&self) -> Wide<'_> {
        debug_assert!(!self.needs_universal());
        Runtime(self, self.wide_tables())
    }

    pub fn universal(&self) -> Universal<'_> {
        Runtime(self, self.wide_tables())
    }

    fn wide_tables(&self) -> &Tables<u128> {
        self.wide.get_or_init(|| Box::new(Tables::<u128>::with_slides(&self.rules)))
    }
}

/// Nearly every game has no more classes, and each makes every copy of a board dearer.
const FEW_CLASSES: usize = 16;

/// Room for any game of so many squares and classes, without its rules. A board is stored so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyShape<B, const SQUARES: usize, const CLASSES: usize>(PhantomData<B>);

pub type NarrowShape = AnyShape<u64, 64, FEW_CLASSES>;
pub type WideShape = AnyShape<u128, 81, FEW_CLASSES>;
pub type UniversalShape = AnyShape<u128, 81, { Classes::MAX }>;

impl<B, const SQUARES: usize, const CLASSES: usize> AnyShape<B, SQUARES, CLASSES> {
    pub const NEW: Self = Self(PhantomData);
    pub const SQUARES: usize = SQUARES;
}

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Shape for AnyShape<B, SQUARES, CLASSES> {
    type Bits = B;
    type Cells = [Option<Piece>; SQUARES];
    type Sets = [Bitboard<B>; CLASSES];
    type Hand = [u8; PieceKind::SLOTS];
}

/// An [`AnyShape`] with its rules.
#[derive(Clone, Copy)]
pub struct Runtime<'a, B, const SQUARES: usize, const CLASSES: usize>(&'a Prepared, &'a Tables<B>);

pub type Narrow<'a> = Runtime<'a, u64, 64, FEW_CLASSES>;
pub type Wide<'a> = Runtime<'a, u128, 81, FEW_CLASSES>;
pub type Universal<'a> = Runtime<'a, u128, 81, { Classes::MAX }>;

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Shape
    for Runtime<'_, B, SQUARES, CLASSES>
{
    type Bits = B;
    type Cells = <AnyShape<B, SQUARES, CLASSES> as Shape>::Cells;
    type Sets = <AnyShape<B, SQUARES, CLASSES> as Shape>::Sets;
    type Hand = <AnyShape<B, SQUARES, CLASSES> as Shape>::Hand;
}

impl<B: Bits, const SQUARES: usize, const CLASSES: usize> Ruleset
    for Runtime<'_, B, SQUARES, CLASSES>
{
    const COMPILED: Option<Variant> = None;
    const IS_UNIVERSAL: bool = CLASSES == Classes::MAX;

    #[inline(always)]
    fn twin(&self) -> Option<Variant> {
        if Self::IS_UNIVERSAL { self.0.twin } else { None }
    }

    #[inline(always)]
    fn rules(&self) -> &Rules {
        &self.0.rules
    }

    #[inline(always)]
    fn classes(&self) -> &Classes {
        &self.0.classes
    }

    #[inline(always)]
    fn tables(&self) -> &Tables<B> {
        self.1
    }
}

impl<B, const SQUARES: usize, const CLASSES: usize> PartialEq for Runtime<'_, B, SQUARES, CLASSES> {
    fn eq(&self, other: &Self) -> bool {
        self.0.rules == other.0.rules
    }
}

impl<B, const SQUARES: usize, const CLASSES: usize> Eq for Runtime<'_, B, SQUARES, CLASSES> {}

impl<B, const SQUARES: usize, const CLASSES: usize> Debug for Runtime<'_, B, SQUARES, CLASSES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rules.geometry.fmt(f)
    }
}
