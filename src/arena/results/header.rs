//! The first line of a results file, which says whose games may follow.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value as Json, json};

use crate::arena::settings::{EngineConfig, Settings};
use crate::arena::{Shard, shorten};
use crate::notation::printable;
use crate::storage::Label;

pub const FORMAT: &str = "raion-match";

/// Version 2 adds the game's definition.
pub const VERSION: u64 = 2;

/// The CRC-32 of every file that ends with the CRC-32 of the rest, as a network does.
const CRC_RESIDUE: u32 = 0x2144_df1c;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    #[serde(flatten)]
    label: Label,
    #[serde(flatten)]
    pub settings: Settings,
    pub shard: Shard,
    checksums: Vec<Checksums>,
}

/// The checksums of one engine's files, by the words that name them.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Checksums(BTreeMap<String, String>);

impl Checksums {
    /// To be taken before the engine first runs, and perhaps makes files of its own.
    pub fn of(engine: &EngineConfig) -> Self {
        // A program can be allowed to run and not to be read.
        let entry = |(word, path): (&str, _)| Some((word.to_owned(), checksum(path).ok()?));
        Self(engine.files().filter_map(entry).collect())
    }

    pub fn without(mut self, word: &str) -> Self {
        self.0.remove(word);
        self
    }

    /// A file that only one of the two knows is one that the engine has made.
    pub fn changed_file(&self, other: &Self) -> Option<&String> {
        // Earlier releases stored the residue for every network, which says nothing.
        let is_known = |sum: &&String| **sum != format!("{CRC_RESIDUE:08x}");
        let differs = |&(word, ours): &(_, &String)| {
            is_known(&ours)
                && other.0.get(word).filter(is_known).is_some_and(|theirs| theirs != ours)
        };
        self.0.iter().find(differs).map(|(word, _)| word)
    }
}

impl Header {
    pub fn new(settings: Settings, shard: Shard, checksums: Vec<Checksums>) -> Self {
        Self { label: Label::new(FORMAT, VERSION), settings, shard, checksums }
    }

    /// The first reason why the games of `other` do not belong with these, whatever their shards.
    /// A test only judges games, so it is no reason.
    pub fn difference(&self, other: &Self) -> Option<String> {
        const MAX_CHARS: usize = 500;
        let [game, other_game] = [self, other].map(|header| header.settings.variant);
        if game != other_game {
            return Some(match game.is_named(other_game.name()) {
                true => format!("it has another definition of {game}"),
                false => format!(r#"it has variant "{game}", not "{other_game}""#),
            });
        }
        let [ours, theirs] =
            [self, other].map(|header| json!(Settings { sprt: None, ..header.settings.clone() }));
        let reason = first_difference("", &ours, &theirs).or_else(|| self.rebuilt_engine(other))?;
        Some(printable(&shorten(&reason, MAX_CHARS)))
    }

    fn rebuilt_engine(&self, other: &Self) -> Option<String> {
        let mut engines = self.settings.engines.iter().zip(&self.checksums).zip(&other.checksums);
        engines.find_map(|((engine, ours), theirs)| {
            Some(format!("{} was rebuilt: {} has changed", engine.name, ours.changed_file(theirs)?))
        })
    }
}

/// The CRC-32 of a file, or the one with which it ends.
fn checksum(path: impl AsRef<Path>) -> io::Result<String> {
    let (mut file, mut hasher) = (File::open(path)?, crc32fast::Hasher::new());
    let mut buffer = vec![0; 1 << 16];
    while let length @ 1.. = file.read(&mut buffer)? {
        hasher.update(&buffer[..length]);
    }
    let mut sum = hasher.finalize();
    if sum == CRC_RESIDUE {
        let mut own = [0; 4];
        file.seek(SeekFrom::End(-4))?;
        file.read_exact(&mut own)?;
        sum = u32::from_le_bytes(own);
    }
    Ok(format!("{sum:08x}"))
}

/// Names the first field that differs, by its path in the header.
fn first_difference(path: &str, ours: &Json, theirs: &Json) -> Option<String> {
    match (ours, theirs) {
        _ if ours == theirs => None,
        (Json::Object(left), Json::Object(right)) if left.keys().eq(right.keys()) => {
            // A new seed changes the openings too, but is the cause to name.
            let mut fields = left.iter().zip(right.values()).rev();
            fields.find_map(|((key, ours), theirs)| {
                first_difference(format!("{path}.{key}").trim_start_matches('.'), ours, theirs)
            })
        }
        (Json::Array(left), Json::Array(right)) if left.first().is_some_and(Json::is_object) => {
            let mut items = left.iter().zip(right).enumerate();
            let item = items.find_map(|(index, (ours, theirs))| {
                first_difference(&format!("{path}[{index}]"), ours, theirs)
            });
            item.or_else(|| Some(format!("it has {} {path}, not {}", left.len(), right.len())))
        }
        _ => Some(format!("it has {path} {ours}, not {theirs}")),
    }
}
