use std::array;
use std::time::Duration;

use serde_json::Value;

use super::document::{
    Cell, Document, FROM_HAND, Initial, MOTIONS, Node, PRESETS, Player, Point, SIDES, State, Step,
    Time, Times,
};
use crate::notation::record::csa::words;
use crate::notation::record::error::Unwritable;
use crate::notation::record::relative::{self, Relative};
use crate::notation::record::{Format, Record, kif, starts};
use crate::position::{Game, Position, Setup};
use crate::types::{Color, Coord, Move, PieceKind};
use crate::variant::Variant;

pub fn write(record: &Record) -> Result<String, Unwritable> {
    let special = words::special(record, Format::Jkf)?;
    let comments =
        |plies| record.comments.contains_key(&plies).then(|| record.comment_lines(plies).collect());
    let start = record.game.start().setup();
    let is_handicap = starts::handicap_name(&start).is_some();
    let names = Color::ALL
        .map(|color| (kif::player(color, is_handicap).into(), (&*record.names[color]).into()));

    let mut moves = vec![Node { comments: comments(0), ..Node::default() }];
    for (index, ((position, mv, previous), clock)) in
        record.plies().zip(record.clocks()).enumerate()
    {
        moves.push(Node {
            r#move: Some(step(&position, mv, previous)),
            special: None,
            time: clock.map(|(now, total)| times(now, total)),
            comments: comments(index + 1),
        });
    }
    moves.push(Node { special: Some(special.into()), ..Node::default() });
    let document = Document { header: names.into(), initial: Some(initial(&start)), moves };
    Ok(serde_json::to_string(&document).expect("every key is a string") + "\n")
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

fn step(position: &Position, mv: Move, previous: Option<Move>) -> Step {
    let point = |square| {
        let Coord { file, rank } = position.rules().geometry.coord(square);
        Point { x: file + 1, y: rank + 1 }
    };
    let Relative { side, motion } = Relative::of(position, mv);
    let letters = [
        SIDES.iter().find(|&&(known, _)| Some(known) == side).map(|&(_, letter)| letter),
        MOTIONS.iter().find(|&&(known, _)| Some(known) == motion).map(|&(_, letter)| letter),
        relative::is_contested_drop(position, mv).then_some(FROM_HAND),
    ];
    let has_choice = mv.promotes() || relative::declines_promotion(position, mv);
    Step {
        color: Some(Player(position.turn())),
        from: mv.origin().map(point),
        to: Some(point(mv.to())),
        piece: words::code(position.mover(mv).kind()).into(),
        same: (previous.map(Move::to) == Some(mv.to())).then_some(true),
        promote: has_choice.then_some(mv.promotes()),
        capture: position.piece_at(mv.to()).map(|piece| words::code(piece.kind()).into()),
        relative: Some(String::from_iter(letters.iter().flatten())).filter(|all| !all.is_empty()),
    }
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
