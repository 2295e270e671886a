use super::sheet::Sheet;
use super::{diagram, starts};
use crate::notation::MoveError;
use crate::notation::record::error::{Fault, RecordError};
use crate::notation::record::{Reason, Record, Verdict};
use crate::position::{Game, Setup};
use crate::types::{ByColor, Color};
use crate::variant::Variant;

/// Reads the main line of a KIF text. `variant` overrules the game that the text names.
pub fn read(text: &str, variant: Option<Variant>) -> Result<Record, RecordError> {
    let sheet = Sheet::parse(text)?;
    let mut readings = starts(&sheet, variant)?.into_iter().map(|start| replay(&sheet, start));
    let usual = readings.next().ok_or(RecordError::Empty)?;
    usual.or_else(|fault| readings.find(Result::is_ok).unwrap_or(Err(fault)))
}

/// The games that the header may mean: one, but for a handicap on which programs differ.
fn starts(sheet: &Sheet, variant: Option<Variant>) -> Result<Vec<Game>, RecordError> {
    let (mut line, name) = sheet.start_name.clone().unwrap_or((1, "平手".into()));
    let named = starts::variant_named(&name);
    let setups = if let Some(&(first_row, _)) = sheet.rows.first() {
        line = first_row;
        // The giver of a handicap moves first.
        let is_handicap = name.ends_with("落ち");
        let turn = sheet.turn.unwrap_or(if is_handicap { Color::Second } else { Color::First });
        vec![Setup { hands: sheet.hands, turn, ..diagram::board(&sheet.rows)? }]
    } else if named.is_some() || name == "平手" {
        let usual = Game::new(named.or(variant).unwrap_or(Variant::Shogi)).setup();
        vec![Setup { turn: sheet.turn.unwrap_or(usual.turn), ..usual }]
    } else {
        starts::handicaps_named(&name)
    };
    if setups.is_empty() {
        return Err(Fault::UnknownStart(name.as_str().into()).at(line));
    }
    let game = |setup: &Setup| {
        let variant = variant.or(named).or(setup.likely_variant()).unwrap_or_default();
        Game::from_setup(variant, setup).map_err(|fault| Fault::from(fault).at(line))
    };
    setups.iter().map(game).collect()
}

fn replay(sheet: &Sheet, mut game: Game) -> Result<Record, RecordError> {
    let mut foul = None;
    for (number, entry) in (1..).zip(&sheet.entries) {
        let played = entry
            .mv
            .resolve(&game)
            .and_then(|mv| Ok(game.try_play(mv).map_err(MoveError::from)?));
        let Err(fault) = played.map_err(|fault| Fault::Move(entry.text.into(), fault)) else {
            continue;
        };
        // The illegal move that lost a game is part of its record.
        if number < sheet.entries.len() || !sheet.close.is_foul() {
            return Err(fault.at(entry.line));
        }
        foul = Some(fault);
    }

    let plies = game.moves().len();
    let stated = match foul {
        Some(_) => Some(Verdict::win(!game.turn(), Reason::IllegalMove)),
        None => sheet.close.verdict(game.turn()),
    };
    let mut record = Record::with_stated_verdict(game, stated);
    record.names = ByColor(sheet.names.0.map(String::from));
    let times: Option<_> = sheet.entries[..plies].iter().map(|entry| entry.time).collect();
    record.times = times.unwrap_or_default();
    for &(after, comment) in &sheet.comments {
        record.add_comment(after.min(plies), comment);
    }
    if let Some(fault) = foul {
        record.add_comment(plies, &fault.to_string());
    }
    Ok(record)
}
