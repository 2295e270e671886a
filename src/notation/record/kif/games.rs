//! Where one game ends and the next begins. KIF has no mark for it, but people join files.

use std::collections::HashSet;

use unicode_normalization::UnicodeNormalization;

use super::names::Vocabulary;
use super::{lines, moves};
use crate::notation::record::starts;
use crate::notation::record::text::{Line, numbered_lines};
use crate::variant::Variant;

/// The lines of each game. Even an empty text has one.
pub fn split(text: &str) -> Vec<Vec<Line<'_>>> {
    let (mut games, mut game) = (Vec::new(), Vec::new());
    let (mut seen, names) = (Seen::default(), Vocabulary::of(Variant::Shogi));
    for line in numbered_lines(text) {
        game.push(line);
        if let Some(start) = seen.next_game(game.len() - 1, line.1, &names) {
            let next = game.split_off(start);
            games.push(std::mem::replace(&mut game, next));
            seen = Seen::default();
            for (index, (_, raw)) in game.iter().enumerate() {
                seen.next_game(index, raw, &names);
            }
        }
    }
    games.push(game);
    games
}

/// What the lines of one game have held so far.
#[derive(Default)]
struct Seen {
    has_start: bool,
    /// Or the heading above them.
    has_moves: bool,
    has_step: bool,
    has_board: bool,
    keys: HashSet<String>,
    /// Where the lines begin that would be the next game's header, and whether a field is among them.
    run: Option<(usize, bool)>,
    /// Of the last move, unless a variation has been announced since.
    number: Option<u32>,
    awaits_variation: bool,
}

impl Seen {
    /// Takes in the line at `index`. If it shows that another game has begun, says at which line.
    fn next_game(&mut self, index: usize, raw: &str, names: &Vocabulary) -> Option<usize> {
        if lines::is_declaration(raw) {
            return (self.has_moves || self.has_start).then_some(index);
        } else if lines::is_note(raw) {
            if self.has_moves && raw.starts_with(['#', '＃']) {
                self.run.get_or_insert((index, false));
            }
            return None;
        }
        let plain: String = raw.nfkc().collect();
        let start = self.run.map_or(index, |(start, _)| start);
        let is_top_row = plain.ends_with("|一");
        // Text after a game may have a table, which is no board.
        let is_table = self.has_moves && plain.starts_with('|') && !is_top_row;
        if lines::is_of_header(&plain) && !is_table {
            let is_next = self.has_moves || self.has_board && is_top_row;
            self.has_moves |= lines::is_heading(&plain);
            self.has_board |= is_top_row;
            self.has_start = true;
            self.run = self.run.filter(|_| plain.starts_with(starts::KEY) && self.has_board);
            return is_next.then_some(start);
        } else if self.has_moves && lines::variation(&plain).is_some() {
            (self.run, self.number, self.awaits_variation) = (None, None, true);
        } else if lines::is_step(&plain) || moves::parse(&plain, names).is_ok() {
            let number = lines::numbering(&plain).ok().map(|(_, number)| number);
            let follows_header = self.run.is_some_and(|(_, has_field)| has_field)
                && !self.awaits_variation
                && !plain.starts_with("まで");
            let is_next = match number {
                Some(1) => follows_header || self.number > Some(1),
                Some(_) => false,
                None => follows_header,
            };
            let is_next = is_next && self.has_step;
            self.has_step = true;
            (self.has_moves, self.run, self.awaits_variation) = (true, None, false);
            self.number = number.or(self.number);
            return is_next.then_some(start);
        } else if !lines::is_frame(&plain) {
            let is_field = plain.contains(':');
            let is_repeated = is_field && !self.keys.insert(lines::field(&plain).0.into());
            if self.has_moves || self.has_board && is_repeated {
                self.run.get_or_insert((index, false)).1 |= is_field;
            }
        }
        None
    }
}
