//! Dense sets of positions.

use std::ops::{Deref, DerefMut};

use super::lanes::Lanes;
use super::plans::WINDOW;
use crate::machine::Pages;
use crate::tablebase::TableError;

/// A bit for each position of some blocks.
pub struct Plane(Pages<Lanes>);

impl Plane {
    pub fn empty(blocks: usize) -> Result<Plane, TableError> {
        let pages = Pages::zeroed(blocks + WINDOW).map_err(|_| TableError::OutOfMemory)?;
        // A move leads anywhere, and with small pages would wait for the page tables too.
        pages.prefer_huge_pages();
        Ok(Plane(pages))
    }

    /// With room after the last block for a window that starts there.
    #[inline(always)]
    pub fn padded(&self) -> &[Lanes] {
        &self.0
    }

    pub fn copy(&self) -> Result<Plane, TableError> {
        let mut copy = Plane::empty(self.len())?;
        copy.copy_from_slice(self);
        Ok(copy)
    }

    pub fn has_positions(&self) -> bool {
        self.iter().any(|block| !block.is_empty())
    }
}

impl Deref for Plane {
    type Target = [Lanes];

    #[inline(always)]
    fn deref(&self) -> &[Lanes] {
        &self.0[..self.0.len() - WINDOW]
    }
}

impl DerefMut for Plane {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Lanes] {
        let blocks = self.len();
        &mut self.0[..blocks]
    }
}
