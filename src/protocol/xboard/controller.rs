//! Carries out commands. In XBoard's protocol the engine decides for itself when to search.

use std::time::Duration;

use super::clock::Allowance;
use super::command::Command;
use super::draw::DrawPolicy;
use super::referee::Referee;
use super::{board, reply};
use crate::engine::is_option;
use crate::engine::{self, Decision, Domain, whole_number};
use crate::position::Game;
use crate::protocol::{Catalog, Outbox};
use crate::search::Report;
use crate::session::{Event, Go, Request, Search};
use crate::types::{Color, Move, Score};

/// Makes an offer, or accepts one.
const OFFER_DRAW: &str = "offer draw";

const HINT_TIME: Duration = Duration::from_millis(300);
/// Short, since the opponent's move may follow the offer and start our clock.
const DRAW_OFFER_TIME: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Role {
    /// XBoard's force mode.
    Onlooker,
    Playing(Color),
    Analyst,
}

/// What the running search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Move,
    Hint,
    /// Whether to accept the opponent's offer.
    DrawOffer,
    /// The answer to this move of the opponent's.
    Ponder(Move),
    Analysis,
}

pub struct Controller {
    pub catalog: Catalog,
    pub posts: bool,
    ponders: bool,
    role: Role,
    referee: Referee,
    allowance: Allowance,
    purpose: Option<Purpose>,
    /// Searches that were called off, and whose answers are still to come.
    abandoned: usize,
    /// The best move of the current position, as far as is known.
    hint: Option<Move>,
    latest_report: Report,
    /// The running search's latest score, for the player to move.
    latest_score: Option<Score>,
    draws: DrawPolicy,
}

impl Controller {
    pub fn new(mut catalog: Catalog, outbox: &mut Outbox) -> Self {
        let variant = catalog.default_variant().unwrap_or_default();
        outbox.requests.push(Request::Variant(catalog.choose(variant.name()).ok()));
        Self {
            catalog,
            posts: false,
            ponders: false,
            role: Role::Playing(Color::Second),
            referee: Referee::new(variant),
            allowance: Allowance::default(),
            purpose: None,
            abandoned: 0,
            hint: None,
            latest_report: Report::default(),
            latest_score: None,
            draws: DrawPolicy::default(),
        }
    }

    /// Whether a search runs whose answer later commands must wait for.
    pub fn owes_answer(&self) -> bool {
        matches!(self.purpose, Some(Purpose::Move | Purpose::Hint | Purpose::DrawOffer))
    }

    pub fn execute(&mut self, command: Command, outbox: &mut Outbox) {
        match command {
            Command::Features => outbox.requests.push(Request::Identify),
            Command::New => self.new_game(outbox),
            Command::Variant(name) => self.set_variant(&name, outbox),
            Command::VariantPath(paths) => self.load(&paths, outbox),
            Command::FromXBoard => self.referee.is_for_xboard = true,
            Command::Computer => self.referee.are_claims_tested = true,
            Command::SetBoard(setup) => {
                self.referee.set_board(setup);
                self.on_new_board(outbox);
                say(self.referee.complaint(), outbox);
            }
            Command::Move(text) => match self.referee.read_move(&text) {
                Ok(mv) => self.on_users_move(mv, outbox),
                Err(reason) => say([reply::illegal_move(reason, &text)], outbox),
            },
            Command::Undo => self.take_back(1, "undo", outbox),
            Command::Remove => self.take_back(2, "remove", outbox),
            Command::Force => self.take_role(Role::Onlooker, outbox),
            Command::Go => self.go(outbox),
            Command::PlayOther => self.take_role(Role::Playing(!self.turn()), outbox),
            Command::Analyze => self.take_role(Role::Analyst, outbox),
            Command::Status => {
                let game = self.referee.game().ok().filter(|_| self.role == Role::Analyst);
                say(game.map(|game| reply::status(&self.latest_report, game)), outbox);
            }
            Command::Hint => self.give_hint(outbox),
            Command::Draw => self.consider_draw(outbox),
            Command::Lift(place) => {
                let game = self.referee.game().ok();
                say(game.map(|game| board::highlight(game, &place)), outbox);
            }
            Command::Ping(number) => self.pong(number, outbox),
            Command::TimeControl(control) => {
                self.allowance.set_control(control, self.referee.ply())
            }
            Command::Depth(plies) => self.allowance.depth = Some(plies),
            Command::Time(remaining) => self.allowance.remaining = Some(remaining),
            Command::Post(posts) => self.posts = posts,
            Command::Ponder(ponders) => {
                self.ponders = ponders;
                if !ponders && matches!(self.purpose, Some(Purpose::Ponder(_))) {
                    self.abandon_search(outbox);
                }
            }
            Command::SetOption { name, value } => self.set_option(name, value, outbox),
            Command::Quit => {
                self.take_role(Role::Onlooker, outbox);
                outbox.requests.push(Request::Quit);
            }
            Command::Refused(line) => say([line], outbox),
            Command::MoveNow | Command::Ignored => {}
        }
    }

