//! A network as a file. docs/networks.md gives the format.

use std::io;
use std::path::Path;

use nom::Parser;
use nom::multi::count;
use nom::number::complete::le_i16;
use thiserror::Error;

use super::{HIDDEN, Layout, Network, Row, Unit, WIDTH};
use crate::host::Host;
use crate::types::Geometry;
use crate::variant::Variant;

const MAGIC: &[u8; 8] = b"RAIONNET";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = MAGIC.len() + 4 + 2;
const CHECKSUM_BYTES: usize = 4;

/// Several times any network, so that a wrong file is refused without reading all of it.
const MAX_BYTES: u64 = 8 << 20;

/// Why a file is not a network that can be used.
#[derive(Debug, Error)]
pub enum NetworkError {
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("it is not a Raion network")]
    NotANetwork,
    #[error("it has format version {0}, but this Raion reads version {VERSION}")]
    Version(u32),
    #[error("it is for a {0} board, which has no network")]
    Board(Geometry),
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
        let geometry = read_header(bytes)?;
        let inputs = Layout::of(geometry).len();
        let length = HEADER_BYTES + 2 * (inputs * WIDTH + HIDDEN * (2 * WIDTH + 2) + 1);
        if bytes.len() < length + CHECKSUM_BYTES {
            return Err(NetworkError::Truncated);
        }
        let (contents, seal) = bytes.split_at(length);
        let checksum = crc32fast::hash(contents);
        if seal != checksum.to_le_bytes() {
            return Err(NetworkError::Damaged);
        }
        let unit = (row, row, le_i16, le_i16).map(|(ours, theirs, bias, worth)| Unit {
            weights: [ours, theirs],
            bias,
            worth,
        });
        let (_, (rows, units, tempo)) = (count(row, inputs), count(unit, HIDDEN), le_i16)
            .parse(&contents[HEADER_BYTES..])
            .map_err(|_| NetworkError::Truncated)?;
        Ok(Self { geometry, rows, units, tempo, checksum })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.unsealed_bytes()[..], &self.checksum.to_le_bytes()].concat()
    }

    /// The file up to its checksum.
    pub(super) fn unsealed_bytes(&self) -> Vec<u8> {
        let Geometry { files, ranks } = self.geometry;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &[files, ranks]].concat();
        let mut write =
            |numbers: &[i16]| bytes.extend(numbers.iter().flat_map(|it| it.to_le_bytes()));
        self.rows.iter().for_each(|row| write(&row.0));
        for Unit { weights, bias, worth } in &self.units {
            weights.iter().for_each(|row| write(&row.0));
            write(&[*bias, *worth]);
        }
        write(&[self.tempo]);
        bytes
    }
}

fn read_header(bytes: &[u8]) -> Result<Geometry, NetworkError> {
    let rest = bytes.strip_prefix(MAGIC).ok_or(NetworkError::NotANetwork)?;
    let (version, rest) = rest.split_first_chunk().ok_or(NetworkError::Truncated)?;
    match (u32::from_le_bytes(*version), rest) {
        (VERSION, &[files, ranks, ..]) => {
            let geometry = Geometry { files, ranks };
            let has_network = [Variant::GoroGoro, Variant::Shogi]
                .iter()
                .any(|it| it.rules().geometry == geometry);
            if has_network { Ok(geometry) } else { Err(NetworkError::Board(geometry)) }
        }
        (VERSION, _) => Err(NetworkError::Truncated),
        (version, _) => Err(NetworkError::Version(version)),
    }
}

fn row(input: &[u8]) -> nom::IResult<&[u8], Row, ()> {
    let (rest, bytes) = nom::bytes::complete::take(2 * WIDTH)(input)?;
    let (pairs, _) = bytes.as_chunks();
    Ok((rest, Row(std::array::from_fn(|lane| i16::from_le_bytes(pairs[lane])))))
}
