//! How the first moves of a game vary: by a book, or else among the search's best.

use std::path::PathBuf;
use std::sync::Arc;

use fastrand::Rng;

use crate::book::{Book, BookError, BookMove};
use crate::eval::MAX_VALUE;
use crate::host::Host;
use crate::position::Game;
use crate::search::{Line, Report};
use crate::types::{Move, Score};

/// The value of `BookFile` that means none.
pub const NO_BOOK: &str = "no_book";

/// Without a book, so many plies of a timed game vary.
const VARIED_PLIES: usize = 6;

/// They are chosen among so many moves, if those are within so many centipawns of the best.
pub const VARIED_MOVES: usize = 4;
const VARIED_MARGIN: i32 = 25;

/// The book that the options name.
#[derive(Clone, Default)]
pub struct ChosenBook {
    pub directory: PathBuf,
    pub file: Option<PathBuf>,
    pub book: Option<Arc<Book>>,
}

impl ChosenBook {
    pub fn open(
        host: &dyn Host,
        directory: PathBuf,
        file: Option<PathBuf>,
    ) -> Result<Self, BookError> {
        let book = file.as_ref().map(|file| Book::open(host, &directory.join(file))).transpose()?;
        Ok(Self { directory, file, book: book.map(Arc::new) })
    }
}

/// One of the `listed` moves that is among `allowed`, and within `margin` of the best of those.
/// The more often it was played, the likelier it is.
pub fn choose_from_book(
    game: &Game,
    listed: &[BookMove],
    allowed: &[Move],
    margin: i32,
    seed: u64,
) -> Option<Report> {
    let position = game.position();
    // A book knows nothing of the game's past, and could lead round in a circle.
    let is_new = |key| game.visits().iter().all(|visit| visit.key != key);
    let resolve = |listed: &BookMove| Some((listed.mv.resolve(position).ok()?, *listed));
    let mut moves: Vec<_> = listed.iter().filter_map(resolve).collect();
    moves.retain(|&(mv, _)| allowed.contains(&mv) && is_new(position.after(mv).key()));
    let best = moves.iter().map(|(_, listed)| listed.value).max()?;
    moves.retain(|(_, listed)| listed.value >= best.saturating_sub(margin));

    let is_counted = moves.iter().any(|(_, listed)| listed.count > 0);
    let weight = |listed: &BookMove| if is_counted { u128::from(listed.count) } else { 1 };
    let mut roll =
        Rng::with_seed(seed).u128(..moves.iter().map(|(_, listed)| weight(listed)).sum::<u128>());
    let (mv, listed) = moves
        .into_iter()
        .find(|(_, listed)| roll.checked_sub(weight(listed)).map(|rest| roll = rest).is_none())?;

    let reply = listed.reply.and_then(|reply| reply.resolve(&position.after(mv)).ok());
    // Nothing in a book is proven, so no value of its is reported as a mate.
    let score = Score::Estimate(listed.value.clamp(-MAX_VALUE, MAX_VALUE));
    let lines = vec![Line { score, moves: [mv].into_iter().chain(reply).collect() }];
    Some(Report { depth: listed.depth.max(1), lines, ..Report::default() })
}

/// Whether `game` has only just left the usual start. A given opening needs no variety.
pub fn is_opening(game: &Game) -> bool {
    game.moves().len() < VARIED_PLIES && game.start() == Game::new(game.variant()).position()
}

/// Moves one of the nearly best `lines` to the front.
pub fn vary(lines: &mut [Line], seed: u64) {
    let Score::Estimate(best @ ..MAX_VALUE) = lines[0].score else { return };
    let is_near = |line: &&Line| matches!(line.score, Score::Estimate(it) if (0..=VARIED_MARGIN).contains(&(best - it)));
    let near = lines.iter().take_while(is_near).count();
    lines[..=Rng::with_seed(seed).usize(..near)].rotate_right(1);
}
