//! One game, from its opening to its verdict.

use std::time::{Duration, SystemTime};

use super::client::{Answer, EngineClient, Fault, NoAnswer, Thought};
use super::clock::Clock;
use super::openings;
use super::results::{GameResult, Played, Termination, Timestamp, Value};
use super::settings::{Adjudication, DrawRule, Protocol, ResignRule};
use crate::notation::Excerpt;
use crate::position::Game;
use crate::tablebase::Table;
use crate::types::{ByColor, Color, Score};

/// How a game ended.
pub struct GameEnd {
    winner: Option<Color>,
    reason: Termination,
    detail: Option<String>,
}

impl GameEnd {
    pub fn forfeit(loser: Color, fault: Fault) -> Self {
        Self { winner: Some(!loser), reason: fault.reason, detail: Some(fault.detail) }
    }

    fn new(winner: Option<Color>, reason: Termination) -> Self {
        Self { winner, reason, detail: None }
    }
}

pub struct Referee<'a> {
    rules: Adjudication,
    table: Option<&'a Table>,
    opening: String,
    opening_line: Option<String>,
    game: Game,
    started: SystemTime,
    times: Vec<Duration>,
    scores: Vec<Option<Score>>,
    depths: Vec<Option<u32>>,
    nodes: Vec<Option<u64>>,
    /// The exact value of each position so far.
    values: Vec<Option<Score>>,
}

impl<'a> Referee<'a> {
    pub fn new(opening: Game, rules: Adjudication, table: Option<&'a Table>) -> Self {
        let mut referee = Self {
            rules,
            table,
            opening: openings::text::position(&opening),
            opening_line: (!opening.moves().is_empty()).then(|| openings::text::line(&opening)),
            game: opening,
            started: SystemTime::now(),
            times: Vec::new(),
            scores: Vec::new(),
            depths: Vec::new(),
            nodes: Vec::new(),
            values: Vec::new(),
        };
        referee.note_value();
        referee
    }

    /// Plays the game out, unless the match is stopped first.
    pub fn play(&mut self, players: &mut ByColor<&mut EngineClient>) -> Option<GameEnd> {
        let configs = players.0.each_ref().map(|player| player.config());
        let mut clocks = ByColor(configs.map(|config| Clock::new(config.limits)));
        let mut last: Option<Answer> = None;
        loop {
            if let Some(end) = self.decide() {
                return Some(end);
            }
            let turn = self.game.turn();
            if let Some(last) = &last {
                players[!turn].ponder(&self.game, &clocks, last.choice.ponder.as_deref());
            }
            let answer = match players[turn].think(&self.game, &clocks) {
                Ok(answer) => answer,
                Err(NoAnswer::Fault(fault)) => return Some(GameEnd::forfeit(turn, fault)),
                Err(NoAnswer::Stopped) => return None,
            };
            if let Err(end) = self.accept(&answer, players[turn].config().proto) {
                return Some(end);
            }
            clocks[turn].spend(answer.took);
            last = Some(answer);
        }
    }

    pub fn into_played(self, number: u64, names: [String; 2], end: GameEnd) -> Played {
        let [first, second] = names;
        let values = self.values.into_iter().map(|value| value.map(Value));
        // An opening may come with moves of its own.
        let moves = &self.game.moves()[self.game.moves().len() - self.times.len()..];
        Played {
            game: number,
            first,
            second,
            result: GameResult::new(end.winner),
            reason: end.reason,
            detail: end.detail,
            started: Some(Timestamp(self.started)),
            ended: Some(Timestamp(SystemTime::now())),
            opening: self.opening,
            opening_line: self.opening_line,
            moves: moves.iter().map(|&mv| self.game.format_move(mv)).collect(),
            times: self.times.iter().map(|time| time.as_micros() as f64 / 1000.0).collect(),
            scores: self.scores.into_iter().map(|score| score.map(Value)).collect(),
            depths: self.depths,
            nodes: self.nodes,
            values: values.collect::<Option<_>>().unwrap_or_default(),
            sprt: None,
        }
    }

