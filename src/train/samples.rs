//! From games to the positions that a network is fitted to.

use std::collections::BTreeMap;
use std::path::PathBuf;

use thiserror::Error;

use super::archive::{self, ArchiveError, MixedRules, Recipe, ScoredGame};
use super::expected_score;
use crate::eval::network::{Atlas, Fingerprint};
use crate::position::{Position, with_board};
use crate::types::Move;
use crate::variant::Variant;

/// One game in this many is held out. Positions of one game are too alike to be split up.
const HELD_OUT_EVERY: u64 = 32;

/// A position, and the share of the points that its mover can expect.
pub struct Sample<'a> {
    /// The mover's, and the opponent's.
    pub inputs: [&'a [u16]; 2],
    pub target: f32,
}

#[derive(Clone, Copy)]
struct Entry {
    start: usize,
    counts: [u16; 2],
    target: f32,
}

/// Positions, with their inputs end to end.
#[derive(Default)]
pub struct SampleSet {
    inputs: Vec<u16>,
    entries: Vec<Entry>,
}

impl SampleSet {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, index: usize) -> Sample<'_> {
        let Entry { start, counts: [ours, theirs], target } = self.entries[index];
        let (ours, rest) = self.inputs[start..].split_at(ours.into());
        Sample { inputs: [ours, &rest[..theirs.into()]], target }
    }

    /// Becomes a copy of some of `source`. Many scattered reads in a row overlap, so this is
    /// quicker than waiting for each sample in turn.
    pub fn gather(&mut self, source: &Self, indices: &[u32]) {
        self.inputs.clear();
        self.entries.clear();
        self.entries.extend(indices.iter().map(|&index| source.entries[index as usize]));
        for entry in &mut self.entries {
            let start = std::mem::replace(&mut entry.start, self.inputs.len());
            let count = usize::from(entry.counts[0] + entry.counts[1]);
            self.inputs.extend_from_slice(&source.inputs[start..start + count]);
        }
    }

    fn add(&mut self, atlas: &Atlas, position: &Position, target: f32) {
        let start = self.inputs.len();
        let counts = [position.turn(), !position.turn()].map(|color| {
            let before = self.inputs.len();
            with_board!(position, |board| atlas.active_inputs(board, color, &mut self.inputs));
            (self.inputs.len() - before) as u16
        });
        self.entries.push(Entry { start, counts, target });
    }
}

/// The quiet positions of a game. A position's target is its own score, moved by `hindsight`
/// toward the next one's target. So it learns of the result, but hardly of much later blunders.
pub fn for_each_target(scored: &ScoredGame, hindsight: f32, mut visit: impl FnMut(&Position, f32)) {
    let ScoredGame { game, scores, .. } = scored;
    let mut targets: Vec<_> = scores.iter().map(|&score| expected_score(score.into())).collect();
    for ply in (1..targets.len()).rev() {
        targets[ply - 1] += hindsight * (1.0 - targets[ply] - targets[ply - 1]);
    }
    let (opening, played) = game.moves().split_at(game.moves().len() - scores.len());
    let mut position = opening.iter().fold(*game.start(), |position, &mv| position.after(mv));
    for (&mv, target) in played.iter().zip(targets) {
        if is_quiet(&position, mv) {
            visit(&position, target);
        }
        position = position.after(mv);
    }
}

/// Checks and captures are the search's business.
fn is_quiet(position: &Position, best: Move) -> bool {
    !position.in_check() && position.piece_at(best.to()).is_none()
}

#[derive(Debug, Error)]
pub enum SamplesError {
    #[error(transparent)]
    Archive(#[from] ArchiveError),
    #[error(transparent)]
    Mixed(#[from] MixedRules),
    #[error("there are too few games both to train on and to hold out")]
    TooFew,
}

/// The positions of some games under one set of rules.
pub struct Samples {
    /// Of the games that share those rules, the first by name.
    pub variant: Variant,
    pub games: usize,
    pub training: SampleSet,
    pub held_out: SampleSet,
}

impl Samples {
    /// A game that occurs twice counts once, and the order of the games does not matter.
    pub fn read(paths: &[PathBuf], hindsight: f32) -> Result<Self, SamplesError> {
        let (mut training, mut held_out) = (SampleSet::default(), SampleSet::default());
        // For each game, its samples' places in the training set.
        let mut games = BTreeMap::new();
        let (mut variants, mut atlas) = (Vec::<Variant>::new(), None);
        let mut stranger = None;
        for path in paths {
            archive::read(path, |scored| {
                let Recipe { variant, network, nodes, seed, number } = scored.recipe;
                if !variants.contains(&variant) {
                    if variants.iter().any(|&it| Fingerprint::of(it) != Fingerprint::of(variant)) {
                        stranger.get_or_insert(MixedRules(variants[0], variant));
                        return;
                    }
                    variants.push(variant);
                }
                let atlas = atlas.get_or_insert_with(|| Atlas::of(variant));
                let key = (variant.number(), network, nodes, seed, number);
                games.entry(key).or_insert_with(|| {
                    let (start, is_held_out) = (training.len(), number % HELD_OUT_EVERY == 1);
                    let set = if is_held_out { &mut held_out } else { &mut training };
                    for_each_target(&scored, hindsight, |it, target| set.add(atlas, it, target));
                    start..training.len()
                });
            })?;
            stranger.take().map_or(Ok(()), Err)?;
        }
        training.entries =
            games.values().flat_map(|span| &training.entries[span.clone()]).copied().collect();
        match variants.into_iter().min_by_key(|variant| variant.name()) {
            Some(variant) if training.len() > 0 && held_out.len() > 0 => {
                Ok(Self { variant, games: games.len(), training, held_out })
            }
            _ => Err(SamplesError::TooFew),
        }
    }
}
