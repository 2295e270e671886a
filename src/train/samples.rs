//! From games to the positions that a network is fitted to.

use std::io;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::corpus::{Corpus, StoredGame};
use super::pages::{Page, PageFile, Paginator};
use super::{TrainError, expected_score};
use crate::eval::network::{Atlas, Layout};
use crate::position::Position;
use crate::types::Move;
use crate::variant::Variant;

/// So many games follow each other on pages with no gap.
const GAMES_IN_A_TASK: usize = 16;
const TASKS_AT_A_TIME: usize = 64;

/// The quiet positions of a game. A position's target is its own score, moved by `hindsight`
/// toward the next one's target. So it learns of the result, but hardly of much later blunders.
pub fn for_each_target(
    start: &Position,
    moves: &[Move],
    scores: &[i16],
    hindsight: f32,
    mut visit: impl FnMut(&Position, f32),
) {
    let mut targets: Vec<_> = scores.iter().map(|&score| expected_score(score.into())).collect();
    for ply in (1..targets.len()).rev() {
        targets[ply - 1] += hindsight * (1.0 - targets[ply] - targets[ply - 1]);
    }
    let (opening, played) = moves.split_at(moves.len() - scores.len());
    let mut position = opening.iter().fold(*start, |position, &mv| position.after(mv));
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

/// The positions of some games under one set of rules, on disk.
pub struct Samples {
    /// Of the games that share those rules, the first by name.
    pub variant: Variant,
    pub games: usize,
    pub training: PageFile,
    pub held_out: PageFile,
}

impl Samples {
    /// A game that occurs twice counts once, and the order of the games does not matter. The
    /// positions are kept in nameless files in `directory`.
    pub fn read(paths: &[PathBuf], hindsight: f32, directory: &Path) -> Result<Self, TrainError> {
        let corpus = Corpus::read(paths, directory)?;
        let variant = corpus.variant().ok_or(TrainError::TooFew)?;
        let samples =
            Self::of(&corpus, variant, hindsight, directory).map_err(TrainError::Scratch)?;
        let is_enough = samples.training.positions() > 0 && samples.held_out.positions() > 0;
        is_enough.then_some(samples).ok_or(TrainError::TooFew)
    }

    fn of(corpus: &Corpus, variant: Variant, hindsight: f32, directory: &Path) -> io::Result<Self> {
        let (atlas, inputs) = (Atlas::of(variant), Layout::of(variant).len());
        let paginate = |games: &[StoredGame]| -> io::Result<[Vec<Page>; 2]> {
            let mut sets = [(); 2].map(|()| Paginator::new(&atlas, inputs));
            for game in games {
                let (start, moves, scores) = corpus.load(game)?;
                let set = &mut sets[usize::from(game.is_held_out())];
                for_each_target(start, &moves, &scores, hindsight, |it, to| set.add(it, to));
            }
            Ok(sets.map(Paginator::into_pages))
        };
        let (training, held_out) = (PageFile::new(directory)?, PageFile::new(directory)?);
        let mut samples = Self { variant, games: 0, training, held_out };
        corpus.in_order(GAMES_IN_A_TASK * TASKS_AT_A_TIME, |games| {
            let pages: Vec<_> = games.par_chunks(GAMES_IN_A_TASK).map(paginate).collect();
            samples.games += games.len();
            pages.into_iter().try_for_each(|pages| {
                let [training, held_out] = pages?;
                samples.training.append(&training)?;
                samples.held_out.append(&held_out)
            })
        })?;
        Ok(samples)
    }
}
