//! `nn.bin`. docs/networks.md gives the format.

use std::io;

use nom::Parser;
use nom::multi::length_data;
use nom::number::complete::le_u32;
use thiserror::Error;

use super::layers::{Hidden, Layers, UNITS};
use super::{Accumulator, Features, StandardNetwork, WIDTH};
use crate::machine::Pages;
use crate::types::printable;

const VERSION: u32 = 0x7AF3_2F16;

/// The hashes stand for the shapes, and say nothing of the weights.
const LAYERS_HASH: u32 = 0x6333_7156;

const HASH_BYTES: usize = size_of::<u32>();
const SHOWN_DESCRIPTION: usize = 200;

/// Why a file that begins as a standard network cannot be used.
#[derive(Debug, Error)]
pub enum StandardError {
    #[error(
        "it is a network of another shape, \"{0:.SHOWN_DESCRIPTION$}\", but Raion reads HalfKP \
         and K-P with the layers {WIDTH}x2-{UNITS}-{UNITS}"
    )]
    Shape(String),
    #[error("it is damaged: it is truncated")]
    Truncated,
    #[error("it is damaged: there are bytes after its last layer")]
    TooLong,
    #[error("it is damaged: its parts do not have the shape that its header names")]
    Inconsistent,
    #[error("there is no memory for it")]
    Memory(#[from] io::Error),
}

impl Features {
    fn hash(self) -> u32 {
        match self {
            Self::HalfKp => 0x5D69_D7B8,
            Self::Kp => 0x3F57_15FF,
        }
    }
}

impl StandardNetwork {
    /// More than any file that can be read, with a long description.
    pub const MAX_BYTES: usize = Features::HalfKp.len() * size_of::<Accumulator>() + (1 << 20);

    /// Whether a file begins as one.
    pub fn is_one(bytes: &[u8]) -> bool {
        bytes.starts_with(&VERSION.to_le_bytes())
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, StandardError> {
        let (body, (_, hash, description)) = (le_u32, le_u32, length_data(le_u32))
            .parse(bytes)
            .map_err(|_: nom::Err<()>| StandardError::Truncated)?;
        let features = Features::ALL.into_iter().find(|it| it.hash() ^ LAYERS_HASH == hash);
        let shape = || StandardError::Shape(printable(&String::from_utf8_lossy(description)));
        let (features, mut reader) = (features.ok_or_else(shape)?, Reader(body));

        reader.expect(features.hash())?;
        let mut biases: Accumulator = bytemuck::Zeroable::zeroed();
        reader.fill(bytemuck::cast_slice_mut(&mut biases), i16::from_le_bytes)?;
        let mut rows = Pages::zeroed(features.len())?;
        rows.prefer_huge_pages();
        reader.fill(bytemuck::cast_slice_mut(&mut rows), i16::from_le_bytes)?;

        reader.expect(LAYERS_HASH)?;
        let mut layers: Box<Layers> = bytemuck::zeroed_box();
        reader.fill_layer(&mut layers.first)?;
        reader.fill_layer(&mut layers.second)?;
        reader.fill(std::slice::from_mut(&mut layers.output_bias), i32::from_le_bytes)?;
        reader.fill(&mut layers.output_weights, i8::from_le_bytes)?;
        if !reader.0.is_empty() {
            return Err(StandardError::TooLong);
        }
        Ok(Self { features, biases, rows, layers, checksum: crc32fast::hash(body) })
    }
}

/// What is left of the file.
struct Reader<'a>(&'a [u8]);

impl Reader<'_> {
    fn fill<T, const BYTES: usize>(
        &mut self,
        numbers: &mut [T],
        read: impl Fn([u8; BYTES]) -> T,
    ) -> Result<(), StandardError> {
        let bytes = self.0.split_off(..BYTES * numbers.len()).ok_or(StandardError::Truncated)?;
        for (number, &bytes) in numbers.iter_mut().zip(bytes.as_chunks().0) {
            *number = read(bytes);
        }
        Ok(())
    }

    fn expect(&mut self, hash: u32) -> Result<(), StandardError> {
        let found = self.0.split_off(..HASH_BYTES).ok_or(StandardError::Truncated)?;
        (found == hash.to_le_bytes()).then_some(()).ok_or(StandardError::Inconsistent)
    }

    /// The file has a row for each unit, and the kernels want one for each group of inputs.
    fn fill_layer<const N: usize>(&mut self, layer: &mut Hidden<N>) -> Result<(), StandardError> {
        self.fill(&mut layer.biases, i32::from_le_bytes)?;
        for unit in 0..UNITS {
            for weights in &mut layer.weights {
                self.fill(&mut weights.0[unit], i8::from_le_bytes)?;
            }
        }
        Ok(())
    }
}
