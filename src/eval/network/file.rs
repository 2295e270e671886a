//! A network as a file. docs/networks.md gives the format.

use std::io;
use std::path::Path;

use nom::Parser;
use nom::multi::length_data;
use nom::number::complete::{le_u8, le_u16, le_u32};
use thiserror::Error;

use super::tension::CONTROL_INPUTS;
use super::{Block, Fingerprint, HIDDEN, LANES, Layout, MAX_WIDTH, Network, Row, Unit, is_width};
use crate::host::Host;
use crate::types::Geometry;
use crate::variant::Variant;

const MAGIC: &[u8; 8] = b"RAIONNET";
pub(super) const VERSION: u32 = 4;
const CHECKSUM_BYTES: usize = 4;

/// From version 3 a weight is one byte, or else this one and two more.
const ESCAPE: u8 = i8::MIN as u8;

/// More than any network, so that a wrong file is refused without reading all of it.
const MAX_BYTES: u64 = 16 << 20;

/// Why a file is not a network that can be used.
#[derive(Debug, Error)]
pub enum NetworkError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Raion network")]
    NotANetwork,
    #[error("it has format version {0}, but this Raion reads versions up to {VERSION}")]
    Version(u32),
    #[error("it is for a {0} board, which has no network of format version 1")]
    Board(Geometry),
    #[error(
        "it has {0} lanes and {1} units, but this Raion needs a multiple of {LANES} up to \
         {MAX_WIDTH}, and {HIDDEN}"
    )]
    Shape(u16, u16),
    #[error("it is damaged: it is truncated")]
    Truncated,
    #[error("it is damaged: it does not match its checksum")]
    Damaged,
}

impl Network {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(&host.read(path, MAX_BYTES as usize)?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (Header { version, game, rules, inputs, width }, body) = read_header(bytes)?;
        let mut reader = Reader { rest: body, is_packed: version >= 3 };
        let mut blocks = vec![Block::zeroed(inputs + lacking(version)); width / LANES];
        let mut units = [Unit::default(); HIDDEN];
        for input in 0..inputs {
            blocks.iter_mut().try_for_each(|block| reader.fill(&mut block.rows[input]))?;
        }
        for (index, unit) in units.iter_mut().enumerate() {
            for side in 0..2 {
                blocks.iter_mut().try_for_each(|it| reader.fill(&mut it.weights[index][side]))?;
            }
            *unit = Unit { bias: reader.weight()?, worth: reader.weight()? };
        }
        let (tempo, seal) = (reader.weight()?, reader.rest);
        if seal.len() < CHECKSUM_BYTES {
            return Err(NetworkError::Truncated);
        }
        let checksum = crc32fast::hash(&bytes[..bytes.len() - seal.len()]);
        if seal != checksum.to_le_bytes() {
            return Err(NetworkError::Damaged);
        }
        Ok(Self { version, game, rules, blocks, units, tempo, checksum })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.unsealed_bytes()[..], &self.checksum.to_le_bytes()].concat()
    }

    /// The file up to its checksum.
    pub(super) fn unsealed_bytes(&self) -> Vec<u8> {
        let Geometry { files, ranks } = self.rules.geometry;
        let mut bytes = [&MAGIC[..], &self.version.to_le_bytes(), &[files, ranks]].concat();
        let inputs = self.inputs() - lacking(self.version);
        if self.version > 1 {
            bytes.extend(self.rules.hash.to_le_bytes());
            let shape = [inputs, self.width(), HIDDEN];
            bytes.extend(shape.into_iter().flat_map(|count| (count as u16).to_le_bytes()));
            bytes.push(self.game.len() as u8);
            bytes.extend(self.game.bytes());
        }
        let mut write = |weights: &[i16]| {
            for &weight in weights {
                match i8::try_from(weight).map(i8::cast_unsigned) {
                    _ if self.version < 3 => bytes.extend(weight.to_le_bytes()),
                    Ok(ESCAPE) | Err(_) => {
                        bytes.push(ESCAPE);
                        bytes.extend(weight.to_le_bytes());
                    }
                    Ok(byte) => bytes.push(byte),
                }
            }
        };
        for input in 0..inputs {
            self.blocks.iter().for_each(|block| write(&block.rows[input].0));
        }
        for (index, Unit { bias, worth }) in self.units.iter().enumerate() {
            for side in 0..2 {
                self.blocks.iter().for_each(|block| write(&block.weights[index][side].0));
            }
            write(&[*bias, *worth]);
        }
        write(&[self.tempo]);
        bytes
    }
}

/// So many of the last inputs have no rows in a file of this version, and count for nothing.
const fn lacking(version: u32) -> usize {
    if version < 4 { CONTROL_INPUTS } else { 0 }
}

pub(super) struct Header {
    version: u32,
    pub game: String,
    pub rules: Fingerprint,
    inputs: usize,
    width: usize,
}

/// The header, and all that follows it.
pub(super) fn read_header(bytes: &[u8]) -> Result<(Header, &[u8]), NetworkError> {
    let truncated = |_: nom::Err<()>| NetworkError::Truncated;
    let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
    let (rest, (version, files, ranks)) = (le_u32, le_u8, le_u8).parse(rest).map_err(truncated)?;
    let geometry = Geometry { files, ranks };
    match version {
        // It names only its board, for there was one set of rules on each.
        1 => {
            let mut games = [Variant::GoroGoro, Variant::Shogi].into_iter();
            let game = games.find(|game| game.rules().geometry == geometry);
            let game = game.ok_or(NetworkError::Board(geometry))?;
            let (rules, inputs) = (Fingerprint::of(game), Layout::of(game).control);
            Ok((Header { version, game: game.to_string(), rules, inputs, width: LANES }, rest))
        }
        2..=VERSION => {
            let mut fields = (le_u32, le_u16, le_u16, le_u16, length_data(le_u8));
            let (rest, (hash, inputs, lanes, units, name)) =
                fields.parse(rest).map_err(truncated)?;
            if !is_width(lanes.into()) || usize::from(units) != HIDDEN {
                return Err(NetworkError::Shape(lanes, units));
            }
            let game = String::from_utf8_lossy(name).into();
            let rules = Fingerprint { geometry, hash };
            Ok((Header { version, game, rules, inputs: inputs.into(), width: lanes.into() }, rest))
        }
        _ => Err(NetworkError::Version(version)),
    }
}

/// The weights that are still to be read.
struct Reader<'a> {
    rest: &'a [u8],
    is_packed: bool,
}

impl Reader<'_> {
    #[inline]
    fn weight(&mut self) -> Result<i16, NetworkError> {
        let weight;
        (weight, self.rest) = match (self.is_packed, self.rest) {
            (false, [low, high, rest @ ..]) | (true, [ESCAPE, low, high, rest @ ..]) => {
                (i16::from_le_bytes([*low, *high]), rest)
            }
            (true, [byte, rest @ ..]) if *byte != ESCAPE => (byte.cast_signed().into(), rest),
            _ => return Err(NetworkError::Truncated),
        };
        Ok(weight)
    }

    fn fill(&mut self, row: &mut Row) -> Result<(), NetworkError> {
        for weight in &mut row.0 {
            *weight = self.weight()?;
        }
        Ok(())
    }
}
