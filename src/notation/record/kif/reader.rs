//! One game, a line at a time.

use unicode_normalization::UnicodeNormalization;

use super::header::{self, Header};
use super::names::{self, Vocabulary};
use super::{additions, ending, lines, moves};
use crate::notation::record::ending::Close;
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::sheet::{Fork, Sheet};
use crate::notation::record::tree::Record;
use crate::variant::Variant;

pub struct Reader {
    names: Vocabulary,
    header: Header,
    sheet: Sheet,
    has_heading: bool,
    has_animals: bool,
    /// Since the current line began.
    has_new_move: bool,
    /// The number of the first move. A diagram may be from the middle of a game.
    first_number: u64,
    /// By the moves before it, what the latest step at that point follows. A variation is one of that.
    forks: Vec<Fork>,
    section: Section,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    MainLine,
    Variation,
    /// The rest of a variation that cannot be read. It is kept as remarks, and costs no game.
    Unreadable,
}

impl Reader {
    pub fn new(names: Vocabulary, header: Header) -> Self {
        Self {
            names,
            header,
            sheet: Sheet::default(),
            has_heading: false,
            has_animals: false,
            has_new_move: false,
            first_number: 1,
            forks: Vec::new(),
            section: Section::MainLine,
        }
    }

    /// `None` if no line was one of a game.
    pub fn finish(
        mut self,
        variant: Option<Variant>,
        game: Option<Variant>,
    ) -> Option<Result<Record, RecordError>> {
        self.finish_line();
        // lishogi's analysis board calls the start of every game 平手.
        let even = if self.has_animals { Variant::Dobutsu } else { Variant::Shogi };
        let is_game = self.header.has_start() || self.has_heading || self.sheet.has_moves();
        is_game.then(|| self.header.replay(&self.sheet, variant, game.unwrap_or(even)))
    }

    pub fn read_line(&mut self, line: usize, raw: &str) -> Result<(), Fault> {
        if lines::is_declaration(raw) || additions::is_addition(raw) {
            return Ok(());
        } else if let Some(remark) = raw.strip_prefix(['#', '＃']) {
            self.sheet.notes().remarks.push(remark.into());
            return Ok(());
        }
        let plain: String = raw.nfkc().collect();
        if let Some(number) = lines::variation(&plain).filter(|_| !self.forks.is_empty()) {
            self.start_variation(number);
        } else if self.section != Section::Unreadable {
            match self.read_content(line, raw, &plain) {
                Err(fault) if self.section == Section::Variation && !fault.is_limit() => {
                    // What branches off further on has nothing to hang from.
                    self.forks.truncate(self.sheet.plies() + 1);
                    self.section = Section::Unreadable;
                }
                read => read?,
            }
        }
        if self.section == Section::Unreadable {
            self.sheet.notes().remarks.push(raw.into());
        }
        Ok(())
    }

    fn read_content(&mut self, line: usize, raw: &str, plain: &str) -> Result<(), Fault> {
        let is_header = !self.sheet.has_moves() && self.section == Section::MainLine;
        let is_aside = self.section == Section::Variation && !self.is_meant_as_move(plain);
        if let Some(comment) = raw.strip_prefix(['*', '＊']) {
            self.sheet.notes().add_comment(comment);
        } else if let Some(bookmark) = raw.strip_prefix('&') {
            self.sheet.notes().bookmarks.push(bookmark.into());
        } else if self.read_moves(line, raw, plain)? {
        } else if is_header && lines::is_heading(plain) {
            self.has_heading = true;
        } else if is_header && !self.is_meant_as_move(plain) {
            self.header.read_line(&mut self.sheet, &self.names, line, raw, plain)?;
        } else if is_aside || self.sheet.close().is_some() {
            header::keep(&mut self.sheet, raw);
        } else {
            return Err(bad_move(raw));
        }
        Ok(())
    }

    fn is_meant_as_move(&self, plain: &str) -> bool {
        let is_numbered = plain.starts_with(|first: char| first.is_ascii_digit());
        plain.starts_with("1 ")
            || (self.has_heading || self.sheet.has_moves()) && is_numbered
            || moves::mark(plain).is_ok_and(|(rest, _)| {
                rest.starts_with(|next: char| next.is_ascii_digit() || next == '同')
            })
    }

    /// Goes back to where the move with this number was last made.
    fn start_variation(&mut self, number: Option<u32>) {
        self.finish_line();
        // KI2 has no numbers of its own, so it may count the moves that led to its diagram.
        let before = u64::from(self.header.moves_before);
        let plies = number.map(u64::from).and_then(|number| {
            let first = if number > before { before + 1 } else { 1 };
            number.checked_sub(if self.first_number == 1 { first } else { self.first_number })
        });
        let plies = plies.and_then(|plies| usize::try_from(plies).ok());
        let after_last = (plies == Some(self.sheet.plies())).then(|| self.sheet.last_move());
        self.section = match plies.and_then(|plies| self.forks.get(plies).copied()).or(after_last) {
            Some(fork) => {
                self.sheet.branch(fork);
                Section::Variation
            }
            None => Section::Unreadable,
        };
    }

