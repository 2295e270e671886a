//! Keeps the losses of each ply, and packs them into a table at the end.

use super::frontier::Frontier;
use super::kernel::Kernel;
use super::{ANALYSIS_PERCENT, Workers};
use crate::machine::Pages;
use crate::tablebase::layout::Layout;
use crate::tablebase::model::{Block, Counts, NOT_LOST};
use crate::tablebase::pieces::Lane;
use crate::tablebase::{Table, TableId, record};

/// The model learns as much from so many blocks as from all.
const SAMPLE_BLOCKS: usize = 40_000;

/// The lost positions of one pair of lions, from the fastest losses to the slowest.
#[derive(Default)]
pub struct LossLog(Vec<Page>);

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

impl LossLog {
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

/// `None` if the work is cancelled first.
pub fn pack(
    id: TableId,
    layout: &Layout,
    loss_logs: Vec<LossLog>,
    workers: &Workers,
) -> Option<Table> {
    let longest = u8::try_from(loss_logs[0].0.len()).expect("no loss takes 256 moves");
    let model = sample(layout, &loss_logs, workers).model(longest);
    let records = workers.map(loss_logs.into_iter().enumerate(), |(pair, loss_log)| {
        workers.report(ANALYSIS_PERCENT + (100 - ANALYSIS_PERCENT) * pair / layout.lions.len());
        let encode = |(number, slice)| {
            record::encode(layout, slice, &model, &loss_log.blocks(layout, number))
        };
        workers.in_turn(layout.slices_of(pair).iter().enumerate()).map(encode).collect::<Vec<_>>()
    })?;
    Some(Table::assemble(id, model, records.into_iter().flatten().collect()))
}

fn sample(layout: &Layout, loss_logs: &[LossLog], workers: &Workers) -> Counts {
    let stride = (layout.blocks_per_pair * loss_logs.len() / SAMPLE_BLOCKS) | 1;
    let mut counts = Counts::new();
    for (number, slice) in workers.in_turn(layout.slices.iter().enumerate().step_by(stride)) {
        let loss_log = &loss_logs[number / layout.slices_per_pair()];
        let blocks = loss_log.blocks(layout, number % layout.slices_per_pair());
        let capture = slice.capture();
        for (arrangement, block) in layout.arrangements(slice.slots()).iter().zip(&blocks) {
            counts.add(arrangement.unguarded(&capture), block);
        }
    }
    counts
}
