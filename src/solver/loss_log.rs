//! Keeps the losses of each ply, and packs them into a table at the end.

use super::Workers;
use super::frontier::Frontier;
use super::kernel::Kernel;
use super::lanes::Lanes;
use crate::machine::Pages;
use crate::tablebase::layout::Layout;
use crate::tablebase::model::{Block, Counts, NOT_LOST};
use crate::tablebase::pieces::Lane;
use crate::tablebase::{Table, TableId, coded_slice};

/// The part of the time that passes before the table is packed.
pub const ANALYSIS_PERCENT: usize = 85;

/// The model learns as much from so many blocks as from all.
const SAMPLE_BLOCKS: usize = 40_000;

/// The lost positions of one pair of lions, from the fastest losses to the slowest.
#[derive(Default)]
pub struct LossLog(Vec<Page>);

/// The losses of one ply. At little over a byte each, they take far less than an array would.
struct Page {
    /// Where the gaps of each slice start, and where those of the last one end.
    starts: Vec<u32>,
    /// From one lost bit of a slice's blocks to the next: doubled, and plus one if that takes two bytes.
    gaps: Pages<u8>,
}

impl Page {
    #[inline(always)]
    fn new(losses: &Frontier) -> Page {
        let (mut starts, mut gaps, mut end) = (vec![0], vec![0; 2 * losses.positions() + 1], 0);
        for slice in 0..losses.slices() {
            let ((arrangements, blocks), mut last) = (losses.slice(slice), 0);
            for (&arrangement, block) in arrangements.iter().zip(blocks) {
                block.for_each_bit(|bit| {
                    let place = u16::from_le_bytes([bit, arrangement]);
                    let gap = place - std::mem::replace(&mut last, place);
                    let is_long = gap > 127;
                    gaps[end..end + 2]
                        .copy_from_slice(&(2 * gap + u16::from(is_long)).to_le_bytes());
                    end += 1 + usize::from(is_long);
                });
            }
            starts.push(end as u32);
        }
        // The last gap too is read as two bytes.
        let mut page =
            Page { starts, gaps: Pages::zeroed(end + 1).expect("the solver is out of memory") };
        page.gaps.copy_from_slice(&gaps[..=end]);
        page
    }

    /// Visits the arrangement and the lane of each loss in a slice.
    #[inline(always)]
    fn for_each(&self, slice: usize, mut visit: impl FnMut(u8, Lane)) {
        let (gaps, mut next, mut place) = (&*self.gaps, self.starts[slice] as usize, 0);
        while next < self.starts[slice + 1] as usize {
            let is_long = gaps[next] & 1;
            place += u16::from_le_bytes([gaps[next], gaps[next + 1] * is_long]) / 2;
            next += 1 + usize::from(is_long);
            let [bit, arrangement] = place.to_le_bytes();
            visit(arrangement, Lanes::lane(bit));
        }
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
            page.for_each(slice, |arrangement, lane| {
                blocks[usize::from(arrangement)][usize::from(lane.0)] = moves;
            });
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
            coded_slice::encode(layout, slice, &model, &loss_log.blocks(layout, number))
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