    fn finish_line(&mut self) {
        let is_open = std::mem::take(&mut self.has_new_move) && self.sheet.close().is_none();
        if is_open && let Some(word) = ending::in_comment(self.sheet.notes()) {
            self.end(Close::of(word));
        }
    }

    /// Takes in the line if it starts with a move or the end of the game. KI2 has several on one.
    fn read_moves(&mut self, line: usize, raw: &str, plain: &str) -> Result<bool, Fault> {
        let whole = plain.split(['*', '#']).next().unwrap_or_default();
        let (mut rest, mut as_written) = (whole, raw.chars());
        while !rest.is_empty() {
            let (text, number) =
                lines::numbering(rest).map_or((rest, None), |(text, n)| (text, Some(n)));
            if self.read_end(text, number) {
                break;
            }
            let Ok((tail, mut mv)) = moves::parse(text, &self.names) else {
                let is_untouched = rest.len() == whole.len();
                return if is_untouched { Ok(false) } else { Err(bad_move(raw)) };
            };
            let (next, time) = lines::suffix(tail).map_err(|_| bad_move(raw))?;
            // Folding kept the number of characters, so messages can quote the file's own.
            let mut quote = |from: &str, to: &str| -> String {
                as_written.by_ref().take(from[..from.len() - to.len()].chars().count()).collect()
            };
            let (written, _) = (quote(rest, tail), quote(tail, next));
            self.has_animals |= self.section == Section::MainLine
                && names::has_animal(&text[..text.len() - tail.len()]);
            // Beside a number the mark is an ornament, which programs get wrong in handicap games.
            mv.player = mv.player.filter(|_| number.is_none());
            self.check_number(number)?;
            self.note_fork();
            self.sheet.add_move(Place::Line(line), written.as_str().into(), mv)?;
            (self.sheet.notes().time, self.has_new_move) = (time, true);
            rest = next;
        }
        let mut notes = raw.match_indices(['*', '#']).map(|(at, sign)| (sign, &raw[at + 1..]));
        match notes.next() {
            Some(("*", comment)) => self.sheet.notes().add_comment(comment.trim_start()),
            Some((_, remark)) => self.sheet.notes().remarks.push(remark.into()),
            None => {}
        }
        Ok(true)
    }

    /// Takes in `text` if it ends the line.
    fn read_end(&mut self, text: &str, number: Option<u32>) -> bool {
        if text.starts_with("まで") {
            if let Some(close) = ending::read_summary(self.sheet.close(), text) {
                self.end(close);
            }
            return true;
        }
        let text = moves::mark(text).map_or(text, |(rest, _)| rest);
        let is_under_way = self.sheet.has_moves();
        let is_field = text.split('(').next().is_some_and(|word| word.contains(':'));
        let is_due = number.is_some_and(|number| u64::from(number) == self.next_number());
        let close = match (ending::word_at(text), lines::other_word(text)) {
            (Some(close), _) if number.is_some() || is_under_way && !is_field => close,
            (_, Ok(("", word))) if is_due && (is_under_way || self.has_heading) => {
                ending::unknown(word)
            }
            _ => return false,
        };
        let known = self.sheet.close();
        if known.is_none_or(|known| known.word.is_none()) {
            self.end(Close { winner: known.and_then(|known| known.winner), ..close });
            let clock = text.find('(').and_then(|at| lines::suffix(&text[at..]).ok());
            self.sheet.notes().time = clock.and_then(|(_, time)| time);
        }
        true
    }

    fn end(&mut self, close: Close) {
        self.note_fork();
        self.sheet.set_close(close);
    }

    /// To be called before each step is added.
    fn note_fork(&mut self) {
        let (plies, fork) = (self.sheet.plies(), self.sheet.last_move());
        match self.forks.get_mut(plies) {
            Some(latest) => *latest = fork,
            None => self.forks.push(fork),
        }
    }

    fn next_number(&self) -> u64 {
        self.first_number + self.sheet.plies() as u64
    }

    fn check_number(&mut self, number: Option<u32>) -> Result<(), Fault> {
        if let Some(number) = number.filter(|_| !self.sheet.has_moves()) {
            self.header.moves_before = 0;
            self.first_number = if self.header.has_diagram() { number.into() } else { 1 };
        }
        let expected = self.next_number();
        let misnumbered = number.filter(|&number| u64::from(number) != expected);
        match (self.sheet.close().map(Close::is_adjourned), misnumbered) {
            (Some(true), None) => self.sheet.resume(),
            (Some(_), _) => return Err(Fault::MoveAfterEnd),
            (None, Some(found)) => return Err(Fault::MoveNumber { expected, found }),
            (None, None) => {}
        }
        Ok(())
    }
}

fn bad_move(raw: &str) -> Fault {
    Fault::BadMove(raw.into(), "７六歩(77) or ▲５五角打")
}
