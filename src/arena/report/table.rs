//! The standings for a terminal.

use std::collections::BTreeMap;
use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::{Merged, Mistake, Spool};
use crate::arena::results::Termination;
use crate::arena::shorten;
use crate::arena::standings::{Counts, EngineTotals, MatchScore, Stakes, Standings};
use crate::arena::stats::{Hypothesis, SprtState};
use crate::engine::table_caveat;
use crate::notation::printable;
use crate::types::Color;

const UNKNOWN: &str = "-";

/// A results file may hold a name of any length, and every row is as wide as the widest.
const MAX_CELL_CHARS: usize = 250;

/// The whole report.
pub fn to_text(standings: &Standings) -> String {
    let (variant, games) = (standings.variant, standings.games());
    let title = format!("{variant}: {games} games, {} moves\n", standings.moves);
    let endings = (games > 0).then(|| format!("Endings: {}\n", list(&standings.reasons)));
    let parts = [
        Some(title),
        Some(summary(standings)),
        pairings(standings),
        Some(conduct(standings)),
        endings,
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

/// The ranking and the test: what is worth watching while a match runs.
pub fn summary(standings: &Standings) -> String {
    let rows = ranked(standings).into_iter().map(|engine| score_row(&engine.name, &engine.score));
    let notes = [repeats_line(standings), standings.sprt_state().map(sprt_line)];
    score_table("Engine", rows) + &notes.into_iter().flatten().collect::<String>()
}

/// Goes through the games twice, first for the widths, since the rows may not fit in memory.
pub fn write_mistakes(out: &mut dyn Write, merged: &Merged, spool: &Spool) -> io::Result<()> {
    let titles = ["Mistake by", "Game", "Ply", "Move", "Before", "After", "Position"];
    let row = |Mistake { game, ply, engine, sfen, played, before, after }| {
        let [before, after] = [before, after].map(|value| value.0.to_string());
        cells([engine, game.to_string(), ply.to_string(), played, before, after, sfen])
    };
    let rows = || {
        let mistakes = merged.mistakes(spool).map(|mistake| mistake.map(row));
        std::iter::once(Ok(titles.map(str::to_owned))).chain(mistakes)
    };
    let widths = rows().try_fold([0; 7], |widths, row| row.map(|row| widen(widths, &row)))?;
    rows().try_for_each(|row| out.write_all(line(widths, &row?).as_bytes()))
}

fn ranked(standings: &Standings) -> Vec<&EngineTotals> {
    let score = |engine: &EngineTotals| engine.score.games.score().unwrap_or(0.5);
    let mut engines: Vec<_> = standings.engines.iter().collect();
    engines.sort_by(|left, right| score(right).total_cmp(&score(left)));
    engines
}

/// With two engines the ranking has said it all.
fn pairings(standings: &Standings) -> Option<String> {
    let rows = standings.pairings.iter().map(|(pair, score)| {
        let [engine, opponent] = pair.map(|index| &standings.engines[index].name);
        score_row(&format!("{engine} vs {opponent}"), score)
    });
    (standings.engines.len() > 2).then(|| score_table("Pairing", rows))
}

fn score_table(subject: &str, rows: impl Iterator<Item = [String; 8]>) -> String {
    layout([subject, "Games", "W-D-L", "Score", "Elo", "+/-", "LOS", "Pairs 0-2"], rows)
}

fn score_row(name: &str, &MatchScore { games, pairs, .. }: &MatchScore) -> [String; 8] {
    [
        name.to_owned(),
        games.total().to_string(),
        record(games),
        percent(games.score()),
        pairs.elo().map_or(UNKNOWN.into(), |elo| format!("{elo:+.1}")),
        pairs.elo_error().map_or(UNKNOWN.into(), |error| format!("{error:.1}")),
        percent(pairs.los()),
        pairs.0.map(|count| count.to_string()).join(" "),
    ]
}

/// Results by colour, faults, and with a table mistakes.
fn conduct(standings: &Standings) -> String {
    let thrown = |stakes: Stakes| format!("{} of {}", stakes.thrown, stakes.moves);
    let rows = ranked(standings).into_iter().map(|engine| {
        [
            engine.name.clone(),
            record(engine.by_color[Color::First]),
            record(engine.by_color[Color::Second]),
            if engine.faults.is_empty() { "none".into() } else { list(&engine.faults) },
            thrown(engine.wins_at_stake),
            thrown(engine.draws_at_stake),
            engine.mistake_rate().map_or(UNKNOWN.into(), |rate| format!("{:.2}%", 100.0 * rate)),
        ]
    });
    let titles =
        ["Engine", "As first", "As second", "Faults", "Wins thrown", "Draws thrown", "Rate"];
    if standings.is_judged() || standings.variant.is_classic_3x4() {
        let caveat = table_caveat(standings.variant).map(|caveat| format!("Note: {caveat}\n"));
        layout(titles, rows) + &caveat.unwrap_or_default()
    } else {
        let [name, first, second, faults, ..] = titles;
        layout(
            [name, first, second, faults],
            rows.map(|[name, first, second, faults, ..]| [name, first, second, faults]),
        )
    }
}

fn repeats_line(standings: &Standings) -> Option<String> {
    let (repeats, games) = (standings.repeats(), standings.games());
    (repeats > 0).then(|| {
        format!("Repeats: {repeats} of {games} games, which add no evidence to Elo, LOS or LLR\n")
    })
}

fn sprt_line(SprtState { test, llr, lower, upper, accepted }: SprtState) -> String {
    let conclusion = match accepted {
        Some(Hypothesis::H0) => "H0 accepted",
        Some(Hypothesis::H1) => "H1 accepted",
        None => "undecided",
    };
    let (elo0, elo1) = (test.elo0, test.elo1);
    format!("SPRT [{elo0}, {elo1}]: LLR {llr:.2} ({lower:.2}, {upper:.2}), {conclusion}\n")
}

fn record(counts: Counts) -> String {
    format!("{}-{}-{}", counts.wins, counts.draws, counts.losses)
}

fn percent(share: Option<f64>) -> String {
    share.map_or(UNKNOWN.into(), |share| format!("{:.1}%", 100.0 * share))
}

fn list(counts: &BTreeMap<Termination, u64>) -> String {
    counts.iter().map(|(reason, count)| format!("{reason} {count}")).collect::<Vec<_>>().join(", ")
}

fn layout<const N: usize>(titles: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = std::iter::once(titles.map(str::to_owned)).chain(rows.map(cells)).collect();
    let widths = rows.iter().fold([0; N], widen);
    rows.iter().map(|row| line(widths, row)).collect()
}

fn cells<const N: usize>(texts: [String; N]) -> [String; N] {
    texts.map(|text| printable(&shorten(&text, MAX_CELL_CHARS)))
}

fn widen<const N: usize>(widths: [usize; N], row: &[String; N]) -> [usize; N] {
    std::array::from_fn(|column| widths[column].max(row[column].width()))
}

/// The first column is aligned left and the others right.
fn line<const N: usize>(widths: [usize; N], row: &[String; N]) -> String {
    let mut text = String::new();
    for (column, cell) in row.iter().enumerate() {
        let padding = " ".repeat(widths[column] - cell.width());
        text.extend(if column == 0 { ["", cell, &padding] } else { ["  ", &padding, cell] });
    }
    text + "\n"
}
