use std::time::Duration;

use super::{board, header, words};
use crate::notation::record::error::Unwritable;
use crate::notation::record::format::Format;
use crate::notation::record::node::{Notes, Step};
use crate::notation::record::omission::{Omission, Omissions};
use crate::notation::record::point::Point;
use crate::notation::record::starts;
use crate::notation::record::tree::Record;
use crate::notation::record::verdict::Reason;
use crate::notation::record::written::{Origin, WrittenMove};
use crate::types::Color;
use crate::variant::Variant;

pub fn check_game(variant: Variant) -> Result<(), Unwritable> {
    let is_held = [Variant::Shogi, words::minishogi()].contains(&variant);
    is_held.then_some(()).ok_or(Unwritable::Game(Format::Csa, variant))
}

/// A forfeit or an adjudicated win is written as an interruption, and a summary names the winner.
pub fn write_with_summary(mut record: Record) -> Result<String, Unwritable> {
    let lost = &mut Omissions::default();
    let verdict = match write(&record, lost) {
        Err(Unwritable::Verdict(_, verdict)) if verdict.winner.is_some() => verdict,
        written => return written,
    };
    let notes = record.notes(record.last()).clone();
    record.remove(record.last());
    let end = record.push_end(record.last(), None);
    *record.notes_mut(end) = notes;
    let cause = if verdict.reason == Reason::Forfeit { "abnormal" } else { "adjudication" };
    let [first, second] = Color::ALL.map(|color| {
        let result = if verdict.winner == Some(color) { "win" } else { "lose" };
        format!("{} {result}", lost.one_line(record.name(color)))
    });
    Ok(format!("{}{}{cause}:{first}:{second}\n", write(&record, lost)?, header::SUMMARY))
}

pub fn write(record: &Record, lost: &mut Omissions) -> Result<String, Unwritable> {
    let (variant, start) = (record.game.variant(), starts::of(&record.game));
    check_game(variant)?;
    let times = record.main_line().iter().filter_map(|&node| record.notes(node).time);
    let has_fractions = times.into_iter().any(|time| time.subsec_nanos() > 0);
    let has_clocks = record.header("TIME").is_some();
    let version = if has_fractions || has_clocks { "V3.0" } else { "V2.2" };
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
