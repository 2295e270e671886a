//! Turns a request for work into a job.

use std::time::Duration;

use super::activity::{Activity, Phase};
use super::{Event, Go, Search, Session};
use crate::engine::{Analysis, Answer, Decision, Job, SearchRequest};
use crate::position::Game;
use crate::search::Limits;
use crate::search::mate::MateAnswer;
use crate::types::Color;

/// GUIs allow ten seconds for an answer.
const READY_PATIENCE: Duration = Duration::from_secs(8);

impl Session {
    pub(super) fn prepare(&mut self, is_stopped: bool) {
        let may_wait = self.activity.is_none() && !is_stopped;
        let position = self.current.game().ok().map(|game| *game.position()).filter(|_| may_wait);
        match position.and_then(|position| self.engine.start_preparing(position, READY_PATIENCE)) {
            Some(job) => self.begin(job, Phase::Preparing, Color::First),
            None => {
                self.engine
                    .tables()
                    .take_notices()
                    .into_iter()
                    .for_each(|notice| self.announce(notice));
                self.events.push_back(Event::Ready);
            }
        }
    }

    pub(super) fn go(&mut self, go: Go) {
        let asked_at = self.engine.host().now();
        let phase = go.phase();
        let game = match self.current.game() {
            Ok(game) => game.clone(),
            Err(refusal) => {
                self.events.push_back(Event::Refused(refusal));
                return self.begin(Job::finished(go.empty_answer()), phase, Color::First);
            }
        };
        let turn = game.turn();
        let job = match go {
            Go::Search(_) if self.current.stated_verdict().is_some() => {
                Job::finished(go.empty_answer())
            }
            Go::Search(search) => {
                let limits = self.limits(&search, &game);
                self.engine.start_search(SearchRequest {
                    game,
                    limits,
                    is_ponder: search.is_ponder,
                    asked_at,
                })
            }
            Go::Mate { move_time, nodes, search_moves } => {
                let search = Search { move_time, nodes, search_moves, ..Search::default() };
                let limits = self.limits(&search, &game);
                self.engine.start_mate_search(SearchRequest {
                    game,
                    limits,
                    is_ponder: false,
                    asked_at,
                })
            }
            Go::Perft(depth) => self.engine.start_perft(*game.position(), depth),
        };
        self.begin(job, phase, turn);
    }

    fn limits(&mut self, search: &Search, game: &Game) -> Limits {
        let geometry = game.variant().rules().geometry;
        let (mut search_moves, mut first_fault) = (Vec::new(), None);
        for &text in &search.search_moves {
            match text.resolve(game.position()) {
                Ok(mv) => search_moves.push(mv),
                Err(reason) => {
                    _ = first_fault.get_or_insert(Event::Unsearchable(text, geometry, reason))
                }
            }
        }
        self.events.extend(first_fault);
        let &Search { depth, nodes, move_time, clocks, .. } = search;
        Limits {
            depth,
            nodes,
            move_time,
            clock: clocks.map(|clocks| clocks[game.turn()]),
            search_moves,
        }
    }

    pub(super) fn begin(&mut self, job: Job, phase: Phase, turn: Color) {
        self.activity =
            Some(Activity { job, phase, held: None, turn, notation: self.current.notation() });
    }
}

impl Go {
    fn phase(&self) -> Phase {
        let Self::Search(search) = self else {
            return if matches!(self, Self::Mate { move_time: None, nodes: None, .. }) {
                Phase::Unbounded
            } else {
                Phase::Bounded
            };
        };
        let is_timed = search.move_time.is_some() || search.clocks.is_some();
        let has_limit =
            !search.is_infinite && (is_timed || search.depth.is_some() || search.nodes.is_some());
        match (search.is_ponder, has_limit) {
            (true, _) => Phase::Pondering { has_limit },
            (false, true) => Phase::Bounded,
            (false, false) => Phase::Infinite,
        }
    }

    /// The answer when there is no position.
    fn empty_answer(&self) -> Answer {
        match self {
            Self::Mate { .. } => Answer::Mate(MateAnswer::Unknown),
            Self::Perft(_) => Answer::Perft(Some(0)),
            Self::Search(_) => Answer::Move(Analysis::without_move(Decision::Resign)),
        }
    }
}
