//! A hash table's array where memory is never given back.
//!
//! An array in one piece would seldom fit the hole that the last one left, so the memory would
//! grow with each. Segments of one size always do.

use std::io;
use std::ops::{Index, Range};

use bytemuck::Zeroable;

use super::Pages;

const SEGMENT_BYTES: usize = 8 << 20;

pub struct Segmented<T> {
    segments: Vec<Pages<T>>,
    length: usize,
}

impl<T: Zeroable> Segmented<T> {
    pub fn zeroed(length: usize) -> io::Result<Self> {
        let starts = (0..length).step_by(Self::SEGMENT);
        let segments = starts.map(|start| Pages::zeroed(Self::SEGMENT.min(length - start)));
        Ok(Self { segments: segments.collect::<io::Result<_>>()?, length })
    }

    pub fn prefer_huge_pages(&self) {}
}

impl<T> Segmented<T> {
    const SEGMENT: usize = SEGMENT_BYTES / size_of::<T>();

    pub fn len(&self) -> usize {
        self.length
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.segments.iter().flat_map(|segment| segment.iter())
    }

    /// Neighbouring slots: those of `span`, or the last of a segment whose end it would cross.
    #[inline(always)]
    pub fn window(&self, span: Range<usize>) -> &[T] {
        &self.segments[span.start / Self::SEGMENT][Self::within_segment(span)]
    }

    #[inline(always)]
    pub fn window_mut(&mut self, span: Range<usize>) -> &mut [T] {
        &mut self.segments[span.start / Self::SEGMENT][Self::within_segment(span)]
    }

    #[inline(always)]
    fn within_segment(span: Range<usize>) -> Range<usize> {
        let start = (span.start % Self::SEGMENT).min(Self::SEGMENT - span.len());
        start..start + span.len()
    }
}

impl<T> Index<usize> for Segmented<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        &self.segments[index / Self::SEGMENT][index % Self::SEGMENT]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_window_is_whole_and_keeps_its_place_on_either_side_of_a_segments_end() {
        let end = Segmented::<u64>::SEGMENT;
        let mut array = Segmented::<u64>::zeroed(end + 6).unwrap();
        array.prefer_huge_pages();
        assert_eq!((array.len(), array.iter().count()), (end + 6, end + 6));
        for (start, place) in [(3, 3), (end - 2, end - 4), (end + 2, end + 2)] {
            let values = [1, 2, 3, start as u64];
            array.window_mut(start..start + 4).copy_from_slice(&values);
            assert_eq!(array.window(start..start + 4), values);
            assert_eq!(array[place + 3], start as u64);
        }
    }
}
