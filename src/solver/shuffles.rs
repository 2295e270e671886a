//! The inner loops, which take back moves for one slice. They alone are compiled for each kernel.

use bytemuck::{Pod, Zeroable};

use super::frontier::Listed;
use super::kernel::{Kernel, NOWHERE};
use super::lanes::Lanes;
use super::plans::{Link, Plans};
use crate::machine::{self, prefetch};
use crate::tablebase::lanes::{COLUMNS, Lane, ROWS};

/// The instructions that a solver uses. They have no bearing on its table.
#[derive(Clone, Copy)]
pub enum Instructions {
    #[cfg(target_arch = "x86_64")]
    Avx512Gfni(machine::Avx512Gfni),
    #[cfg(target_arch = "x86_64")]
    Avx2(machine::Avx2),
    Portable,
}

impl Instructions {
    /// Those that the processor has, the fastest first.
    pub fn supported() -> impl Iterator<Item = Instructions> {
        let detected = [
            #[cfg(target_arch = "x86_64")]
            machine::Avx512Gfni::detect().map(Self::Avx512Gfni),
            #[cfg(target_arch = "x86_64")]
            machine::Avx2::detect().map(Self::Avx2),
            Some(Self::Portable),
        ];
        detected.into_iter().flatten()
    }

    pub fn best() -> Instructions {
        Self::supported().next().unwrap_or(Self::Portable)
    }

    pub fn prepare(self, plans: Plans) -> Box<dyn Shuffles> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512Gfni(kernel) => Prepared::boxed(kernel, plans),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(kernel) => Prepared::boxed(kernel, plans),
            Self::Portable => Prepared::boxed(machine::Portable, plans),
        }
    }
}

/// An edge between two slices: where the blocks at its far end begin, and its plan.
#[derive(Clone, Copy)]
pub struct Neighbour {
    pub first_block: usize,
    pub plan: usize,
}

/// Room for any kernel's union.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct Room([Lanes; 2]);

#[derive(Default)]
pub struct Scratch {
    /// The edges that the next call follows.
    pub neighbours: Vec<Neighbour>,
    /// Zeros between calls.
    unions: Vec<Room>,
    blocks: Vec<Lanes>,
}

pub trait Shuffles: Send + Sync {
    /// For each of a slice's `count` arrangements, the lanes that have a move into `plane`.
    fn pull<'a>(&self, count: usize, plane: &[Lanes], scratch: &'a mut Scratch) -> &'a [Lanes];

    /// The same for only some `arrangements`.
    fn pull_listed<'a>(
        &self,
        arrangements: &[u32],
        plane: &[Lanes],
        scratch: &'a mut Scratch,
    ) -> &'a [Lanes];

    /// Adds to `gathered` the lanes that have a move into `listed`, of a slice of `count` blocks.
    fn push(&self, listed: Listed, count: usize, gathered: &mut [Lanes], scratch: &mut Scratch);

    /// Where a plan leads from a single position.
    fn follow(&self, plan: usize, arrangement: usize, lane: Lane) -> Option<(usize, Lane)>;
}

struct Prepared<K: Kernel> {
    kernel: K,
    plans: Plans,
    rows: Vec<K::Rows>,
    columns: Vec<K::Columns>,
}

impl<K: Kernel + 'static> Prepared<K> {
    fn boxed(kernel: K, plans: Plans) -> Box<dyn Shuffles> {
        let rows = plans.picks[ROWS].iter().map(|pick| kernel.rows(pick)).collect();
        let columns = plans.picks[COLUMNS].iter().map(|pick| kernel.columns(pick)).collect();
        Box::new(Prepared { kernel, plans, rows, columns })
    }
}

/// Borrowed as slices, whose addresses stay in registers whatever a loop writes.
#[derive(Clone, Copy)]
struct Picks<'a, K: Kernel> {
    kernel: K,
    rows: &'a [K::Rows],
    columns: &'a [K::Columns],
}

impl<K: Kernel> Picks<'_, K> {
    /// Adds to `union` the lanes from which `link` leads into `after`.
    #[inline(always)]
    fn add(&self, union: K::Union, link: Link, after: &Lanes) -> K::Union {
        self.kernel.take_back(union, after, &self.rows[link.rows()], &self.columns[link.columns()])
    }

    #[inline(always)]
    fn add_to(&self, before: &mut Lanes, link: Link, after: &Lanes) {
        *before = *before | self.kernel.lanes(self.add(K::Union::zeroed(), link, after));
    }
}

impl<K: Kernel> Prepared<K> {
    #[inline(always)]
    fn picks(&self) -> Picks<'_, K> {
        Picks { kernel: self.kernel, rows: &self.rows, columns: &self.columns }
    }
}

