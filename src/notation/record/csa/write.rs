use std::time::Duration;

use super::{board, header, words};
use crate::notation::record::error::Unwritable;
use crate::notation::record::format::Format;
use crate::notation::record::node::{Notes, Step};
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::point::Point;
use crate::notation::record::starts;
use crate::notation::record::tree::Record;
use crate::notation::record::written::{Origin, WrittenMove};
use crate::variant::Variant;

pub fn write(record: &Record, lost: &mut Omissions) -> Result<String, Unwritable> {
    let (variant, start) = (record.game.variant(), starts::of(&record.game));
    if ![Variant::Shogi, words::minishogi()].contains(&variant) {
        return Err(Unwritable::Game(Format::Csa, variant));
    }
    let times = record.main_line().iter().filter_map(|&node| record.notes(node).time);
    let has_fractions = times.into_iter().any(|time| time.subsec_nanos() > 0);
    let version = if has_fractions { "V3.0" } else { "V2.2" };
    let mut lines = vec![format!("{}UTF-8", header::DECLARATION), version.into()];
    lines.extend(header::write(record, lost));
    lines.extend(board::write(&start));
    lines.push(words::sign(start.turn).into());

    for visit in record.walk_main_line() {
        let before = visit.before;
        let text = match visit.step {
            Step::Start => None,
            Step::Move(mv) => spell(WrittenMove::of(&before.position, *mv), variant),
            Step::Unplayed(foul) => spell(foul.written, variant).or_else(|| {
                lost.add(Omission::IllegalMove);
                None
            }),
            // The word for a foul speaks of its player, whether or not the move stands before it.
            Step::End(end) => {
                let point = Point { mover: before.position.turn(), ..before };
                Some(format!("%{}", words::special(end, &point, Format::Csa, lost)?))
            }
        };
        let time = visit.notes.time.filter(|_| text.is_some());
        lines.extend(text.into_iter().chain(time.map(|time| time_text(time, lost))));
        lines.extend(note_lines(visit.notes, lost));
        if visit.has_variation {
            lost.add(Omission::Variations);
        }
    }
    Ok(lines.join("\n") + "\n")
}

/// `+7776FU`, if the move has all that it takes.
fn spell(written: WrittenMove, game: Variant) -> Option<String> {
    let from = match written.origin {
        Origin::Square(from) => Some(from),
        Origin::Hand => None,
        Origin::Implied(_) => return None,
    };
    let kind = if written.promotes? { written.kind.promoted() } else { written.kind };
    let (sign, code) = (words::sign(written.player?), words::code_in(game.names(), kind)?);
    Some(format!("{sign}{}{}{code}", words::digits(from), words::digits(Some(written.to?))))
}

/// Version 3 has milliseconds.
fn time_text(time: Duration, lost: &mut Omissions) -> String {
    if !time.subsec_nanos().is_multiple_of(1_000_000) {
        lost.add(Omission::Fractions);
    }
    let text = format!("T{}.{:03}", time.as_secs(), time.subsec_millis());
    text.trim_end_matches('0').trim_end_matches('.').into()
}

fn note_lines(notes: &Notes, lost: &mut Omissions) -> Vec<String> {
    if !notes.bookmarks.is_empty() {
        lost.add(Omission::Bookmarks);
    }
    let mut lines: Vec<_> =
        notes.comment_lines().map(|line| format!("'*{}", lost.tabbed_line(line))).collect();
    lines.extend(notes.remarks.iter().map(|remark| header::remark(remark, lost)));
    lines
}