    pub fn on_progress(&mut self, report: Report, outbox: &mut Outbox) {
        if self.abandoned == 0 {
            self.latest_score = report.lines.first().map(|line| line.score);
        }
        let expected = match self.purpose.filter(|_| self.abandoned == 0) {
            None | Some(Purpose::Hint | Purpose::DrawOffer) => return,
            Some(Purpose::Ponder(expected)) => Some(expected),
            Some(Purpose::Move | Purpose::Analysis) => None,
        };
        if self.posts || self.role == Role::Analyst {
            let write = |moves: &[Move]| self.referee.write_moves(moves);
            outbox.lines.extend(reply::thinking(&report, expected, write));
        }
        if self.role == Role::Analyst {
            self.hint = report.lines.first().and_then(|line| line.moves.first().copied());
            self.latest_report = report;
        }
    }

    pub fn on_decision(&mut self, decision: Decision, ponder: Option<Move>, outbox: &mut Outbox) {
        if self.abandoned > 0 {
            self.abandoned -= 1;
            return;
        }
        match (self.purpose.take(), decision) {
            (Some(Purpose::Move), Decision::Play(mv)) => {
                self.referee.play(mv);
                self.hint = ponder;
                self.draws.record(self.referee.ply(), self.latest_score);
                // An offer is made before the move that it goes with.
                let is_stale = self.draws.offers() && !self.referee.is_over();
                if is_stale || self.referee.is_unprovable_draw() {
                    outbox.lines.push(OFFER_DRAW.into());
                }
                outbox.lines.push(format!("move {}", self.referee.write_moves(&[mv])));
                outbox.lines.extend(self.referee.claim());
            }
            (Some(Purpose::Move), Decision::Resign) => {
                // With no move left a draw must be claimed, even if XBoard cannot confirm it.
                let stuck = self.referee.game().ok().filter(|game| game.legal_moves().is_empty());
                let drawn =
                    stuck.filter(|game| game.outcome().is_some_and(|it| it.winner.is_none()));
                outbox.lines.push(drawn.and_then(reply::claim).unwrap_or("resign".into()));
            }
            (Some(Purpose::Move), Decision::Declare) => {
                outbox.lines.push(reply::result(Some(self.turn()), "declaration"));
            }
            (Some(Purpose::Hint), Decision::Play(mv)) => outbox.lines.push(self.hint_line(mv)),
            (Some(Purpose::DrawOffer), _) => {
                let is_our_turn = self.role == Role::Playing(self.turn());
                let ours = |score: Score| if is_our_turn { score } else { score.before_move() };
                if self.latest_score.is_some_and(|score| self.draws.accepts(ours(score))) {
                    outbox.lines.push(OFFER_DRAW.into());
                }
            }
            // The end of input has stopped it.
            (Some(Purpose::Ponder(_)), _) => self.ponders = false,
            _ => {}
        }
    }