impl<K: Kernel> Shuffles for Prepared<K> {
    fn pull<'a>(&self, count: usize, plane: &[Lanes], scratch: &'a mut Scratch) -> &'a [Lanes] {
        let Scratch { neighbours, unions, blocks } = scratch;
        let unions: &mut [K::Union] = bytemuck::cast_slice_mut(at_least(unions, count));
        let found = at_least(blocks, count);
        self.kernel.run(
            #[inline(always)]
            || {
                let picks = self.picks();
                for (number, neighbour) in neighbours.iter().enumerate() {
                    let blocks = &plane[neighbour.first_block..];
                    let soon =
                        &plane[neighbours.get(number + 2).unwrap_or(neighbour).first_block..];
                    for (index, &link) in self.plans.all[neighbour.plan].links.iter().enumerate() {
                        // Two blocks share a cache line.
                        prefetch_at(soon, 2 * index);
                        let union = &mut unions[link.before()];
                        *union = picks.add(*union, link, &blocks[link.after()]);
                    }
                }
                for (found, union) in found.iter_mut().zip(unions) {
                    *found = self.kernel.lanes(std::mem::replace(union, K::Union::zeroed()));
                }
            },
        );
        found
    }

    fn pull_listed<'a>(
        &self,
        arrangements: &[u32],
        plane: &[Lanes],
        scratch: &'a mut Scratch,
    ) -> &'a [Lanes] {
        let Scratch { neighbours, unions, blocks } = scratch;
        let unions: &mut [K::Union] =
            bytemuck::cast_slice_mut(at_least(unions, arrangements.len()));
        let found = at_least(blocks, arrangements.len());
        self.kernel.run(
            #[inline(always)]
            || {
                let picks = self.picks();
                let follow = |it: &Neighbour| {
                    (&self.plans.all[it.plan].by_before[..], &plane[it.first_block..])
                };
                // The successors lie all over memory, so ask for them all before waiting for any.
                for (links, blocks) in neighbours.iter().map(follow) {
                    arrangements
                        .iter()
                        .for_each(|&it| prefetch_at(blocks, links[it as usize].after()));
                }
                for (links, blocks) in neighbours.iter().map(follow) {
                    for (union, &arrangement) in unions.iter_mut().zip(arrangements) {
                        let link = links[arrangement as usize];
                        *union = picks.add(*union, link, &blocks[link.after()]);
                    }
                }
                for (found, union) in found.iter_mut().zip(unions) {
                    *found = self.kernel.lanes(std::mem::replace(union, K::Union::zeroed()));
                }
            },
        );
        found
    }

    fn push(&self, listed: Listed, count: usize, gathered: &mut [Lanes], scratch: &mut Scratch) {
        let Scratch { neighbours, blocks, .. } = scratch;
        let all = at_least(blocks, count);
        self.kernel.run(
            #[inline(always)]
            || {
                let (picks, mut is_spread) = (self.picks(), false);
                for neighbour in neighbours.iter() {
                    let (plan, found) =
                        (&self.plans.all[neighbour.plan], &mut gathered[neighbour.first_block..]);
                    if plan.links.len() >= listed.blocks.len() {
                        let links = &plan.by_after[..];
                        for (&arrangement, after) in listed.arrangements.iter().zip(listed.blocks) {
                            let link = links[arrangement as usize];
                            picks.add_to(&mut found[link.before()], link, after);
                        }
                        continue;
                    }
                    if !std::mem::replace(&mut is_spread, true) {
                        all.fill(Lanes::EMPTY);
                        listed.iter().for_each(|(arrangement, lanes)| all[arrangement] = lanes);
                    }
                    for &link in &plan.links {
                        picks.add_to(&mut found[link.before()], link, &all[link.after()]);
                    }
                }
            },
        );
    }

    fn follow(&self, plan: usize, arrangement: usize, lane: Lane) -> Option<(usize, Lane)> {
        let link = self.plans.all[plan].by_before[arrangement];
        let code = |axis: usize, pick: usize| {
            self.plans.picks[axis][pick][usize::from(lane.codes()[axis])]
        };
        let codes = [code(COLUMNS, link.columns()), code(ROWS, link.rows())];
        (!codes.contains(&NOWHERE)).then(|| (link.after(), Lane::new(codes)))
    }
}

fn at_least<T: Zeroable + Clone>(buffer: &mut Vec<T>, length: usize) -> &mut [T] {
    if buffer.len() < length {
        buffer.resize(length, T::zeroed());
    }
    &mut buffer[..length]
}

#[inline(always)]
fn prefetch_at(blocks: &[Lanes], index: usize) {
    prefetch(blocks.as_ptr().wrapping_add(index));
}
