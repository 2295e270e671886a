use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use bytemuck::Pod;
use memmap2::MmapMut;

/// A large array of zeros, straight from the system and straight back to it. An allocator would
/// keep most of the solver's memory for as long as the engine runs.
pub struct Buffer<T> {
    pages: MmapMut,
    element: PhantomData<T>,
}

impl<T: Pod> Buffer<T> {
    pub fn zeroed(length: usize) -> Self {
        let pages =
            MmapMut::map_anon(length * size_of::<T>()).expect("the solver is out of memory");
        Buffer { pages, element: PhantomData }
    }
}

impl<T: Pod> Deref for Buffer<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        bytemuck::cast_slice(&self.pages)
    }
}

impl<T: Pod> DerefMut for Buffer<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(&mut self.pages)
    }
}
