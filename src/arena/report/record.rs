//! A game as KIF or CSA, with its dates, its time control and what the engines thought.

use std::path::Path;

use super::pgn::{seconds, time_control};
use crate::arena::results::Played;
use crate::arena::settings::MoveLimits;
use crate::notation::record::{Record, Unwritable};
use crate::types::{ByColor, Color, Score};

/// What CSA's comments give for a mate, as ShogiHome does.
const MATE: i32 = 30_000;

/// The formats that have a file for each game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RecordFormat {
    Kif,
    Csa,
}

impl RecordFormat {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Kif => "kif",
            Self::Csa => "csa",
        }
    }

    /// `record` is that of `played`, and `path` the name of the file.
    pub fn write(
        self,
        played: &Played,
        mut record: Record,
        limits: ByColor<MoveLimits>,
        path: &Path,
    ) -> Result<Vec<u8>, Unwritable> {
        let headers = self.headers(played, limits).into_iter();
        record.headers_mut().splice(..0, headers.map(|(key, value)| (key.into(), value)));
        let (opening, start) =
            (record.game.moves().len() - played.moves.len(), record.game.start().turn());
        for index in 0..played.moves.len() {
            let mover = if (opening + index) % 2 == 0 { start } else { !start };
            let notes = record.notes_mut(record.main_line()[1 + opening + index]);
            // A fault's detail may already stand at the last move.
            let lines = self.comments(played, index, mover).into_iter().chain(notes.comment.take());
            lines.for_each(|line| notes.add_comment(&line));
        }
        match self {
            Self::Kif => Ok(record.to_kif_file(path)),
            Self::Csa => record.into_csa_file(),
        }
    }

    fn headers(self, played: &Played, limits: ByColor<MoveLimits>) -> Vec<(&'static str, String)> {
        let mut headers = vec![("棋戦", "raion match".to_owned())];
        for (key, time) in [("開始日時", played.started), ("終了日時", played.ended)] {
            let parts = time.map(|time| time.date_and_time("/"));
            headers.extend(parts.map(|(date, time)| (key, format!("{date} {time}"))));
        }
        // CSA's writer would take 持ち時間 for the older `$TIME_LIMIT`, which has no increment.
        let shared = if self == Self::Csa { "TIME" } else { "持ち時間" };
        let [first, second] = limits.0.map(three_times);
        let times = match first == second {
            true => vec![(shared, first)],
            false => vec![("先手持ち時間", first), ("後手持ち時間", second)],
        };
        headers.extend(times.into_iter().filter_map(|(key, times)| Some((key, times?))));
        if limits.0.iter().any(|limits| limits.tc.is_some_and(|tc| tc.moves.is_some())) {
            headers
                .push(("備考", limits.0.map(|it| format!("tc={}", time_control(it))).join(" vs ")));
        }
        headers
    }

    /// ShogiHome's lines, or in CSA the standard's for the score and the nodes. Scores are the
    /// first player's.
    fn comments(self, played: &Played, index: usize, mover: Color) -> Vec<String> {
        let (score, depth, nodes) = played.thought(index);
        let sign = if mover == Color::First { 1 } else { -1 };
        let (value, mate) = match score {
            None => (None, None),
            Some(Score::Win(plies)) => (Some(sign * MATE), Some(plies)),
            Some(Score::Loss(plies)) => (Some(-sign * MATE), Some(plies)),
            Some(Score::Draw) => (Some(0), None),
            Some(Score::Estimate(centipawns)) => (Some(sign * centipawns), None),
        };
        let mate = value.zip(mate).map(|(value, plies)| {
            let length = if plies > 0 { format!(":{plies}手") } else { String::new() };
            format!("*詰み={}勝ち{length}", if value > 0 { "先手" } else { "後手" })
        });
        let depth = depth.map(|depth| format!("*深さ={depth}"));
        let lines = match self {
            Self::Kif => [
                mate.or(value.map(|value| format!("*評価値={value}"))),
                depth,
                nodes.map(|nodes| format!("*ノード数={nodes}")),
            ],
            Self::Csa => {
                let nodes = nodes.map(|nodes| format!(" #{nodes}")).unwrap_or_default();
                [value.map(|value| format!("* {value}{nodes}")), mate, depth]
            }
        };
        lines.into_iter().flatten().collect()
    }
}

/// The main time, the byoyomi and the increment, in seconds. Periods have no such form.
fn three_times(limits: MoveLimits) -> Option<String> {
    let (tc, per_move) = (limits.tc.unwrap_or_default(), limits.time_per_move());
    let byoyomi = if limits.tc.is_some() { limits.byoyomi } else { per_move };
    let times = [tc.time, byoyomi.unwrap_or(0), tc.increment];
    let fits = tc.moves.is_none() && times != [0; 3];
    fits.then(|| times.map(|time| seconds(time).to_string()).join("+"))
}
