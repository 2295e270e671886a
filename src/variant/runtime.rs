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

    pub fn new(&Definition { rules, values, twin, .. }: &Definition) -> Self {
        let classes = Classes::of(&rules, &values).expect("a definition has few classes");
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

    /// The board must have at most 64 squares, and the game no twin.
    pub fn narrow(&self) -> Narrow<'_> {
        debug_assert!(self.rules.geometry.area() <= NarrowShape::SQUARES && self.twin.is_none());
        Runtime(self, self.narrow.get_or_init(|| Box::new(Tables::<u64>::with_slides(&self.rules))))
    }

    pub fn wide(&self) -> Wide<'_> {
        Runtime(self, self.wide.get_or_init(|| Box::new(Tables::<u128>::with_slides(&self.rules))))
    }
}

/// Room for any game of at most `SQUARES` squares, without its rules. A board is stored so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct AnyShape<B, const SQUARES: usize>(PhantomData<B>);

pub type NarrowShape = AnyShape<u64, 64>;
pub type WideShape = AnyShape<u128, 81>;

impl<B, const SQUARES: usize> AnyShape<B, SQUARES> {
    pub const NEW: Self = Self(PhantomData);
    pub const SQUARES: usize = SQUARES;
}

impl<B: Bits, const SQUARES: usize> Shape for AnyShape<B, SQUARES> {
    type Bits = B;
    type Cells = [Option<Piece>; SQUARES];
    type Sets = [Bitboard<B>; Classes::MAX];
    type Hand = [u8; PieceKind::SLOTS];
}

/// An [`AnyShape`] with its rules.
#[derive(Clone, Copy)]
pub struct Runtime<'a, B, const SQUARES: usize>(&'a Prepared, &'a Tables<B>);

pub type Narrow<'a> = Runtime<'a, u64, 64>;
pub type Wide<'a> = Runtime<'a, u128, 81>;

impl<B: Bits, const SQUARES: usize> Shape for Runtime<'_, B, SQUARES> {
    type Bits = B;
    type Cells = <AnyShape<B, SQUARES> as Shape>::Cells;
    type Sets = <AnyShape<B, SQUARES> as Shape>::Sets;
    type Hand = <AnyShape<B, SQUARES> as Shape>::Hand;
}

impl<B: Bits, const SQUARES: usize> Ruleset for Runtime<'_, B, SQUARES> {
    const COMPILED: Option<Variant> = None;
    const IS_UNIVERSAL: bool = SQUARES == WideShape::SQUARES;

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

impl<B, const SQUARES: usize> PartialEq for Runtime<'_, B, SQUARES> {
    fn eq(&self, other: &Self) -> bool {
        self.0.rules == other.0.rules
    }
}

impl<B, const SQUARES: usize> Eq for Runtime<'_, B, SQUARES> {}

impl<B, const SQUARES: usize> Debug for Runtime<'_, B, SQUARES> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.rules.geometry.fmt(f)
    }
}
