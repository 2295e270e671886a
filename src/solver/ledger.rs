//! Keeps the losses of each ply, and packs them into a table at the end.

use super::frontier::Frontier;
use super::kernel::Kernel;
use super::{ANALYSIS_PERCENT, Crew};
use crate::machine::Pages;
use crate::tablebase::layout::Layout;
use crate::tablebase::model::{Block, Counts, NOT_LOST};
use crate::tablebase::pieces::Lane;
use crate::tablebase::{Table, TableId, record};

/// The model learns as much from so many blocks as from all.
const SAMPLE_BLOCKS: usize = 40_000;

/// The lost positions of one pair of lions, from the fastest losses to the slowest.
#[derive(Default)]
pub struct Ledger(Vec<Page>);

/// The losses of one ply. At two bytes each, they take far less than an array would.
struct Page {
    /// Where the positions of each slice start, and where those of the last one end.
    starts: Vec<u32>,
    /// The arrangement and the lane.
    positions: Pages<[u8; 2]>,
}

impl Page {
    #[inline(always)]
    fn new(losses: &Frontier) -> Page {
        let mut page = Page {
            starts: vec![0],
            positions: Pages::zeroed(losses.positions()).expect("the solver is out of memory"),
        };
        let (positions, mut count) = (&mut *page.positions, 0);
        for slice in 0..losses.slices() {
            let (arrangements, blocks) = losses.slice(slice);
            for (&arrangement, block) in arrangements.iter().zip(blocks) {
                block.for_each(|lane| {
                    positions[count] = [arrangement, lane.0];
                    count += 1;
                });
            }
            page.starts.push(count as u32);
        }
        page
    }
}

impl Ledger {
    pub fn record(&mut self, kernel: impl Kernel, losses: &Frontier) {
        self.0.push(kernel.run(
            #[inline(always)]
            || Page::new(losses),
        ));
    }

    /// The entries of one of the pair's slices.
    fn blocks(&self, layout: &Layout, slice: usize) -> Vec<Block> {
        let mut blocks = vec![[NOT_LOST; Lane::COUNT]; layout.blocks(&layout.slices[slice]).len()];
        for (moves, page) in (1..=u8::MAX).zip(&self.0) {
            let span = page.starts[slice] as usize..page.starts[slice + 1] as usize;
            for &[arrangement, lane] in &page.positions[span] {
                blocks[usize::from(arrangement)][usize::from(lane)] = moves;
            }
        }
        blocks
    }
}

/// `None` if the crew is dismissed first.
pub fn pack(id: TableId, layout: &Layout, ledgers: Vec<Ledger>, crew: &Crew) -> Option<Table> {
    let longest = u8::try_from(ledgers[0].0.len()).expect("no loss takes 256 moves");
    let model = sample(layout, &ledgers).model(longest);
    let records = crew.map(ledgers.into_iter().enumerate(), |(pair, ledger)| {
        crew.report(ANALYSIS_PERCENT + (100 - ANALYSIS_PERCENT) * pair / layout.lions.len());
        let encode =
            |(number, slice)| record::encode(layout, slice, &model, &ledger.blocks(layout, number));
        layout.slices_of(pair).iter().enumerate().map(encode).collect::<Vec<_>>()
    })?;
    Some(Table::assemble(id, model, records.into_iter().flatten().collect()))
}

fn sample(layout: &Layout, ledgers: &[Ledger]) -> Counts {
    let stride = (layout.blocks_per_pair * ledgers.len() / SAMPLE_BLOCKS) | 1;
    let mut counts = Counts::new();
    for (number, slice) in layout.slices.iter().enumerate().step_by(stride) {
        let ledger = &ledgers[number / layout.slices_per_pair()];
        let blocks = ledger.blocks(layout, number % layout.slices_per_pair());
        let capture = slice.capture();
        for (arrangement, block) in layout.arrangements(slice.slots()).iter().zip(&blocks) {
            counts.add(arrangement.unguarded(&capture), block);
        }
    }
    counts
}
