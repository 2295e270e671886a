//! The standings for scripts. A figure that is unknown or infinite is `null`.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use super::{Merged, Spool};
use crate::arena::standings::{EngineTotals, MatchScore};
use crate::tablebase::ignored_rules;
use crate::types::Color;

const VERSION: u32 = 1;

/// One line. Given the `spool`, it ends with the mistakes, which are written as they are found.
pub fn write_json(out: &mut dyn Write, merged: &Merged, spool: Option<&Spool>) -> io::Result<()> {
    let object = to_json(merged).to_string();
    let Some(spool) = spool else { return writeln!(out, "{object}") };
    write!(out, r#"{},"mistakes":["#, &object[..object.len() - "}".len()])?;
    for (index, mistake) in merged.mistakes(spool).enumerate() {
        write!(out, "{}{}", if index > 0 { "," } else { "" }, json!(mistake?))?;
    }
    writeln!(out, "]}}")
}

fn to_json(merged: &Merged) -> Json {
    let standings = &merged.standings;
    let pairing = |(pair, score): &([usize; 2], MatchScore)| {
        let [engine, opponent] = pair.map(|index| &standings.engines[index].name);
        with_score(score, [("engine", json!(engine)), ("opponent", json!(opponent))])
    };
    let ignored = standings.is_judged().then(|| ignored_rules(standings.variant));
    json!({
        "format": "raion-report",
        "version": VERSION,
        "files": merged.files.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
        "variant": standings.variant.to_string(),
        "ignored_rules": ignored.unwrap_or_default(),
        "games": standings.games(),
        "moves": standings.moves,
        "duplicates": merged.duplicates,
        "repeats": standings.repeats(),
        "reasons": standings.reasons,
        "engines": standings.engines.iter().map(engine).collect::<Vec<_>>(),
        "pairings": standings.pairings.iter().map(pairing).collect::<Vec<_>>(),
        "sprt": standings.sprt_state(),
    })
}

fn engine(engine: &EngineTotals) -> Json {
    let fields = [
        ("name", json!(engine.name)),
        ("as_first", json!(engine.by_color[Color::First])),
        ("as_second", json!(engine.by_color[Color::Second])),
        ("faults", json!(engine.faults)),
        ("won_positions", json!(engine.wins_at_stake)),
        ("drawn_positions", json!(engine.draws_at_stake)),
        ("mistake_rate", json!(engine.mistake_rate())),
    ];
    with_score(&engine.score, fields)
}

fn with_score<const N: usize>(score: &MatchScore, fields: [(&str, Json); N]) -> Json {
    let MatchScore { games, repeats, pairs } = *score;
    let figures = [
        ("games", json!(games.total())),
        ("wins", json!(games.wins)),
        ("draws", json!(games.draws)),
        ("losses", json!(games.losses)),
        ("score", json!(games.score())),
        ("repeats", json!(repeats)),
        ("pentanomial", json!(pairs)),
        ("elo", json!(pairs.elo())),
        ("elo_error", json!(pairs.elo_error())),
        ("los", json!(pairs.los())),
    ];
    fields.into_iter().chain(figures).collect()
}
