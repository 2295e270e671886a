use std::collections::VecDeque;
use std::time::Duration;

use serde_json::Value;
use serde_json::value::RawValue;

use super::document::{
    Document, FROM_HAND, Initial, MOTIONS, Move, Node, PRESETS, SIDES, Square, State, Time,
};
use crate::notation::record::csa::words;
use crate::notation::record::error::{Fault, MAX_NESTING, Place, RecordError};
use crate::notation::record::relative::Relative;
use crate::notation::record::sheet::{Fork, Sheet};
use crate::notation::record::starts;
use crate::notation::record::text::{is_padding, numbered_lines};
use crate::notation::record::tree::Record;
use crate::notation::record::written::{Origin, WrittenMove};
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
    let json = text.trim_end_matches(is_padding);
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
    let name = document.header.get(starts::KEY).and_then(|name| name.as_str()).map(str::trim);
    let name = name.filter(|name| !name.is_empty());
    let variant = variant.or(name.and_then(starts::variant_named));
    let starts =
        starts(document, name, variant).map_err(|fault| RecordError::At(Place::Start, fault))?;
    let mut sheet = Sheet::default();
    sheet.headers.extend(document.header.iter().filter_map(|(key, value)| match value {
        Value::Null => None,
        Value::String(text) => Some((key.clone(), text.trim().into())),
        other => Some((key.clone(), other.to_string())),
    }));
    // A file that was made from KI2 may leave out every origin. In any other, only drops have none.
    let has_origins = has_origins(&document.moves);
    let refuse = |sheet: &Sheet, fault| RecordError::At(Place::Move(sheet.plies() + 1), fault);
    let forks = read_line(&mut sheet, &document.moves, has_origins);
    let forks = forks.map_err(|fault| refuse(&sheet, fault))?;
    read_variations(&mut sheet, forks, has_origins).map_err(|fault| refuse(&sheet, fault))?;
    sheet.replay(&starts, variant, Place::Start)
}

fn has_origins(nodes: &[Node]) -> bool {
    nodes.iter().filter_map(|node| node.r#move.as_ref()).any(|mv| mv.from.is_some())
}

/// Each variation that is still to be read, with what it follows.
type Forks<'a> = Vec<(Fork, &'a RawValue)>;

fn read_line<'a>(
    sheet: &mut Sheet,
    nodes: &[Node<'a>],
    has_origins: bool,
) -> Result<Forks<'a>, Fault> {
    let mut forks = Vec::new();
    for node in nodes {
        forks.extend(node.forks.iter().flatten().map(|&line| (sheet.last_move(), line)));
        let mut time = node.time.as_ref().and_then(|times| duration(&times.now));
        if let Some(mv) = &node.r#move {
            let place = Place::Move(sheet.plies() + 1);
            sheet.add_move(place, spelling(mv), written(mv, has_origins)?)?;
            sheet.notes().time = time.take();
        }
        if let Some(special) = node.special.as_ref().filter(|_| sheet.close().is_none()) {
            sheet.set_close(words::close(special));
            sheet.notes().time = time;
        }
        node.comments.iter().flatten().for_each(|line| sheet.notes().add_comment(line));
    }
    Ok(forks)
}

/// One that cannot be read is kept as a remark, and costs no game.
fn read_variations(sheet: &mut Sheet, forks: Forks, main_has_origins: bool) -> Result<(), Fault> {
    let mut waiting: VecDeque<_> = forks.into_iter().map(|fork| (fork, 1)).collect();
    while let Some(((fork, line), depth)) = waiting.pop_front() {
        sheet.branch(fork);
        if depth > MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        let nodes = serde_json::from_str::<Vec<Node>>(line.get());
        match nodes.map(|nodes| read_line(sheet, &nodes, main_has_origins || has_origins(&nodes))) {
            Ok(Ok(forks)) => waiting.extend(forks.into_iter().map(|fork| (fork, depth + 1))),
            Ok(Err(fault)) if fault.is_limit() => return Err(fault),
            _ => sheet.notes().remarks.extend(line.get().lines().map(Into::into)),
        }
    }
    Ok(())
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

fn written(step: &Move, has_origins: bool) -> Result<WrittenMove, Fault> {
    let fault = || Fault::BadMove(spelling(step), r#"{"to":{"x":7,"y":6},"piece":"FU"}"#);
    let coord = |point| match point {
        Square { x: x @ 1..=9, y: y @ 1..=9 } => Ok(Coord { file: x - 1, rank: y - 1 }),
        _ => Err(fault()),
    };
    let letters = step.relative.as_deref().unwrap_or_default();
    let relative = Relative {
        side: SIDES.iter().find(|(_, letter)| letters.contains(*letter)).map(|&(side, _)| side),
        motion: MOTIONS.iter().find(|(_, letter)| letters.contains(*letter)).map(|&(way, _)| way),
    };
    let origin = match step.from {
        Some(Square { x: 0, y: 0 }) => Origin::Hand,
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
fn spelling(step: &Move) -> Excerpt {
    let points =
        [step.from, step.to].into_iter().flatten().map(|Square { x, y }| format!("{x}{y}"));
    Excerpt::new(&(points.collect::<String>() + &step.piece))
}

fn duration(time: &Time) -> Option<Duration> {
    let hours = time.h.as_f64().unwrap_or_default();
    Duration::try_from_secs_f64(3600.0 * hours + 60.0 * time.m.as_f64()? + time.s.as_f64()?).ok()
}
