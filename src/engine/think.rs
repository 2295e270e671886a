//! From a position to a decision: by the book or the table where there is one, or else by search.

use std::sync::Arc;
use std::time::Duration;

use super::analysis::{self, Analysis, Decision};
use super::handicap::Handicap;
use super::job::{Outlet, Update};
use super::perfect::{self, Manner, Style};
use super::tables::{Notice, TableState};
use super::{Engine, opening, table_caveat};
use crate::position::{Game, Position};
use crate::search::mate::{self, MateAnswer, MateTask};
use crate::search::{Limits, Line, Report, Task, Timer};
use crate::tablebase::Table;
use crate::types::{Move, Score, spread};

/// With less time than this, the table's plain answer is all that there is time for.
const TIME_FOR_TRICKS: Duration = Duration::from_millis(30);

/// What a client wants to know of a position.
pub struct SearchRequest {
    pub game: Game,
    pub limits: Limits,
    pub is_ponder: bool,
    /// When the clock started, by the host's time.
    pub asked_at: Duration,
}

/// One request being answered.
pub struct Searcher<'a> {
    engine: &'a Engine,
    outlet: &'a Outlet<'a>,
    game: &'a Game,
    limits: &'a Limits,
    timer: Timer<'a>,
    moves: Vec<Move>,
}

impl<'a> Searcher<'a> {
    pub fn new(engine: &'a Engine, outlet: &'a Outlet<'a>, request: &'a SearchRequest) -> Self {
        let SearchRequest { game, limits, is_ponder, asked_at } = request;
        let overhead = engine.options.move_overhead;
        let timer =
            Timer::new(engine.host(), *asked_at, outlet.signals, *is_ponder, limits, overhead);
        Self {
            engine,
            outlet,
            game,
            limits,
            timer,
            moves: analysis::candidates(game, &limits.search_moves),
        }
    }

    pub fn decide(&self) -> Analysis {
        let options = &self.engine.options;
        if let Some(warning) = self.engine.networks.take_warning(self.game.variant()) {
            self.outlet.say(warning);
        }
        if self.moves.is_empty() {
            return self.conclude_without_move(Decision::Resign, Score::Loss(0));
        }
        let (position, rule) = (self.game.position(), options.entering_king);
        if self.limits.search_moves.is_empty() && self.engine.can_declare(position) {
            return self.conclude_without_move(Decision::Declare, Score::Win(1));
        }
        let mut report = match position.try_move(rule).filter(|mv| self.moves.contains(mv)) {
            Some(mv) => {
                let lines = vec![Line { score: Score::Win(1), moves: vec![mv] }];
                Report { depth: 1, lines, ..Report::default() }
            }
            None => self
                .open_book()
                .unwrap_or_else(|| self.consult(&mut |report| self.show_progress(report), false)),
        };
        self.correct_scores(&mut report.lines);
        report.lines[1..].sort_by_key(|line| std::cmp::Reverse(line.score));
        let Line { score, moves } = &report.lines[0];
        let gives_up = options.resign_below.is_some_and(|least| *score <= Score::Estimate(least));
        let decision = if gives_up { Decision::Resign } else { Decision::Play(moves[0]) };
        let lines = report.lines.clone();
        if lines.len() > 1 {
            self.outlet.send(Update::Progress(report.clone()));
        }
        // Clients take the last line before the move for its score.
        report.lines.truncate(1);
        self.outlet.send(Update::Progress(report));
        Analysis { decision, lines }
    }

    /// A mate by checks where only checkmate wins, and else any forced win.
    pub fn find_mate(&self) -> MateAnswer {
        if self.moves.is_empty() || self.game.position().lacks_progress() {
            return MateAnswer::NoMate;
        }
        let task = MateTask {
            game: self.game,
            attacker: self.game.turn(),
            first_moves: if self.limits.search_moves.is_empty() { &[] } else { &self.moves },
            entering_king: self.engine.entering_king(self.game),
            plies_left: self.plies_left(),
        };
        let is_over_limit = |nodes| {
            self.timer.has_expired() || self.limits.nodes.is_some_and(|limit| nodes >= limit)
        };
        let (memory, host) = (&self.engine.memory, self.engine.host());
        if self.game.position().rules().is_won_by_mate() {
            return memory.solve_mate(host, mate::solve, task, &is_over_limit);
        }
        let mut report = self.consult(&mut |_| {}, true);
        self.correct_scores(&mut report.lines);
        let Line { score, moves } = report.lines.swap_remove(0);
        match score {
            Score::Win(plies) if moves.len() == usize::from(plies) => MateAnswer::Mate(moves),
            Score::Loss(_) | Score::Draw | Score::ENDLESS_WIN => MateAnswer::NoMate,
            Score::Estimate(_) if score <= Score::ENDLESS_LOSS => MateAnswer::NoMate,
            // If a limit is left, the search has ended for want of depth.
            Score::Win(_) | Score::Estimate(_) => {
                let is_over_limit = |nodes| is_over_limit(report.nodes + nodes);
                memory.solve_mate(host, mate::solve_by_enumeration, task, &is_over_limit)
            }
        }
    }

