//! The lines before the moves: the players and the start.

use super::additions::Additions;
use super::diagram::{self, Row};
use super::names::Vocabulary;
use super::{lines, moves};
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::sheet::Sheet;
use crate::notation::record::tree::Record;
use crate::notation::record::{headers, starts};
use crate::position::Setup;
use crate::types::{ByColor, Color, Hand};
use crate::variant::Variant;

#[derive(Default)]
pub struct Header {
    /// The user's game that the record defines, which `手合割` then only labels.
    defined: Option<Variant>,
    checks_left: Option<ByColor<u8>>,
    quiet_plies: u16,
    /// The game or handicap that `手合割` names, and its line.
    start_name: Option<(usize, String)>,
    rows: Vec<(usize, Row)>,
    hands: ByColor<Hand>,
    /// Who holds all the pieces that are left, as the defender does in a problem.
    takes_rest: Option<Color>,
    turn: Option<Color>,
    /// Who made the move that led to the diagram.
    last_mover: Option<Color>,
    /// How many moves led to it.
    pub moves_before: u32,
}

impl Header {
    pub fn new(defined: Option<Variant>, additions: &Additions) -> Self {
        let &Additions { checks_left, quiet_plies, .. } = additions;
        Self { defined, checks_left, quiet_plies, ..Self::default() }
    }

    pub fn has_start(&self) -> bool {
        self.start_name.is_some() || self.has_diagram()
    }

    pub fn has_diagram(&self) -> bool {
        !self.rows.is_empty()
    }

    /// A header may hold any field and any title, so what is not known is kept as it is.
    pub fn read_line(
        &mut self,
        sheet: &mut Sheet,
        names: &Vocabulary,
        line: usize,
        raw: &str,
        plain: &str,
    ) -> Result<(), Fault> {
        let (key, value) = lines::field(plain);
        if let Some(color) = diagram::hand_owner(key) {
            match diagram::parse_hand(value, names)
                .map_err(|fault| self.other_game().unwrap_or(fault))?
            {
                Some(hand) => self.hands[color] = hand,
                None => self.takes_rest = Some(color),
            }
            return Ok(());
        }
        match headers::strip_player(key) {
            Some((color, "番")) => self.turn = Some(color),
            _ if key == starts::KEY && !value.is_empty() => {
                self.start_name = Some((line, value.into()));
                keep(sheet, raw);
            }
            _ if key.starts_with('|') => {
                let row = diagram::parse_row(plain, names);
                // The pieces of another game are no fault of the diagram's.
                self.rows.push((line, row.map_err(|fault| self.other_game().unwrap_or(fault))?));
            }
            _ if key.contains("持駒") => return Err(Fault::BadHand(raw.into())),
            // `手数＝1  ▲５二歩打  まで`
            _ if key.starts_with("手数=") => {
                let (count, text) = key.split_once(' ').unwrap_or((key, ""));
                self.moves_before = count.trim_start_matches("手数=").parse().unwrap_or(0);
                if let Ok((_, last)) = moves::parse(text.trim_start(), names) {
                    (sheet.previous, self.last_mover) = (last.to, last.player);
                }
                sheet.notes().remarks.push(raw.into());
            }
            _ if lines::is_frame(plain) => {}
            _ => keep(sheet, raw),
        }
        Ok(())
    }

    /// Plays the sheet out. `game` is that of the diagram, or the one whose start `平手` means.
    pub fn replay(
        &self,
        sheet: &Sheet,
        variant: Option<Variant>,
        game: Variant,
    ) -> Result<Record, RecordError> {
        let (line, name) =
            self.start_name.as_ref().map_or((1, starts::EVEN), |(at, name)| (*at, name));
        let name = if self.defined.is_some() { starts::EVEN } else { name };
        if let Some(fault) = self.other_game().filter(|_| variant.is_none()) {
            return Err(fault.at(line));
        }
        let variant = variant.or(self.defined).or(starts::variant_named(name));
        let Some(&(first_row, _)) = self.rows.first() else {
            let even = self.defined.unwrap_or(game);
            let mut starts = starts::named(name, even).map_err(|fault| fault.at(line))?;
            for start in &mut starts {
                start.turn = self.turn.unwrap_or(start.turn);
            }
            return sheet.replay(&starts, variant, Place::Line(line));
        };
        // The giver of a handicap moves first.
        let by_name = if name.ends_with("落ち") { Color::Second } else { Color::First };
        let by_moves = sheet.first_mover();
        let turn =
            self.turn.or(by_moves).or(self.last_mover.map(|color| !color)).unwrap_or(by_name);
        let mut start = Setup {
            turn,
            checks_left: self.checks_left,
            quiet_plies: self.quiet_plies,
            ..diagram::board(&self.rows, self.hands, game)?
        };
        if let Some(color) = self.takes_rest {
            start.give_rest(color);
        }
        sheet.replay(&[start], variant, Place::Line(first_row))
    }

    fn other_game(&self) -> Option<Fault> {
        let (_, name) = self.start_name.as_ref().filter(|_| self.defined.is_none())?;
        starts::is_other_game(name).then(|| Fault::OtherGame(name.as_str().into()))
    }
}

/// Keeps a field as a header, and any other text as a remark.
pub fn keep(sheet: &mut Sheet, raw: &str) {
    match raw.split_once([':', '：']).filter(|(key, _)| !key.is_empty()) {
        Some((key, value)) => sheet.headers.push((key.trim().into(), value.trim().into())),
        None => sheet.notes().remarks.push(raw.into()),
    }
}