    /// Uses the opponent's time, if that is allowed and there is a move to expect.
    pub fn ponder(&mut self, outbox: &mut Outbox) {
        let is_waiting = self.purpose.is_none() && self.role == Role::Playing(!self.turn());
        let may_ponder = self.ponders && is_waiting && !self.referee.is_over();
        if let Some(expected) = self.hint.filter(|_| may_ponder) {
            let search = self.allowance.search(self.referee.ply() + 1);
            self.search(Purpose::Ponder(expected), Search { is_ponder: true, ..search }, outbox);
        }
    }

    pub fn abandon_search(&mut self, outbox: &mut Outbox) {
        if self.purpose.take().is_some() {
            self.abandoned += 1;
            outbox.requests.push(Request::Stop);
        }
    }

    fn search(&mut self, purpose: Purpose, mut search: Search, outbox: &mut Outbox) {
        self.abandon_search(outbox);
        let expected = if let Purpose::Ponder(mv) = purpose { Some(mv) } else { None };
        if purpose != Purpose::Analysis {
            search.search_moves = self.referee.showable_moves(expected);
        }
        let position = Request::Position(Ok(self.referee.text(expected)));
        outbox.requests.extend([position, Request::Go(Go::Search(search))]);
        (self.purpose, self.latest_score) = (Some(purpose), None);
    }

    fn turn(&self) -> Color {
        self.referee.game().map_or(Color::First, Game::turn)
    }

    fn take_role(&mut self, role: Role, outbox: &mut Outbox) {
        self.role = role;
        self.abandon_search(outbox);
        if role == Role::Analyst && self.referee.game().is_ok() {
            self.latest_report = Report::default();
            self.search(Purpose::Analysis, Search::default(), outbox);
        }
    }

    /// A position that does not follow from the last one.
    fn on_new_board(&mut self, outbox: &mut Outbox) {
        self.draws = DrawPolicy::default();
        self.on_new_position(outbox);
    }

    fn on_new_position(&mut self, outbox: &mut Outbox) {
        self.hint = None;
        self.take_role(self.role, outbox);
    }

    fn new_game(&mut self, outbox: &mut Outbox) {
        self.abandon_search(outbox);
        outbox.requests.push(Request::NewGame);
        if self.role != Role::Analyst {
            self.role = Role::Playing(Color::Second);
        }
        self.allowance.new_game();
        self.referee.are_claims_tested = false;
        self.referee.start(Game::new(self.referee.variant()));
        self.on_new_board(outbox);
    }

    fn set_variant(&mut self, name: &str, outbox: &mut Outbox) {
        self.abandon_search(outbox);
        match self.catalog.choose(name) {
            Ok(variant) => {
                outbox.requests.push(Request::Variant(Some(variant)));
                say(board::describe(variant), outbox);
                self.referee.set_variant(variant);
            }
            Err(fault) => {
                self.referee.refuse_variant(reply::error(fault, &format!("variant {name}")))
            }
        }
        self.on_new_board(outbox);
        say(self.referee.complaint(), outbox);
    }

    /// The chosen name is looked up again, since it may now stand for other rules or for none.
    fn load(&mut self, paths: &str, outbox: &mut Outbox) {
        let (names, choice) = (self.catalog.names(), self.catalog.choice());
        let fault = self.catalog.load(paths).err();
        outbox.requests.extend(fault.map(|fault| Request::Echo(Event::Fault(fault))));
        if self.catalog.names() != names {
            say([format!("feature {}", reply::variants(&self.catalog))], outbox);
        }
        if let Some((name, _)) = self.catalog.choice().filter(|now| Some(now) != choice.as_ref()) {
            self.set_variant(&name, outbox);
        }
    }

    fn go(&mut self, outbox: &mut Outbox) {
        self.take_role(Role::Playing(self.turn()), outbox);
        if let Some(complaint) = self.referee.complaint() {
            say([complaint, "resign".into()], outbox);
        } else if self.referee.is_over() && !self.referee.is_overruled() {
            say(self.referee.claim(), outbox);
        } else {
            self.search(Purpose::Move, self.allowance.search(self.referee.ply()), outbox);
        }
    }