    fn show_progress(&self, mut report: Report) {
        self.correct_scores(&mut report.lines);
        self.outlet.send(Update::Progress(report));
    }

    /// A search without a limit, or for several lines, is an analysis and wants no book.
    fn open_book(&self) -> Option<Report> {
        let (options, book) = (&self.engine.options, self.engine.book.book.as_ref()?);
        let is_analysis = !self.limits.is_bounded() || options.line_count > 1;
        if is_analysis || !options.uses_book || self.game.move_number() > options.last_book_move {
            return None;
        }
        let report_fault = |error| {
            self.outlet.send(Update::Notice(Notice::Fault(format!("the book: {error}"))));
        };
        let (listed, margin) =
            (book.moves(self.game).map_err(report_fault).ok()?, options.book_margin);
        let report = opening::choose_from_book(
            self.game,
            &listed,
            &self.moves,
            margin,
            self.position_seed(),
        )?;
        self.outlet.say("a move from the book".into());
        Some(report)
    }

    /// Under a time limit, searches until the table is there. Otherwise waits for it, so that
    /// the answer does not depend on how fast the machine is.
    fn consult(&self, on_report: &mut dyn FnMut(Report), ends_at_mate: bool) -> Report {
        let (tables, position) = (&self.engine.tables, self.game.position());
        if !self.engine.uses_table(position.variant()) {
            return self.search(&|| false, on_report, ends_at_mate);
        }
        let patience = if self.limits.is_timed() { Duration::ZERO } else { Duration::MAX };
        // A table that turns out to be damaged is rebuilt, so it is worth a second try.
        let ask = |_| self.look_up(&*self.engine.await_table(position, patience, self.outlet)?);
        if let Some(report) = (0..2).find_map(ask) {
            return report;
        }

        let is_building = matches!(tables.request(position), TableState::Building { .. });
        let arrival = || match is_building.then(|| tables.request(position)) {
            Some(TableState::Ready(table)) if !self.is_short_of_time() => Some(table),
            _ => None,
        };
        let searched = self.search(&|| arrival().is_some(), on_report, ends_at_mate);
        let looked_up = arrival().and_then(|table| self.look_up(&table));
        self.engine.pass_on_notices(self.outlet);
        match looked_up {
            Some(report) => Report { nodes: searched.nodes + report.nodes, ..report },
            None => searched,
        }
    }

    fn look_up(&self, table: &Table) -> Option<Report> {
        let options = &self.engine.options;
        let usual_style = if self.limits.clock.is_some() { Style::Tricky } else { Style::Exact };

        let manner = Manner {
            style: if self.is_short_of_time() {
                Style::Exact
            } else {
                options.style.unwrap_or(usual_style)
            },
            skill: options.skill,
            seed: self.seed(),
            vary: self.limits.is_timed() || options.seed.is_some(),
            time_left: self.timer.time_left(),
        };
        let choice = perfect::choose(self.game, table, &self.moves, options.line_count, manner)
            .inspect_err(|error| self.engine.tables.report_damage(self.game.position(), error));
        self.engine.pass_on_notices(self.outlet);

        let perfect::Choice { lines, probes } = choice.ok()?;
        if let Some(caveat) = table_caveat(self.game.variant()) {
            self.outlet.say(caveat);
        }
        let length = lines[0].moves.len() as u32;
        Some(Report {
            depth: self.limits.depth.unwrap_or(length).max(1),
            selective_depth: length,
            lines,
            nodes: probes,
            elapsed: self.timer.elapsed(),
            hash_full: 0,
            table_hits: probes,
        })
    }

    fn search(
        &self,
        is_superseded: &(dyn Fn() -> bool + Sync),
        on_report: &mut dyn FnMut(Report),
        ends_at_mate: bool,
    ) -> Report {
        let options = &self.engine.options;
        let (mut limits, mut line_count) = (self.limits.clone(), options.line_count);
        let handicap = Handicap::of(options.skill, self.position_seed());
        if let Some(handicap) = &handicap {
            limits.depth = Some(limits.depth.unwrap_or(u32::MAX).min(handicap.depth()));
            line_count = line_count.max(handicap.candidates());
        }
        let varies = handicap.is_none() && line_count == 1 && self.may_vary();
        if varies {
            line_count = opening::VARIED_MOVES;
        }
        let task = Task {
            margins: &options.margins,
            line_count,
            entering_king: self.engine.entering_king(self.game),
            plies_left: self.plies_left(),
            ends_at_mate,
            is_superseded,
            ..Task::new(self.game, &self.moves, &limits, &self.timer, &self.engine.networks)
        };
        let as_asked_for = |mut report: Report| {
            report.lines.truncate(options.line_count);
            report
        };
        let mut on_report = |report| on_report(as_asked_for(report));
        let threads = if self.engine.host().has_threads() { options.threads } else { 1 };
        let mut report = self.engine.memory.search(&task, threads, &mut on_report);
        if let Some(handicap) = handicap {
            handicap.choose(self.game.position(), &mut report.lines);
        } else if varies {
            opening::vary(&mut report.lines, self.position_seed());
        }
        as_asked_for(report)
    }

