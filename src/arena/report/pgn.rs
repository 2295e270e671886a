//! A game as PGN, in the coordinates and FEN that XBoard and UCI use.

use std::fmt::Write;

use crate::arena::results::{Played, Termination};
use crate::arena::settings::{MoveLimits, Protocol};
use crate::notation::record::pgn::rules_tags;
use crate::notation::{Letters, fen, printable};
use crate::position::Game;
use crate::types::{ByColor, Color, Score};

const LINE_WIDTH: usize = 79;

/// White is the first player. The text ends with a blank line.
pub fn to_pgn(played: &Played, game: &Game, limits: ByColor<MoveLimits>) -> String {
    let mut text = String::new();
    let printed = tags(played, game, limits).into_iter().map(|(name, it)| (name, printable(&it)));
    for (name, value) in printed.chain(rules_tags(game.variant())) {
        let value = value.replace('\\', r"\\").replace('"', r#"\""#);
        let _ = writeln!(text, "[{name} \"{value}\"]");
    }
    let mut width = LINE_WIDTH;
    for token in move_tokens(played, game).chain([last_comment(played), played.result.to_string()])
    {
        let fits = width + 1 + token.len() <= LINE_WIDTH;
        width = if fits { width + 1 + token.len() } else { token.len() };
        text.push(if fits { ' ' } else { '\n' });
        text += &token;
    }
    text + "\n\n"
}

/// Those beyond the standard's are spelt as Cute Chess spells them.
fn tags(played: &Played, game: &Game, limits: ByColor<MoveLimits>) -> Vec<(String, String)> {
    let date = played.started.map_or("????.??.??".into(), |time| time.date_and_time(".").0);
    let mut tags = Vec::from(
        [
            ("Event", "raion match".into()),
            ("Site", "?".into()),
            ("Date", date),
            ("Round", played.game.to_string()),
            ("White", played.first.clone()),
            ("Black", played.second.clone()),
            ("Result", played.result.to_string()),
            ("Variant", game.variant().to_string()),
            ("SetUp", "1".into()),
            ("FEN", fen::write(&game.start_setup(), Letters::default())),
            ("PlyCount", game.moves().len().to_string()),
        ]
        .map(|(name, value)| (name.to_owned(), value)),
    );
    for (name, time) in [("GameStartTime", played.started), ("GameEndTime", played.ended)] {
        tags.extend(time.map(|time| (name.into(), String::from(time).replace('Z', " UTC"))));
    }
    // The standard has no byoyomi after a main time.
    let byoyomi = |it: MoveLimits| it.tc.and(it.byoyomi).map(|time| seconds(time).to_string());
    let controls = limits.0.map(|limits| Some(time_control(limits)));
    for (name, [first, second]) in [("TimeControl", controls), ("Byoyomi", limits.0.map(byoyomi))] {
        let sides = if first == second {
            vec![("", first)]
        } else {
            vec![("White", first), ("Black", second)]
        };
        tags.extend(
            sides.into_iter().filter_map(|(side, it)| Some((format!("{side}{name}"), it?))),
        );
    }
    tags.push(("Termination".into(), termination(played.reason).into()));
    tags
}

/// Such as `40/60`, `10+0.1`, `0.5/move`, or `-` for none.
pub fn time_control(limits: MoveLimits) -> String {
    let Some(tc) = limits.tc else {
        return limits.time_per_move().map_or("-".into(), |time| format!("{}/move", seconds(time)));
    };
    let moves = tc.moves.map(|moves| format!("{moves}/")).unwrap_or_default();
    let increment = (tc.increment > 0).then(|| format!("+{}", seconds(tc.increment)));
    format!("{moves}{}{}", seconds(tc.time), increment.unwrap_or_default())
}

pub fn seconds(milliseconds: u64) -> f64 {
    milliseconds as f64 / 1000.0
}

/// Each move with its number and a comment: the mover's score, depth and time, or that it is
/// of the opening.
fn move_tokens(played: &Played, game: &Game) -> impl Iterator<Item = String> {
    let start = game.start_setup();
    let plies_before = 2 * (start.move_number.div_ceil(2).max(1) as usize - 1);
    let plies_before = plies_before + usize::from(start.turn == Color::Second);
    let opening_plies = game.moves().len() - played.moves.len();
    game.moves().iter().enumerate().map(move |(index, &mv)| {
        let ply = plies_before + index;
        let number = match (ply % 2, index) {
            (0, _) => format!("{}. ", ply / 2 + 1),
            (_, 0) => format!("{}... ", ply / 2 + 1),
            _ => String::new(),
        };
        let text = Protocol::Uci.write_move(mv, start.variant);
        let Some(index) = index.checked_sub(opening_plies) else {
            return format!("{number}{text} {{book}}");
        };
        let (score, depth, _) = played.thought(index);
        let depth = depth.map(|depth| format!("/{depth}")).unwrap_or_default();
        let score = score.map(|score| format!("{}{depth} ", in_pawns(score))).unwrap_or_default();
        let seconds = played.times.get(index).map_or(0.0, |time| time / 1000.0);
        format!("{number}{text} {{{score}{seconds:.3}s}}")
    })
}

/// A mate is counted in plies.
fn in_pawns(score: Score) -> String {
    match score {
        Score::Win(plies) => format!("+M{plies}"),
        Score::Loss(plies) => format!("-M{plies}"),
        Score::Draw | Score::Estimate(0) => "0.00".into(),
        Score::Estimate(centipawns) => format!("{:+.2}", f64::from(centipawns) / 100.0),
    }
}

fn last_comment(played: &Played) -> String {
    let detail = played.detail.as_ref().map_or_else(String::new, |detail| format!(": {detail}"));
    format!("{{{}{}}}", played.reason, printable(&detail).replace('{', "(").replace('}', ")"))
}

fn termination(reason: Termination) -> &'static str {
    match reason {
        Termination::MoveLimit
        | Termination::ScoreAdjudication
        | Termination::TableAdjudication => "adjudication",
        Termination::Time => "time forfeit",
        Termination::IllegalMove => "rules infraction",
        Termination::Crash | Termination::Hang | Termination::Flood => "abandoned",
        _ => "normal",
    }
}