    fn on_users_move(&mut self, mv: Move, outbox: &mut Outbox) {
        self.referee.play(mv);
        let (is_over, search) = (self.referee.is_over(), self.allowance.search(self.referee.ply()));
        let must_move = self.role == Role::Playing(self.turn());
        if must_move && self.referee.is_unprovable_draw() {
            say([OFFER_DRAW.into()], outbox);
        }
        if self.purpose == Some(Purpose::Ponder(mv)) && !is_over {
            (self.purpose, self.hint) = (Some(Purpose::Move), None);
            return outbox.requests.push(Request::PonderHit(search.clocks));
        }
        self.on_new_position(outbox);
        if is_over && self.role != Role::Analyst && !self.referee.has_claimed() {
            say(self.referee.claim(), outbox);
        } else if must_move {
            self.go(outbox);
        }
    }

    fn take_back(&mut self, plies: usize, command: &str, outbox: &mut Outbox) {
        if self.referee.take_back(plies) {
            self.on_new_board(outbox);
        } else {
            say([reply::error("no move to take back", command)], outbox);
        }
    }

    /// Only a player can accept. It goes by the score of the move that it has just made, if any.
    fn consider_draw(&mut self, outbox: &mut Outbox) {
        let is_playing = matches!(self.role, Role::Playing(_)) && !self.referee.is_over();
        if !is_playing || self.referee.game().is_err() {
            return;
        }
        let is_waiting = self.role != Role::Playing(self.turn());
        if self.referee.is_unprovable_draw() {
            say([OFFER_DRAW.into()], outbox);
        } else if let Some(score) = self.draws.score_at(self.referee.ply()).filter(|_| is_waiting) {
            say(self.draws.accepts(score).then(|| OFFER_DRAW.into()), outbox);
        } else {
            let search = Search { move_time: Some(DRAW_OFFER_TIME), ..Search::default() };
            self.search(Purpose::DrawOffer, search, outbox);
        }
    }

    fn give_hint(&mut self, outbox: &mut Outbox) {
        if let Some(mv) = self.hint {
            say([self.hint_line(mv)], outbox);
        } else if self.purpose.is_none() && self.referee.game().is_ok() {
            let search = Search { move_time: Some(HINT_TIME), ..Search::default() };
            self.search(Purpose::Hint, search, outbox);
        }
    }

    fn hint_line(&self, mv: Move) -> String {
        format!("Hint: {}", self.referee.write_moves(&[mv]))
    }

    /// XBoard starts the clocks after the first `pong`, so that is the time to wait for the table.
    fn pong(&self, number: i64, outbox: &mut Outbox) {
        if self.referee.ply() == 0 {
            outbox.requests.push(Request::IsReady);
        }
        say([format!("pong {number}")], outbox);
    }

    fn set_option(&mut self, name: String, value: String, outbox: &mut Outbox) {
        if is_option("Repetitions", &name)
            && let Some(count @ (0 | 2..=100)) = whole_number(&value)
        {
            self.referee.set_repetitions((count > 0).then_some(count as u8));
        }
        let setting = engine::settings().into_iter().find(|setting| setting.answers_to(&name));
        let value = match (setting.map(|setting| setting.domain), value.as_str()) {
            (Some(Domain::Check { .. }), "0" | "1") => (value == "1").to_string(),
            _ => value,
        };
        outbox.requests.push(Request::SetOption { name, value });
        // A search keeps its first options, but XBoard changes `MultiPV` in mid-analysis.
        if self.role == Role::Analyst {
            self.take_role(Role::Analyst, outbox);
        }
    }
}

/// Sends lines by way of the session, so that they keep their place among its answers.
fn say(lines: impl IntoIterator<Item = String>, outbox: &mut Outbox) {
    outbox.requests.extend(lines.into_iter().map(|line| Request::Echo(Event::Text(line))));
}
