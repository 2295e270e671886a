//! From games to the positions that a network is fitted to.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::TrainError;
use super::chunks::{Chunk, ChunkFile, ChunkWriter};
use super::corpus::{Corpus, StoredGame};
use super::targets::{for_each_target, rescore};
use crate::eval::network::{FeatureMap, FeatureSet, Network, Nnue};
use crate::variant::Variant;

/// So many games follow each other in chunks with no gap.
const GAMES_IN_A_TASK: usize = 16;
const TASKS_AT_A_TIME: usize = 64;

/// How the positions get their targets.
#[derive(Clone, Copy)]
pub struct Labelling<'a> {
    /// The λ of TD(λ): 0 is a position's own score, and 1 the game's result.
    pub lambda: f32,
    /// A network that rescores the games, as `--critic` names it.
    pub teacher: Option<&'a Arc<Network>>,
}

/// The positions of some games under one set of rules, on disk.
pub struct Samples {
    /// Of the games that share those rules, the first by name.
    pub variant: Variant,
    pub features: FeatureSet,
    pub games: usize,
    pub training: ChunkFile,
    pub held_out: ChunkFile,
}

impl Samples {
    /// A game that occurs twice counts once, and the order of the games does not matter. The
    /// positions are kept in nameless files beside `neighbour`. They get `features` if those fit
    /// the game, and else its usual ones.
    pub fn read(
        paths: &[PathBuf],
        labelling: Labelling,
        features: Option<FeatureSet>,
        neighbour: &Path,
    ) -> Result<Self, TrainError> {
        let corpus = Corpus::read(paths, neighbour)?;
        let variant = corpus.variant().ok_or(TrainError::TooFew)?;
        if let Some(teacher) = labelling.teacher {
            teacher.check(variant).map_err(TrainError::Teacher)?;
        }
        let features =
            features.filter(|it| it.fits(variant)).unwrap_or(FeatureSet::usual_for(variant));
        let samples = Self::of(&corpus, variant, features, labelling, neighbour)
            .map_err(TrainError::Scratch)?;
        let is_enough = samples.training.positions() > 0 && samples.held_out.positions() > 0;
        is_enough.then_some(samples).ok_or(TrainError::TooFew)
    }

    fn of(
        corpus: &Corpus,
        variant: Variant,
        features: FeatureSet,
        Labelling { lambda, teacher }: Labelling,
        neighbour: &Path,
    ) -> io::Result<Self> {
        let map = FeatureMap::of(variant, features);
        let to_chunks = |games: &[StoredGame]| -> io::Result<[Vec<Chunk>; 2]> {
            let mut sets = [(); 2].map(|()| ChunkWriter::new(&map));
            let mut teacher = teacher.map(|network| Nnue::new(Arc::clone(network), variant));
            for game in games {
                let (start, moves, mut scores) = corpus.load(game)?;
                if let Some(teacher) = &mut teacher {
                    rescore(teacher, start, &moves, &mut scores);
                }
                let set = &mut sets[usize::from(game.is_held_out())];
                for_each_target(start, &moves, &scores, lambda, |it, to| set.add(it, to));
            }
            Ok(sets.map(ChunkWriter::into_chunks))
        };
        let (training, held_out) = (ChunkFile::new(neighbour)?, ChunkFile::new(neighbour)?);
        let mut samples = Self { variant, features, games: 0, training, held_out };
        corpus.in_order(GAMES_IN_A_TASK * TASKS_AT_A_TIME, |games| {
            let chunks: Vec<_> = games.par_chunks(GAMES_IN_A_TASK).map(to_chunks).collect();
            samples.games += games.len();
            chunks.into_iter().try_for_each(|chunks| {
                let [training, held_out] = chunks?;
                samples.training.append(&training)?;
                samples.held_out.append(&held_out)
            })
        })?;
        Ok(samples)
    }
}
