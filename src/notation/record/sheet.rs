//! What every format's reader fills in, and its replay under the rules.

use indextree::{Arena, NodeEdge, NodeId};

use super::ending::{Close, Word};
use super::error::{Fault, MAX_MOVES, MAX_MOVES_IN_ALL, Place, RecordError};
use super::node::{End, Notes, Step};
use super::point::Point;
use super::starts;
use super::tree::Record;
use super::verdict::{Reason, Verdict};
use super::written::WrittenMove;
use crate::notation::{Excerpt, Letters, SetupText};
use crate::position::{Game, Setup};
use crate::types::{Color, Coord};
use crate::variant::Variant;

/// A record as it was written, but for its start. A reader stands at one entry, and adds after it.
pub struct Sheet {
    pub headers: Vec<(String, String)>,
    /// Where the move before the start went.
    pub previous: Option<Coord>,
    entries: Arena<Entry>,
    root: NodeId,
    current: NodeId,
    moves: usize,
}

/// An entry that a reader may come back to, for a variation.
#[derive(Clone, Copy)]
pub struct Fork(NodeId);

struct Entry {
    token: Token,
    notes: Notes,
    /// The moves up to and including this entry.
    plies: usize,
}

enum Token {
    Start,
    Move(Place, Excerpt, WrittenMove),
    End(Close),
}

impl Default for Sheet {
    fn default() -> Self {
        let mut entries = Arena::new();
        let root =
            entries.new_node(Entry { token: Token::Start, notes: Notes::default(), plies: 0 });
        Self { headers: Vec::new(), previous: None, entries, root, current: root, moves: 0 }
    }
}

impl Sheet {
    /// Whether there is a move in any line.
    pub fn has_moves(&self) -> bool {
        self.moves > 0
    }

    /// The moves of the current line.
    pub fn plies(&self) -> usize {
        self.entry(self.current).plies
    }

    /// Who makes the first move, if it says.
    pub fn first_mover(&self) -> Option<Color> {
        match self.entry(self.root.first_child(&self.entries)?).token {
            Token::Move(_, _, mv) => mv.player,
            _ => None,
        }
    }

    pub fn notes(&mut self) -> &mut Notes {
        &mut self.entries[self.current].get_mut().notes
    }

    pub fn add_move(&mut self, place: Place, text: Excerpt, mv: WrittenMove) -> Result<(), Fault> {
        if self.close().is_some() {
            return Err(Fault::MoveAfterEnd);
        } else if self.plies() == MAX_MOVES {
            return Err(Fault::TooManyMoves);
        } else if self.moves == MAX_MOVES_IN_ALL {
            return Err(Fault::TooManyMovesInAll);
        }
        self.moves += 1;
        self.add(Token::Move(place, text, mv), self.plies() + 1);
        Ok(())
    }

    /// What has been said of the current line's end.
    pub fn close(&self) -> Option<&Close> {
        match &self.entry(self.current).token {
            Token::End(close) => Some(close),
            _ => None,
        }
    }

    /// Ends the current line, or corrects what has been said of its end.
    pub fn set_close(&mut self, close: Close) {
        match &mut self.entries[self.current].get_mut().token {
            Token::End(old) => *old = close,
            _ => self.add(Token::End(close), self.plies()),
        }
    }

    /// Takes back the end of an adjourned line, and keeps what was said there.
    pub fn resume(&mut self) {
        let word = self.close().and_then(|close| close.spelling.clone());
        let (end, said) = (self.current, std::mem::take(self.notes()));
        self.current = self.last_move().0;
        end.remove(&mut self.entries);
        let notes = self.notes();
        said.comment_lines().for_each(|line| notes.add_comment(line));
        notes.bookmarks.extend(said.bookmarks);
        notes.remarks.extend(word.into_iter().chain(said.remarks));
    }

    /// The last move of the current line, or else the start.
    pub fn last_move(&self) -> Fork {
        let before_end = self.close().and(self.current.parent(&self.entries));
        Fork(before_end.unwrap_or(self.current))
    }

    /// Starts a variation after `fork`, which is never taken for the rest of that line.
    pub fn branch(&mut self, fork: Fork) {
        self.current = fork.0;
        if fork.0.is_leaf(&self.entries) {
            self.set_close(Close::of(Word::INTERRUPTED));
            self.current = fork.0;
        }
    }

    /// The record from the first of `starts` that allows it. They were written at `place`.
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

    fn replay_from(&self, game: Game) -> Result<Record, RecordError> {
        let start = Point { previous: self.previous, ..Point::start(*game.start()) };
        let mut record = Record::without_end(game);
        let mut path = vec![(record.root(), start)];
        // Who made the illegal move that lost the game.
        let mut culprit = None;
        for edge in self.root.traverse(&self.entries) {
            let NodeEdge::Start(id) = edge else {
                path.pop();
                continue;
            };
            let (entry, (parent, point)) = (self.entry(id), path[path.len() - 1]);
            let is_main = parent == record.last();
            let step = match &entry.token {
                Token::Start => Step::Start,
                Token::Move(place, text, mv) => {
                    let (step, fault) = point.step(*mv, text);
                    if let Some(fault) = fault.filter(|_| is_main) {
                        culprit = Some(mv.player.unwrap_or(point.mover));
                        if culprit.is_some_and(|player| !self.is_lost_after(id, player)) {
                            return Err(RecordError::At(*place, fault));
                        }
                    }
                    step
                }
                Token::End(close) => Step::End(match culprit.take() {
                    Some(culprit) => End {
                        verdict: Some(Verdict::win(!culprit, Reason::IllegalMove)),
                        word: None,
                    },
                    // Only the main line has its past at hand, for a repetition.
                    None if is_main => point.end(close, record.game.outcome()),
                    None => point.end(close, point.position.outcome().filter(|_| point.is_legal)),
                }),
            };
            let next = point.after(&step);
            let node = if step == Step::Start { parent } else { record.push(parent, step) };
            *record.notes_mut(node) = entry.notes.clone();
            path.push((node, next));
        }
        let is_kept =
            |(key, value): &&(String, String)| !starts::is_restated(key, value, &record.game);
        record.headers = self.headers.iter().filter(is_kept).cloned().collect();
        Ok(record)
    }

    /// Whether the line ends right after the entry, as after a foul of this player's.
    fn is_lost_after(&self, entry: NodeId, player: Color) -> bool {
        let next = entry.first_child(&self.entries).map(|next| &self.entry(next).token);
        matches!(next, Some(Token::End(close)) if close.allows_foul_by(player))
    }

    fn add(&mut self, token: Token, plies: usize) {
        let entry = Entry { token, notes: Notes::default(), plies };
        self.current = self.current.append_value(entry, &mut self.entries);
    }

    fn entry(&self, id: NodeId) -> &Entry {
        self.entries[id].get()
    }
}
