//! What every format's reader fills in, and its replay under the rules.

use std::time::Duration;

use super::ending::Close;
use super::error::{Fault, Place, RecordError};
use super::written::WrittenMove;
use super::{MAX_MOVES, Reason, Record, Verdict};
use crate::notation::{Excerpt, Letters, MoveError, SetupText};
use crate::position::{Game, Setup};
use crate::types::{ByColor, Coord};
use crate::variant::Variant;

/// A game as it was written, but for its start.
#[derive(Default)]
pub struct Sheet {
    pub names: ByColor<String>,
    /// Where the move before the start went.
    pub previous: Option<Coord>,
    pub entries: Vec<Entry>,
    pub close: Close,
    /// Each line of comment, after so many entries.
    comments: Vec<(usize, String)>,
}

pub struct Entry {
    pub place: Place,
    pub text: Excerpt,
    pub mv: WrittenMove,
    pub time: Option<Duration>,
}

impl Sheet {
    pub fn add_entry(&mut self, entry: Entry) -> Result<(), Fault> {
        if self.close.is_stated() {
            return Err(Fault::MoveAfterEnd);
        } else if self.entries.len() == MAX_MOVES {
            return Err(Fault::TooManyMoves);
        }
        self.entries.push(entry);
        Ok(())
    }

    pub fn add_comment(&mut self, line: &str) {
        self.comments.push((self.entries.len(), line.trim().into()));
    }

    /// The game from the first of `starts` that allows it. They were written at `place`.
    pub fn replay(
        &self,
        starts: &[Setup],
        variant: Option<Variant>,
        place: Place,
    ) -> Result<Record, RecordError> {
        let mut readings = starts.iter().map(|start| {
            let game = match variant.filter(|&wanted| wanted != start.variant) {
                Some(other) => SetupText::of(start, Letters::Own)
                    .resolve(other)
                    .and_then(|(start, _)| Game::from_setup(&start)),
                None => Game::from_setup(start),
            };
            self.replay_from(game.map_err(|fault| RecordError::At(place, fault.into()))?)
        });
        let usual = readings.next().ok_or(RecordError::Empty)?;
        usual.or_else(|fault| readings.find(Result::is_ok).unwrap_or(Err(fault)))
    }

    fn replay_from(&self, mut game: Game) -> Result<Record, RecordError> {
        let (geometry, mut foul) = (game.variant().rules().geometry, None);
        for (number, entry) in (1..).zip(&self.entries) {
            let previous = game.moves().last().map(|mv| geometry.coord(mv.to()));
            let played = entry
                .mv
                .resolve(game.position(), previous.or(self.previous))
                .and_then(|mv| Ok(game.try_play(mv).map_err(MoveError::from)?));
            let Err(fault) = played.map_err(|fault| Fault::Move(entry.text.clone(), fault)) else {
                continue;
            };
            // The illegal move that lost a game is part of its record.
            if number < self.entries.len() || !self.close.is_foul() {
                return Err(RecordError::At(entry.place, fault));
            }
            foul = Some((entry.mv.player.unwrap_or(game.turn()), fault));
        }

        let plies = game.moves().len();
        let stated = match foul {
            Some((culprit, _)) => Some(Verdict::win(!culprit, Reason::IllegalMove)),
            None => self.close.verdict(&game),
        };
        let mut record = Record::with_stated_verdict(game, stated);
        record.names = self.names.clone();
        let times: Option<_> = self.entries[..plies].iter().map(|entry| entry.time).collect();
        record.times = times.unwrap_or_default();
        for (after, comment) in &self.comments {
            record.add_comment(plies.min(*after), comment);
        }
        if let Some((_, fault)) = foul {
            record.add_comment(plies, &fault.to_string());
        }
        Ok(record)
    }
}
