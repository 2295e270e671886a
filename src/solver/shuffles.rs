//! The inner loops, which take back moves for one slice. They alone are compiled for each kernel.

use bytemuck::{Pod, Zeroable};

use super::frontier::Listed;
use super::kernel::{Kernel, NOWHERE};
use super::lanes::Lanes;
use super::plane::Plane;
use super::plans::{Link, Plans, Run, WINDOW};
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
    fn pull<'a>(&self, count: usize, plane: &Plane, scratch: &'a mut Scratch) -> &'a [Lanes];

    /// The same for only some `arrangements`.
    fn pull_listed<'a>(
        &self,
        arrangements: &[u32],
        plane: &[Lanes],
        scratch: &'a mut Scratch,
    ) -> &'a [Lanes];

    /// Adds to `gathered` the lanes that have a move into `listed`.
    fn push(&self, listed: Listed, neighbours: &[Neighbour], gathered: &mut [Lanes]);

    /// Where a plan leads from a single position.
    fn follow(&self, plan: usize, arrangement: usize, lane: Lane) -> Option<(usize, Lane)>;
}

struct Prepared<K: Kernel> {
    kernel: K,
    plans: Plans,
    /// Both are filled up to a whole number of windows.
    rows: Vec<K::Rows>,
    columns: Vec<K::Columns>,
}

impl<K: Kernel + 'static> Prepared<K> {
    fn boxed(kernel: K, plans: Plans) -> Box<dyn Shuffles> {
        let picks = |axis: usize| {
            let count = plans.picks[axis].len().next_multiple_of(WINDOW);
            plans.picks[axis].iter().cycle().take(count)
        };
        let rows = picks(ROWS).map(|pick| kernel.rows(pick)).collect();
        let columns = picks(COLUMNS).map(|pick| kernel.columns(pick)).collect();
        Box::new(Prepared { kernel, plans, rows, columns })
    }
}

/// Borrowed as slices, whose addresses stay in registers whatever a loop writes.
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

    /// The same for a whole run. Meanwhile it asks the memory for the blocks from `soon` on.
    #[inline(always)]
    fn add_run<const IS_MASKED: bool>(
        &self,
        unions: &mut [K::Union],
        (run, links): (&Run, &[[u8; 4]]),
        blocks: &[Lanes],
        soon: &mut *const Lanes,
    ) {
        let [before, after, rows, columns] = run.windows;
        let unions: &mut [_; WINDOW] =
            unions[before as usize..].first_chunk_mut().expect("it is padded");
        let (blocks, rows, columns) =
            (window(blocks, after), window(self.rows, rows), window(self.columns, columns));
        for link in links {
            // Two blocks share a cache line.
            prefetch(std::mem::replace(soon, soon.wrapping_add(2)));
            let (union, after) = (&mut unions[usize::from(link[0])], &blocks[usize::from(link[1])]);
            let (rows, columns) = (&rows[usize::from(link[2])], &columns[usize::from(link[3])]);
            *union = if IS_MASKED {
                self.kernel.take_back_masked(*union, after, rows, columns)
            } else {
                self.kernel.take_back(*union, after, rows, columns)
            };
        }
    }
}

impl<K: Kernel> Prepared<K> {
    #[inline(always)]
    fn picks(&self) -> Picks<'_, K> {
        Picks { kernel: self.kernel, rows: &self.rows, columns: &self.columns }
    }

    /// Leaves the `unions` empty.
    #[inline(always)]
    fn take(&self, unions: &mut [K::Union], found: &mut [Lanes]) {
        for (found, union) in found.iter_mut().zip(unions) {
            *found = self.kernel.lanes(std::mem::replace(union, K::Union::zeroed()));
        }
    }
}

impl<K: Kernel> Shuffles for Prepared<K> {
    fn pull<'a>(&self, count: usize, plane: &Plane, scratch: &'a mut Scratch) -> &'a [Lanes] {
        let Scratch { neighbours, unions, blocks } = scratch;
        let unions: &mut [K::Union] = bytemuck::cast_slice_mut(at_least(unions, count + WINDOW));
        let (found, plane) = (at_least(blocks, count), plane.padded());
        self.kernel.run(
            #[inline(always)]
            || {
                let picks = self.picks();
                for (number, neighbour) in neighbours.iter().enumerate() {
                    let blocks = &plane[neighbour.first_block..];
                    let soon = neighbours.get(number + 2).unwrap_or(neighbour).first_block;
                    let mut soon = plane.as_ptr().wrapping_add(soon);
                    for (run, links) in self.plans.runs(neighbour.plan) {
                        if run.is_masked {
                            picks.add_run::<true>(unions, (run, links), blocks, &mut soon);
                        } else {
                            picks.add_run::<false>(unions, (run, links), blocks, &mut soon);
                        }
                    }
                }
                self.take(unions, found);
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
                let follow =
                    |it: &Neighbour| (self.plans.by_before(it.plan), &plane[it.first_block..]);
                // The successors lie all over memory, so ask for them all before waiting for any.
                for (links, blocks) in neighbours.iter().map(follow) {
                    arrangements.iter().for_each(|&it| {
                        prefetch(blocks.as_ptr().wrapping_add(links[it as usize].after()))
                    });
                }
                for (links, blocks) in neighbours.iter().map(follow) {
                    for (union, &arrangement) in unions.iter_mut().zip(arrangements) {
                        let link = links[arrangement as usize];
                        *union = picks.add(*union, link, &blocks[link.after()]);
                    }
                }
                self.take(unions, found);
            },
        );
        found
    }

    fn push(&self, listed: Listed, neighbours: &[Neighbour], gathered: &mut [Lanes]) {
        self.kernel.run(
            #[inline(always)]
            || {
                let picks = self.picks();
                // Every inner loop has the same length, which the processor soon predicts.
                for neighbour in neighbours {
                    let links = self.plans.by_after(neighbour.plan);
                    let found = &mut gathered[neighbour.first_block..];
                    for (&arrangement, after) in listed.arrangements.iter().zip(listed.blocks) {
                        let link = links[arrangement as usize];
                        let before = &mut found[link.before()];
                        *before =
                            *before | self.kernel.lanes(picks.add(K::Union::zeroed(), link, after));
                    }
                }
            },
        );
    }

    fn follow(&self, plan: usize, arrangement: usize, lane: Lane) -> Option<(usize, Lane)> {
        let link = self.plans.by_before(plan)[arrangement];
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
fn window<T>(elements: &[T], start: u32) -> &[T; WINDOW] {
    elements[start as usize..].first_chunk().expect("it is padded")
}
