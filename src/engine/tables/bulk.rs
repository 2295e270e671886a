//! Trades memory for speed when a table is probed many times.

use std::sync::atomic::AtomicU64;

use crate::host::{Host, NativeHost};
use crate::machine::Pages;
use crate::tablebase::{Memory, Table};

/// So many probes are not worth the memory that decoded blocks take.
const FEW_PROBES: u64 = 2000;

/// Has `table` keep the blocks that it decodes, if `count` probes are worth that.
pub fn expect_probes(table: &Table, count: u64) {
    if count > FEW_PROBES {
        table.keep_decoded_blocks(|words| memory_for_blocks(table, words));
    }
}

/// `None` if the blocks and the records that are kept with them would take half of what is free.
fn memory_for_blocks(table: &Table, words: usize) -> Option<Memory> {
    let bytes = words as u64 * size_of::<u64>() as u64 + table.size() as u64;
    // Pages count as free until they are written, so each part allows for the others.
    let needed = bytes * table.movers().len() as u64;
    if NativeHost::new().free_memory().is_some_and(|free| needed > free / 2) {
        return None;
    }
    let pages = Pages::<AtomicU64>::zeroed(words).ok()?;
    // Probes land all over a table, and with small pages each would wait for the page tables too.
    pages.prefer_huge_pages();
    Some(Box::new(pages))
}
