use std::array;
use std::collections::HashMap;
use std::time::Duration;

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::Value;

use super::document::{
    Cell, FROM_HAND, Initial, MOTIONS, Move, Node, PRESETS, Player, SIDES, Square, State, Time,
    Times,
};
use crate::notation::record::csa::words;
use crate::notation::record::error::{MAX_NESTING, Unwritable};
use crate::notation::record::format::Format;
use crate::notation::record::node::{NodeId, Step};
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::point::Point;
use crate::notation::record::relative::{self, Relative};
use crate::notation::record::starts;
use crate::notation::record::tree::Record;
use crate::notation::record::walk::Visit;
use crate::notation::record::written::{Origin, WrittenMove};
use crate::position::{Game, Setup};
use crate::types::{self, Coord, PieceKind};
use crate::variant::Variant;

pub fn write(record: &Record, lost: &mut Omissions) -> Result<String, Unwritable> {
    if record.game.variant() != Variant::Shogi {
        return Err(Unwritable::Game(Format::Jkf, record.game.variant()));
    }
    let mut nodes = HashMap::new();
    for visit in record.walk() {
        nodes.insert(visit.node, json(&node(&visit, visit.node == record.last(), lost)?));
    }
    let (header, initial) =
        (json(&header(record, lost)), json(&initial(&starts::of(&record.game))));
    let mut text = format!(r#"{{"header":{header},"initial":{initial},"moves":"#);
    write_line(&mut text, record, record.root(), &nodes, 0)?;
    Ok(text + "}\n")
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// The array of a line's nodes. The variations of a step stand within it, as its `forks`.
fn write_line(
    text: &mut String,
    record: &Record,
    first: NodeId,
    nodes: &HashMap<NodeId, String>,
    depth: usize,
) -> Result<(), Unwritable> {
    if depth > MAX_NESTING {
        return Err(Unwritable::TooDeep);
    }
    text.extend(["[", &nodes[&first]]);
    let mut children = record.children(first).peekable();
    while let Some(node) = children.next() {
        text.extend([",", &nodes[&node]]);
        if children.peek().is_some() {
            // Opens the node's object again.
            text.pop();
            text.push_str(r#","forks":["#);
            for variation in children {
                write_line(text, record, variation, nodes, depth + 1)?;
                text.push(',');
            }
            text.pop();
            text.push_str("]}");
        }
        children = record.children(node).peekable();
    }
    text.push(']');
    Ok(())
}

fn header<'a>(record: &'a Record, lost: &mut Omissions) -> IndexMap<&'a str, &'a str> {
    let mut header = IndexMap::new();
    for (key, value) in &record.headers {
        let is_start = starts::is_restated(key, value, &record.game);
        if is_start || *header.entry(key.as_str()).or_insert(value.as_str()) != value {
            lost.add(Omission::Header(key.clone()));
        }
    }
    header
}

fn node(visit: &Visit, is_main: bool, lost: &mut Omissions) -> Result<Node<'static>, Unwritable> {
    let Visit { step, notes, before, clock, .. } = visit;
    let mut node = Node {
        comments: notes.comment.as_ref().map(|_| notes.comment_lines().map(Into::into).collect()),
        time: clock.map(|(now, total)| times(now, total)),
        ..Node::default()
    };
    match step {
        Step::Start => {}
        Step::Move(mv) => node.r#move = Some(played(before, *mv)),
        Step::Unplayed(unplayed) => node.r#move = Some(spell(unplayed.written, before)),
        Step::End(end) => {
            node.special = Some(match words::special(end, before, Format::Jkf, lost) {
                Err(_) if !is_main => {
                    lost.add(Omission::Ending);
                    words::INTERRUPTED.into()
                }
                special => special?.into(),
            });
        }
    }
    clock.inspect(|&(now, _)| lost.whole_seconds(now));
    if !notes.bookmarks.is_empty() {
        lost.add(Omission::Bookmarks);
    }
    if !notes.remarks.is_empty() {
        lost.add(Omission::Remarks);
    }
    Ok(node)
}

fn initial(start: &Setup) -> Initial {
    let is_even = *start == Game::new(Variant::Shogi).setup();
    let name = if is_even { Some(starts::EVEN) } else { starts::common_handicap_name(start) };
    if let Some(&(preset, _)) = PRESETS.iter().find(|&&(_, known)| Some(known) == name) {
        return Initial { preset: preset.into(), data: None };
    }
    let cell = |file: usize, rank: usize| {
        let square = start.geometry().square(Coord { file: file as u8, rank: rank as u8 });
        let piece = square.and_then(|square| start.cells[square.index()]);
        Cell {
            color: piece.map(|piece| Player(piece.color())),
            kind: piece.map(|piece| words::code(piece.kind()).into()),
        }
    };
    let board = array::from_fn(|file| array::from_fn(|rank| cell(file, rank)));
    let hands = start.hands.0.map(|hand| {
        let kinds = PieceKind::IN_HAND.into_iter().filter(|&kind| start.rules().has(kind));
        kinds.map(|kind| (words::code(kind).into(), hand.count(kind))).collect()
    });
    Initial {
        preset: "OTHER".into(),
        data: Some(State { color: Player(start.turn), board, hands }),
    }
}

fn played(before: &Point, mv: types::Move) -> Move {
    let position = &before.position;
    let is_contested = relative::is_contested_drop(position, mv);
    let has_choice = mv.promotes() || relative::declines_promotion(position, mv);
    Move {
        promote: has_choice.then_some(mv.promotes()),
        capture: position.piece_at(mv.to()).map(|piece| words::code(piece.kind()).into()),
        relative: letters(Relative::of(position, mv), is_contested),
        ..spell(WrittenMove::of(position, mv), before)
    }
}

fn spell(written: WrittenMove, before: &Point) -> Move {
    let square = |Coord { file, rank }| Square { x: file + 1, y: rank + 1 };
    let (from, relative) = match written.origin {
        Origin::Square(from) => (Some(square(from)), None),
        Origin::Hand => (None, letters(Relative::default(), true)),
        Origin::Implied(way) => (None, letters(way, false)),
    };
    Move {
        color: written.player.map(Player),
        from,
        to: written.to.map(square),
        piece: words::code(written.kind).into(),
        same: (written.to.is_none() || written.to == before.previous).then_some(true),
        promote: written.promotes.filter(|&promotes| promotes),
        capture: None,
        relative,
    }
}

fn letters(Relative { side, motion }: Relative, is_drop: bool) -> Option<String> {
    let letters = [
        SIDES.iter().find(|&&(known, _)| Some(known) == side).map(|&(_, letter)| letter),
        MOTIONS.iter().find(|&&(known, _)| Some(known) == motion).map(|&(_, letter)| letter),
        is_drop.then_some(FROM_HAND),
    ];
    Some(String::from_iter(letters.iter().flatten())).filter(|all| !all.is_empty())
}

fn times(now: Duration, total: Duration) -> Times {
    let (now, total) = (now.as_secs(), total.as_secs());
    Times {
        now: Time { h: Value::Null, m: (now / 60).into(), s: (now % 60).into() },
        total: Time {
            h: (total / 3600).into(),
            m: (total / 60 % 60).into(),
            s: (total % 60).into(),
        },
    }
}