    /// Plays the answer, or says how it ends the game.
    fn accept(&mut self, answer: &Answer, protocol: Protocol) -> Result<(), GameEnd> {
        let (turn, position) = (self.game.turn(), self.game.position());
        let illegal = |cause: String| {
            let detail = format!("played {}: {cause}", Excerpt::new(&answer.choice.text));
            GameEnd::forfeit(turn, Fault { reason: Termination::IllegalMove, detail })
        };
        let mv = match answer.choice.text.as_str() {
            "resign" | "(none)" | "0000" => {
                Err(GameEnd::new(Some(!turn), Termination::Resignation))
            }
            "win" if position.can_declare() => {
                Err(GameEnd::new(Some(turn), Termination::Declaration))
            }
            "win" => Err(illegal("the position allows no declaration".into())),
            text => protocol.read_move(text, position).map_err(illegal),
        }?;
        self.game.try_play(mv).map_err(|fault| illegal(fault.to_string()))?;
        self.times.push(answer.took);
        let Thought { score, depth, nodes } = answer.choice.thought;
        self.scores.push(score);
        self.depths.push(depth);
        self.nodes.push(nodes);
        self.note_value();
        Ok(())
    }

    /// The table knows nothing of repetition, so the rules have the last word.
    fn note_value(&mut self) {
        let position = self.game.position();
        let value = self.table.and_then(|table| match self.game.outcome() {
            None => table.value(position).ok(),
            Some(end) => position.decided_score().or(Some(end.endless_score(position.turn()))),
        });
        self.values.push(value);
    }

    /// Nobody has won for sure if the limit of quiet moves could come first.
    fn winner_by_table(&self) -> Option<Color> {
        let (turn, left) = (self.game.turn(), self.game.position().quiet_plies_left());
        let (winner, plies) = match (*self.values.last()?)? {
            Score::Win(plies) => (turn, plies),
            Score::Loss(plies) => (!turn, plies),
            Score::ENDLESS_WIN => (turn, u16::MAX),
            Score::ENDLESS_LOSS => (!turn, u16::MAX),
            Score::Draw | Score::Estimate(_) => return None,
        };
        left.is_none_or(|left| plies < left).then_some(winner)
    }

    fn decide(&self) -> Option<GameEnd> {
        let (rules, turn) = (self.rules, self.game.turn());
        if let Some(outcome) = self.game.outcome() {
            return Some(GameEnd::new(outcome.winner, outcome.ending.into()));
        }
        let (winner, reason) = match self.winner_by_table().filter(|_| rules.table) {
            Some(winner) => (Some(winner), Termination::TableAdjudication),
            _ if rules.resign.is_some_and(|rule| is_hopeless(rule, &self.scores)) => {
                (Some(turn), Termination::ScoreAdjudication)
            }
            _ if rules.draw.is_some_and(|rule| is_level(rule, &self.scores)) => {
                (None, Termination::ScoreAdjudication)
            }
            _ if self.scores.len() >= rules.max_moves.into() => (None, Termination::MoveLimit),
            _ => return None,
        };
        Some(GameEnd::new(winner, reason))
    }
}

/// Whether the player who has just moved is lost.
fn is_hopeless(rule: ResignRule, scores: &[Option<Score>]) -> bool {
    let own = |score| score <= Score::Estimate(-rule.score);
    let other = |score| score >= Score::Estimate(rule.score);
    last_scores_are(scores, 0, rule.movecount, own)
        && (!rule.twosided || last_scores_are(scores, 1, rule.movecount, other))
}

fn is_level(rule: DrawRule, scores: &[Option<Score>]) -> bool {
    let level =
        |score| (Score::Estimate(-rule.score)..=Score::Estimate(rule.score)).contains(&score);
    scores.len() >= 2 * usize::from(rule.movenumber)
        && [0, 1].into_iter().all(|skip| last_scores_are(scores, skip, rule.movecount, level))
}

/// Whether `count` scores of one player, the last of them `skip` plies back, all pass `test`.
fn last_scores_are(
    scores: &[Option<Score>],
    skip: usize,
    count: u16,
    test: impl Fn(Score) -> bool,
) -> bool {
    let newest_first = scores.iter().rev().skip(skip).step_by(2);
    newest_first.take_while(|score| score.is_some_and(&test)).nth(usize::from(count) - 1).is_some()
}
