//! How a table's file begins.

use serde::{Deserialize, Serialize};

use super::error::VERSION;
use super::source::{Source, append_checksum};
use super::{TableError, TableId};
use crate::types::Score;

const MAGIC: [u8; 8] = *b"RAION-TB";

/// Where the bytes begin that differ from one version to the next.
pub const START: usize = MAGIC.len() + 4;

/// What the entries of one part of a table mean. The entry 0 is for a position that is not lost.
#[derive(Clone, Debug, Default, Deserialize, Serialize)]
pub struct Distances {
    /// The plies of the loss, for the entries from 1 on.
    pub losses: Vec<u16>,
    /// So many more entries are for losses by endless play. The winner makes for lower ones.
    pub endless: u16,
    pub longest_win: Option<u16>,
}

impl Distances {
    pub fn entries(&self) -> usize {
        1 + self.losses.len() + usize::from(self.endless)
    }

    #[inline]
    pub fn loss(&self, entry: u16) -> Option<Score> {
        let plies = self.losses.get(usize::from(entry.checked_sub(1)?));
        Some(plies.map_or(Score::ENDLESS_LOSS, |&plies| Score::Loss(plies)))
    }
}

#[derive(Deserialize, Serialize)]
pub struct Header {
    #[serde(flatten)]
    pub id: TableId,
    /// Tells if a later release reads other rules in the same definition.
    pub fingerprint: String,
    pub parts: Vec<Distances>,
}

impl Header {
    pub fn to_bytes(&self) -> Vec<u8> {
        let json = serde_json::to_vec(self).expect("a header has only text and numbers");
        let length = json.len() as u32;
        let mut bytes = [&MAGIC[..], &VERSION.to_le_bytes(), &length.to_le_bytes(), &json].concat();
        append_checksum(&mut bytes, 0);
        bytes
    }

    /// The header of a file of today's version, and where it ends.
    pub fn read(source: &Source) -> Result<(Header, usize), TableError> {
        let end = (START + 4).saturating_add(source.read_u32(START)? as usize);
        let bytes = source.read_checked(0..end)?;
        let header = serde_json::from_slice::<Header>(&bytes[START + 4..]).ok().filter(|it| {
            TableId::of_game(it.id.variant)
                .is_ok_and(|whole| whole.material.includes(it.id.material))
                && it.id.fingerprint() == it.fingerprint
                && it.id.parts().len() == it.parts.len()
        });
        Ok((header.ok_or_else(|| TableError::OtherRules(source.path.clone()))?, end + 4))
    }
}

/// The version of a file's format, if it is a table that this release reads.
pub fn version(source: &Source) -> Result<u32, TableError> {
    let start = source.read(0..source.bytes.size().min(MAGIC.len() as u64) as usize)?;
    if !MAGIC.starts_with(&start) {
        return Err(TableError::NotATable(source.path.clone()));
    }
    match source.read_u32(MAGIC.len())? {
        version @ 1..=VERSION => Ok(version),
        other => Err(TableError::Version(source.path.clone(), other)),
    }
}
