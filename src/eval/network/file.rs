//! A network as a file. docs/networks.md gives the format.

use std::borrow::Cow;
use std::io;
use std::iter::once;
use std::path::Path;

use nom::Parser;
use nom::combinator::cond;
use nom::multi::length_data;
use nom::number::complete::{le_u8, le_u16, le_u32};
use thiserror::Error;

use super::layout::CONTROL_INPUTS;
use super::{
    Block, FeatureSet, Fingerprint, HIDDEN, LANES, Layout, MAX_WIDTH, Network, Row, Unit, is_width,
};
use crate::host::Host;
use crate::types::Geometry;
use crate::variant::Variant;

const MAGIC: &[u8; 8] = b"RAIONNET";
const VERSION: u32 = 5;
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
    #[error("it has feature set {0}, which this Raion does not know")]
    Features(u8),
    #[error("it is damaged: it is truncated")]
    Truncated,
    #[error("it is damaged: it does not match its checksum")]
    Damaged,
}

impl Network {
    pub fn open(host: &dyn Host, path: &Path) -> Result<Self, NetworkError> {
        Self::from_bytes(host.read(path, MAX_BYTES as usize)?.into())
    }

    pub fn from_bytes(file: Cow<'static, [u8]>) -> Result<Self, NetworkError> {
        let bytes = &*file;
        let (Header { version, game, features, rules, inputs, width }, body) = read_header(bytes)?;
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
            *unit = Unit { bias: reader.weight()?, output_weight: reader.weight()? };
        }
        let (tempo, trailer) = (reader.weight()?, reader.rest);
        if trailer.len() < CHECKSUM_BYTES {
            return Err(NetworkError::Truncated);
        }
        let checksum = crc32fast::hash(&bytes[..bytes.len() - trailer.len()]);
        if trailer != checksum.to_le_bytes() {
            return Err(NetworkError::Damaged);
        }
        Ok(Self { game, features, rules, blocks, units, tempo, file, checksum })
    }

    pub(super) fn with_new_file(self) -> Self {
        let mut bytes = [self.preamble(VERSION), self.shape(self.inputs())].concat();
        bytes.push(self.features as u8);
        for weight in self.weights(self.inputs()) {
            match i8::try_from(weight).map(i8::cast_unsigned) {
                Ok(ESCAPE) | Err(_) => bytes.extend(once(ESCAPE).chain(weight.to_le_bytes())),
                Ok(byte) => bytes.push(byte),
            }
        }
        let checksum = crc32fast::hash(&bytes);
        bytes.extend(checksum.to_le_bytes());
        Self { file: bytes.into(), checksum, ..self }
    }

    fn preamble(&self, version: u32) -> Vec<u8> {
        let Geometry { files, ranks } = self.rules.geometry;
        [&MAGIC[..], &version.to_le_bytes(), &[files, ranks]].concat()
    }

    fn shape(&self, inputs: usize) -> Vec<u8> {
        let counts = [inputs, self.width(), HIDDEN].map(|count| (count as u16).to_le_bytes());
        let (hash, name) = (self.rules.hash.to_le_bytes(), self.game.as_bytes());
        [&hash, counts.as_flattened(), &[name.len() as u8], name].concat()
    }

    /// In the order of a file, with the rows of the first `inputs`.
    fn weights(&self, inputs: usize) -> Vec<i16> {
        let mut weights = Vec::new();
        for input in 0..inputs {
            self.blocks.iter().for_each(|block| weights.extend(block.rows[input].0));
        }
        for (index, unit) in self.units.iter().enumerate() {
            for side in 0..2 {
                self.blocks.iter().for_each(|block| weights.extend(block.weights[index][side].0));
            }
            weights.extend([unit.bias, unit.output_weight]);
        }
        weights.push(self.tempo);
        weights
    }
}

/// The checksum of `network` in the first version that had its inputs.
pub(super) fn checksum_before_version_3(network: &Network) -> u32 {
    let inputs = network.inputs() - CONTROL_INPUTS;
    let header = match network.features {
        FeatureSet::Shogi => network.preamble(1),
        FeatureSet::General => [network.preamble(2), network.shape(inputs)].concat(),
    };
    let weights = network.weights(inputs).into_iter().flat_map(i16::to_le_bytes);
    crc32fast::hash(&header.into_iter().chain(weights).collect::<Vec<_>>())
}

/// So many of the last inputs have no rows in a file of this version, and count for nothing.
const fn lacking(version: u32) -> usize {
    if version < 4 { CONTROL_INPUTS } else { 0 }
}

pub(super) struct Header {
    version: u32,
    pub game: String,
    features: FeatureSet,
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
    // Before version 5 only the fingerprint told the inputs, and just these games had shogi's.
    let shogi_games = [Variant::GoroGoro, Variant::Shogi].map(|it| (it, Fingerprint::of(it)));
    if version == 1 {
        // It names only its board, for there was one set of rules on each.
        let found = shogi_games.into_iter().find(|(_, rules)| rules.geometry == geometry);
        let (game, rules) = found.ok_or(NetworkError::Board(geometry))?;
        let (features, width) = (FeatureSet::Shogi, LANES);
        let inputs = Layout::of(game, features).control;
        return Ok((
            Header { version, game: game.to_string(), features, rules, inputs, width },
            rest,
        ));
    }
    if !(2..=VERSION).contains(&version) {
        return Err(NetworkError::Version(version));
    }
    let mut fields = (le_u32, le_u16, le_u16, le_u16, length_data(le_u8), cond(version > 4, le_u8));
    let (rest, (hash, inputs, lanes, units, name, set)) = fields.parse(rest).map_err(truncated)?;
    if !is_width(lanes.into()) || usize::from(units) != HIDDEN {
        return Err(NetworkError::Shape(lanes, units));
    }
    let (game, rules) = (String::from_utf8_lossy(name).into(), Fingerprint { geometry, hash });
    let features = match set {
        Some(set) => *FeatureSet::ALL.get(usize::from(set)).ok_or(NetworkError::Features(set))?,
        None if shogi_games.iter().any(|(_, it)| *it == rules) => FeatureSet::Shogi,
        None => FeatureSet::General,
    };
    Ok((
        Header { version, game, features, rules, inputs: inputs.into(), width: lanes.into() },
        rest,
    ))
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