    /// Whether to choose among the nearly best moves, lest every timed game begin alike.
    fn may_vary(&self) -> bool {
        let is_exact = self.engine.options.style == Some(Style::Exact);
        let is_repeatable = self.limits.depth.is_some() || self.limits.nodes.is_some();
        self.limits.is_timed() && !is_repeatable && !is_exact && opening::is_opening(self.game)
    }

    fn position_seed(&self) -> u64 {
        self.seed() ^ self.game.position().key()
    }

    /// Each game differs from the last, unless the client gives a seed. Without a time limit it does
    /// so in the same way on every run.
    fn seed(&self) -> u64 {
        let Engine { game_seed, games, .. } = self.engine;
        let usual = if self.limits.is_timed() { *game_seed } else { spread(*games) };
        self.engine.options.seed.unwrap_or(usual)
    }

    /// What neither the table nor the search knows when it values a move: that the game is over
    /// already, though the GUI plays on, or will be before the mate.
    fn correct_scores(&self, lines: &mut [Line]) {
        let (us, winner) = (self.game.turn(), self.game.outcome().map(|outcome| outcome.winner));
        let has_lost = winner == Some(Some(!us))
            || self.game.position().decided_score() == Some(Score::Loss(0));
        let lacks_progress = self.game.position().lacks_progress();
        for line in lines {
            line.score = match line.score {
                _ if has_lost => Score::Loss(0),
                _ if lacks_progress => Score::Draw,
                Score::Estimate(_) | Score::Loss(_) if winner == Some(None) => Score::Draw,
                Score::Win(plies) | Score::Loss(plies) if self.comes_too_late(plies, line) => {
                    Score::Draw
                }
                Score::ENDLESS_WIN => Score::ENDLESS_WIN,
                Score::Estimate(_) if line.moves.len() == 1 && self.wins_at_once(line.moves[0]) => {
                    Score::Win(1)
                }
                score => score,
            };
        }
    }

    /// Whether the move limit comes before a mate in `plies`, or before its try has lasted.
    fn comes_too_late(&self, plies: u16, line: &Line) -> bool {
        self.plies_left().is_some_and(|left| {
            let end = line.moves.iter().fold(*self.game.position(), |it, &mv| it.after(mv));
            let awaits_reply = end.outcome().is_none() && end.decided_score().is_some();
            u32::from(plies) + u32::from(awaits_reply) > left
        })
    }

    /// Whether `mv` completes a repetition that wins, which the search never calls a mate.
    fn wins_at_once(&self, mv: Move) -> bool {
        let mut game = self.game.clone();
        let winner = game.try_play(mv).ok().and_then(|()| game.outcome()?.winner);
        winner == Some(self.game.turn())
    }

    /// `None` also once the referee has played on past the move limit.
    fn plies_left(&self) -> Option<u32> {
        Some(self.engine.options.last_move_number?.checked_sub(self.game.move_number())? + 1)
    }

    fn is_short_of_time(&self) -> bool {
        self.timer.time_left().is_some_and(|left| left < TIME_FOR_TRICKS)
    }

    fn conclude_without_move(&self, decision: Decision, score: Score) -> Analysis {
        let lines = vec![Line { score, moves: Vec::new() }];
        self.outlet.send(Update::Progress(Report { lines, ..Report::default() }));
        Analysis::without_move(decision)
    }
}

impl Engine {
    /// The table for `position`, if there is one within `patience` and before a stop.
    pub(super) fn await_table(
        &self,
        position: &Position,
        patience: Duration,
        outlet: &Outlet,
    ) -> Option<Arc<Table>> {
        const PERCENT_STEP: u8 = 20;
        let (started, mut next_percent) = (self.host.now(), 0);
        let table = self.tables.wait_while(position, |percent| {
            self.pass_on_notices(outlet);
            let is_patient = !outlet.signals.is_stopped() && self.host().since(started) < patience;
            if is_patient && percent >= next_percent {
                outlet.say(format!("solving {}: {percent}%", position.variant()));
                next_percent = percent + PERCENT_STEP;
            }
            is_patient
        });
        self.pass_on_notices(outlet);
        table
    }

    fn pass_on_notices(&self, outlet: &Outlet) {
        self.tables
            .take_notices()
            .into_iter()
            .for_each(|notice| outlet.send(Update::Notice(notice)));
    }
}
