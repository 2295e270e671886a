//! Games from many files, each once and in an order of their own. They are sorted on disk, so
//! memory does not grow with their number.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use positioned_io::{RandomAccessFile, ReadAt};

use super::TrainError;
use super::archive::{self, GameSpec, MixedRules, ScoredGame};
use crate::eval::network::Fingerprint;
use crate::position::Position;
use crate::storage::scratch_file;
use crate::types::Move;
use crate::variant::Variant;

/// One game in this many is held out. Positions of one game are too alike to be split up.
const HELD_OUT_EVERY: u64 = 32;

/// One pass over the index finds so many groups of games.
const GROUPS_IN_A_PASS: usize = 128;

/// An entry of the index.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct StoredGame {
    /// A hash of its spec.
    key: u64,
    /// Where its moves start. Its scores follow them.
    offset: u64,
    moves: u32,
    scores: u32,
    /// Its place in [`Corpus::starts`].
    start: u32,
    held_out: u32,
}

impl StoredGame {
    pub fn is_held_out(&self) -> bool {
        self.held_out != 0
    }
}

pub struct Corpus {
    /// The games that share the rules.
    starts: Vec<(Variant, Position)>,
    plies: RandomAccessFile,
    index: RandomAccessFile,
    entries: usize,
}

impl Corpus {
    pub fn read(paths: &[PathBuf], neighbour: &Path) -> Result<Self, TrainError> {
        let scratch = || scratch_file(neighbour).map(BufWriter::new).map_err(TrainError::Scratch);
        let (mut plies, mut index) = (scratch()?, scratch()?);
        let (mut starts, mut offset, mut entries) = (Vec::<(Variant, Position)>::new(), 0, 0);
        let mut store = |ScoredGame { spec, game, scores }| -> Result<(), TrainError> {
            let GameSpec { variant, number, .. } = spec;
            let start = starts.iter().position(|it| it.0 == variant).unwrap_or(starts.len());
            if start == starts.len() {
                starts.push((variant, *game.start()));
                if Fingerprint::of(starts[0].0) != Fingerprint::of(variant) {
                    return Err(MixedRules(starts[0].0, variant).into());
                }
            }
            let entry = StoredGame {
                key: spec.key(),
                offset,
                moves: game.moves().len() as u32,
                scores: scores.len() as u32,
                start: start as u32,
                held_out: (number % HELD_OUT_EVERY == 1).into(),
            };
            let moves = game.moves().iter().map(|mv| mv.to_bits().cast_signed());
            let words: Vec<_> = moves.chain(scores).collect();
            (offset, entries) = (offset + size_of_val(&words[..]) as u64, entries + 1);
            plies.write_all(bytemuck::cast_slice(&words)).map_err(TrainError::Scratch)?;
            index.write_all(bytemuck::bytes_of(&entry)).map_err(TrainError::Scratch)
        };
        for path in paths {
            let mut stored = Ok(());
            archive::read(path, |game| {
                if stored.is_ok() {
                    stored = store(game);
                }
            })?;
            stored?;
        }
        let finish = |it: BufWriter<File>| RandomAccessFile::try_new(it.into_inner()?);
        let [plies, index] = [plies, index].map(|it| finish(it).map_err(TrainError::Scratch));
        Ok(Self { starts, plies: plies?, index: index?, entries })
    }

    /// The first by name, unless there is no game at all.
    pub fn variant(&self) -> Option<Variant> {
        self.starts.iter().map(|&(variant, _)| variant).min_by_key(|variant| variant.name())
    }

    /// Gives `visit` all the games by their keys, in groups of `size`.
    pub fn in_order(
        &self,
        size: usize,
        mut visit: impl FnMut(&[StoredGame]) -> io::Result<()>,
    ) -> io::Result<()> {
        let (most, mut done) = (size * GROUPS_IN_A_PASS, None);
        loop {
            let mut lowest = BTreeMap::new();
            for first in (0..self.entries).step_by(size) {
                let mut entries = vec![StoredGame::zeroed(); size.min(self.entries - first)];
                let offset = (first * size_of::<StoredGame>()) as u64;
                self.index.read_exact_at(offset, bytemuck::cast_slice_mut(&mut entries))?;
                for entry in entries.into_iter().filter(|entry| Some(entry.key) > done) {
                    lowest.entry(entry.key).or_insert(entry);
                    if lowest.len() > most {
                        lowest.pop_last();
                    }
                }
            }
            let games: Vec<_> = lowest.into_values().collect();
            games.chunks(size).try_for_each(&mut visit)?;
            match games.get(most - 1) {
                Some(last) => done = Some(last.key),
                None => return Ok(()),
            }
        }
    }

    /// A game's start, moves and scores.
    pub fn load(&self, game: &StoredGame) -> io::Result<(&Position, Vec<Move>, Vec<i16>)> {
        let mut words = vec![0_i16; (game.moves + game.scores) as usize];
        self.plies.read_exact_at(game.offset, bytemuck::cast_slice_mut(&mut words))?;
        let scores = words.split_off(game.moves as usize);
        let moves = words.into_iter().filter_map(|word| Move::from_bits(word.cast_unsigned()));
        Ok((&self.starts[game.start as usize].1, moves.collect(), scores))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::train::seed::mix;

    #[test]
    fn more_games_than_one_pass_holds_come_in_order_and_once() {
        let keys = (0..1000).map(|number| mix(&[number % 700]));
        let entries: Vec<_> = keys.map(|key| StoredGame { key, ..Zeroable::zeroed() }).collect();
        let [plies, mut index] = [(); 2].map(|()| tempfile::tempfile().unwrap());
        index.write_all(bytemuck::cast_slice(&entries)).unwrap();
        let [plies, index] = [plies, index].map(|file| RandomAccessFile::try_new(file).unwrap());
        let corpus = Corpus { starts: Vec::new(), plies, index, entries: entries.len() };

        let mut seen = Vec::new();
        let note = |games: &[StoredGame]| {
            seen.extend(games.iter().map(|game| game.key));
            Ok(())
        };
        corpus.in_order(2, note).unwrap();
        assert!(seen.len() == 700 && seen.is_sorted_by(|one, next| one < next));
    }
}
