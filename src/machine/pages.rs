//! Large arrays of zeros, straight from the system and straight back to it.
//!
//! An allocator would write to every page at once, and keep the memory for as long as the engine
//! runs.

use std::io;
use std::marker::PhantomData;
use std::ops::{Deref, DerefMut, Range};

use bytemuck::Zeroable;
use memmap2::{MmapMut, MmapRaw};

/// No system has smaller pages.
const ALIGNMENT: usize = 4096;

pub struct Pages<T> {
    /// It hands out raw pointers only, so no reference to the bytes exists beside those to `T`s.
    map: MmapRaw,
    length: usize,
    elements: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// The system supplies each page when it is first touched.
    pub fn zeroed(length: usize) -> io::Result<Self> {
        const { assert!(align_of::<T>() <= ALIGNMENT && !std::mem::needs_drop::<T>()) };
        let bytes = length.checked_mul(size_of::<T>()).ok_or(io::ErrorKind::OutOfMemory)?;
        Ok(Self { map: MmapMut::map_anon(bytes)?.into(), length, elements: PhantomData })
    }

    /// Only a hint: small pages work too, more slowly.
    pub fn prefer_huge_pages(&self) {
        #[cfg(target_os = "linux")]
        let _ = self.map.advise(memmap2::Advice::HugePage);
    }

    /// Neighbouring slots of a hash table.
    #[inline(always)]
    pub fn window(&self, span: Range<usize>) -> &[T] {
        &self[span]
    }

    #[inline(always)]
    pub fn window_mut(&mut self, span: Range<usize>) -> &mut [T] {
        &mut self[span]
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the map is private to `self`, aligned, and long enough. It began as zeros, which
        // are valid `T`s. The pointer is the system's own, so atomics may be written through it.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.length) }
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`, and `self` is borrowed exclusively.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.length) }
    }
}
