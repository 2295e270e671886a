//! Large arrays of zeros from the allocator, where there is no system to map them.

use std::io;
use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

pub struct Pages<T>(Box<[T]>);

impl<T: Zeroable> Pages<T> {
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let elements = bytemuck::try_zeroed_slice_box(length);
        elements.map(Self).map_err(|()| io::ErrorKind::OutOfMemory.into())
    }

    pub fn prefer_huge_pages(&self) {}
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}
