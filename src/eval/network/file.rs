//! A network as a file. docs/networks.md gives the format.

use std::io;
use std::path::Path;

use nom::Parser;
use nom::multi::{count, length_data};
use nom::number::complete::{le_i16, le_u8, le_u16, le_u32};
use thiserror::Error;

use super::{Fingerprint, HIDDEN, Layout, Network, Row, Unit, WIDTH};
use crate::host::Host;
use crate::types::Geometry;
use crate::variant::Variant;

const MAGIC: &[u8; 8] = b"RAIONNET";
pub(super) const VERSION: u32 = 2;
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
    #[error("it has format version {0}, but this Raion reads versions up to {VERSION}")]
    Version(u32),
    #[error("it is for a {0} board, which has no network of format version 1")]
    Board(Geometry),
    #[error("it has {0} lanes and {1} units, but this Raion needs {WIDTH} and {HIDDEN}")]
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
        let (Header { version, game, rules, inputs }, body) = read_header(bytes)?;
        let start = bytes.len() - body.len();
        let length = start + 2 * (inputs * WIDTH + HIDDEN * (2 * WIDTH + 2) + 1);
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
            .parse(&contents[start..])
            .map_err(|_| NetworkError::Truncated)?;
        Ok(Self { version, game, rules, rows, units, tempo, checksum })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.unsealed_bytes()[..], &self.checksum.to_le_bytes()].concat()
    }

    /// The file up to its checksum.
    pub(super) fn unsealed_bytes(&self) -> Vec<u8> {
        let Geometry { files, ranks } = self.rules.geometry;
        let mut bytes = [&MAGIC[..], &self.version.to_le_bytes(), &[files, ranks]].concat();
        if self.version > 1 {
            bytes.extend(self.rules.hash.to_le_bytes());
            let shape = [self.rows.len(), WIDTH, HIDDEN];
            bytes.extend(shape.into_iter().flat_map(|count| (count as u16).to_le_bytes()));
            bytes.push(self.game.len() as u8);
            bytes.extend(self.game.bytes());
        }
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

struct Header {
    version: u32,
    game: String,
    rules: Fingerprint,
    inputs: usize,
}

/// The header, and all that follows it.
fn read_header(bytes: &[u8]) -> Result<(Header, &[u8]), NetworkError> {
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
            let (rules, inputs) = (Fingerprint::of(game), Layout::of(game).len());
            Ok((Header { version, game: game.to_string(), rules, inputs }, rest))
        }
        VERSION => {
            let mut fields = (le_u32, le_u16, le_u16, le_u16, length_data(le_u8));
            let (rest, (hash, inputs, lanes, units, name)) =
                fields.parse(rest).map_err(truncated)?;
            if [lanes, units].map(usize::from) != [WIDTH, HIDDEN] {
                return Err(NetworkError::Shape(lanes, units));
            }
            let game = String::from_utf8_lossy(name).into();
            let rules = Fingerprint { geometry, hash };
            Ok((Header { version, game, rules, inputs: inputs.into() }, rest))
        }
        _ => Err(NetworkError::Version(version)),
    }
}

fn row(input: &[u8]) -> nom::IResult<&[u8], Row, ()> {
    let (rest, bytes) = nom::bytes::complete::take(2 * WIDTH)(input)?;
    let (pairs, _) = bytes.as_chunks();
    Ok((rest, Row(std::array::from_fn(|lane| i16::from_le_bytes(pairs[lane])))))
}
