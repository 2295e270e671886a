use std::time::Duration;

use super::document::{
    Document, FROM_HAND, Initial, MOTIONS, PRESETS, Point, SIDES, State, Step, Time,
};
use crate::notation::record::csa::words;
use crate::notation::record::error::{Fault, Place, RecordError};
use crate::notation::record::relative::Relative;
use crate::notation::record::sheet::{Entry, Sheet};
use crate::notation::record::text::{is_padding, numbered_lines};
use crate::notation::record::written::{Origin, WrittenMove};
use crate::notation::record::{Record, kif, starts};
use crate::notation::{Excerpt, printable};
use crate::position::Setup;
use crate::types::{Color, Coord, Piece, PieceKind};
use crate::variant::Variant;

pub fn is_jkf(text: &str) -> bool {
    numbered_lines(text).next().is_some_and(|(_, line)| line.starts_with('{'))
}

/// The game of each JSON document in the text.
pub fn read(
    text: &str,
    variant: Option<Variant>,
) -> impl Iterator<Item = Result<Record, RecordError>> {
    let json = text.trim_start_matches('\u{feff}').trim_end_matches(is_padding);
    let documents = serde_json::Deserializer::from_str(json).into_iter();
    documents.map(move |document| record(&document.map_err(json_fault)?, variant))
}

fn json_fault(error: serde_json::Error) -> RecordError {
    const MAX_CHARS: usize = 100;
    let message = error.to_string();
    let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
    let cause = printable(&cause.chars().take(MAX_CHARS).collect::<String>());
    Fault::Json { cause, column: error.column() }.at(error.line())
}

fn record(document: &Document, variant: Option<Variant>) -> Result<Record, RecordError> {
    let name = document.header.get("手合割").and_then(|name| name.as_str()).map(str::trim);
    let name = name.filter(|name| !name.is_empty());
    let variant = variant.or(name.and_then(starts::variant_named));
    let starts =
        starts(document, name, variant).map_err(|fault| RecordError::At(Place::Start, fault))?;
    let mut sheet = Sheet::default();
    for (key, value) in &document.header {
        if let (Some((color, "")), Some(name)) = (kif::strip_player(key), value.as_str())
            && !name.is_empty()
        {
            sheet.names[color] = name.trim().into();
        }
    }
    // A file that was made from KI2 may leave out every origin. In any other, only drops have none.
    let mut steps = document.moves.iter().filter_map(|node| node.r#move.as_ref());
    let has_origins = steps.any(|step| step.from.is_some());
    for node in &document.moves {
        if let Some(step) = &node.r#move {
            let place = Place::Move(sheet.entries.len() + 1);
            let time = node.time.as_ref().and_then(|times| duration(&times.now));
            written(step, has_origins)
                .and_then(|mv| sheet.add_entry(Entry { place, text: spelling(step), mv, time }))
                .map_err(|fault| RecordError::At(place, fault))?;
        }
        if let Some(special) = node.special.as_ref().filter(|_| !sheet.close.is_stated()) {
            sheet.close = words::close(special);
        }
        node.comments.iter().flatten().for_each(|line| sheet.add_comment(line));
    }
    sheet.replay(&starts, variant, Place::Start)
}

fn starts(
    document: &Document,
    header: Option<&str>,
    variant: Option<Variant>,
) -> Result<Vec<Setup>, Fault> {
    if let Some(name) = header.filter(|name| variant.is_none() && starts::is_other_game(name)) {
        return Err(Fault::OtherGame(name.into()));
    }
    let name = match &document.initial {
        Some(Initial { data: Some(state), .. }) => return Ok(vec![setup(state)?]),
        Some(Initial { preset, .. }) => {
            PRESETS.iter().find(|(known, _)| known == preset).map_or(&**preset, |(_, name)| name)
        }
        None => header.unwrap_or(starts::EVEN),
    };
    starts::named(name, Variant::Shogi)
}

fn setup(state: &State) -> Result<Setup, Fault> {
    let geometry = Variant::Shogi.rules().geometry;
    let mut setup = Setup { turn: state.color.0, ..Setup::empty(Variant::Shogi) };
    for square in geometry.squares() {
        let Coord { file, rank } = geometry.coord(square);
        let cell = &state.board[usize::from(file)][usize::from(rank)];
        let Some(code) = cell.kind.as_deref() else { continue };
        let piece =
            cell.color.zip(words::kind_of(code)).map(|(owner, kind)| Piece::new(owner.0, kind));
        setup.cells[square.index()] = Some(piece.ok_or_else(|| Fault::BadRow(code.into()))?);
    }
    for (color, hand) in Color::ALL.into_iter().zip(&state.hands) {
        for (code, &count) in hand.iter().filter(|&(_, &count)| count > 0) {
            let kind = words::kind_of(code).filter(|kind| PieceKind::IN_HAND.contains(kind));
            setup.hands[color]
                .add(kind.ok_or_else(|| Fault::BadHand(code.as_str().into()))?, count);
        }
    }
    Ok(setup)
}

fn written(step: &Step, has_origins: bool) -> Result<WrittenMove, Fault> {
    let fault = || Fault::BadMove(spelling(step), r#"{"to":{"x":7,"y":6},"piece":"FU"}"#);
    let coord = |point| match point {
        Point { x: x @ 1..=9, y: y @ 1..=9 } => Ok(Coord { file: x - 1, rank: y - 1 }),
        _ => Err(fault()),
    };
    let letters = step.relative.as_deref().unwrap_or_default();
    let relative = Relative {
        side: SIDES.iter().find(|(_, letter)| letters.contains(*letter)).map(|&(side, _)| side),
        motion: MOTIONS.iter().find(|(_, letter)| letters.contains(*letter)).map(|&(way, _)| way),
    };
    let origin = match step.from {
        Some(Point { x: 0, y: 0 }) => Origin::Hand,
        Some(from) => Origin::Square(coord(from)?),
        None if letters.contains(FROM_HAND) || has_origins && letters.is_empty() => Origin::Hand,
        None => Origin::Implied(relative),
    };
    if step.to.is_none() && step.same != Some(true) {
        return Err(fault());
    }
    Ok(WrittenMove {
        player: step.color.map(|player| player.0),
        to: step.to.map(coord).transpose()?,
        kind: words::kind_of(&step.piece).ok_or_else(fault)?,
        promotes: step.promote,
        origin,
    })
}

/// The move for a message, much as CSA has it.
fn spelling(step: &Step) -> Excerpt {
    let points = [step.from, step.to].into_iter().flatten().map(|Point { x, y }| format!("{x}{y}"));
    Excerpt::new(&(points.collect::<String>() + &step.piece))
}

fn duration(time: &Time) -> Option<Duration> {
    let hours = time.h.as_f64().unwrap_or_default();
    Duration::try_from_secs_f64(3600.0 * hours + 60.0 * time.m.as_f64()? + time.s.as_f64()?).ok()
}
