//! A game between a person and the engine, a line at a time.

mod command;
mod input;
mod lessons;
mod records;
mod save;
mod verbs;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use console::style;
use fastrand::Rng;

use self::command::{COMMANDS, Command, Verb};
use self::input::Input;
pub use self::records::Loaded;
use self::records::Source;
use super::board::Look;
use super::review::Emphasis;
use super::words::{describe_move, title};
use super::{Adviser, PlayError};
use crate::engine::Decision;
use crate::notation::Excerpt;
use crate::notation::record::{Point, Reason, Verdict, read_typed};
use crate::position::Game;
use crate::search::Limits;
use crate::storage::Guard;
use crate::tutor::{Puzzle, Tutor};
use crate::types::{ByColor, Color, Move, PieceKind};

type Done = Result<(), PlayError>;

/// Reads a game from whichever kind of file holds it.
type Load<'a> = &'a dyn Fn(&Path) -> Result<Loaded, Box<dyn Error>>;

/// What the command line chooses.
pub struct Settings<'a> {
    pub level: u8,
    pub move_time: Duration,
    pub has_coach: bool,
    /// Its viewer is the person.
    pub look: Look,
    /// For the puzzles.
    pub seed: u64,
    pub load: Load<'a>,
    pub guard: Guard,
}

/// Plays `game` on stdin and stdout, until the person leaves.
pub fn play(adviser: &mut Adviser, game: Game, settings: Settings) -> Done {
    let Settings { level, move_time, has_coach, look, seed, load, guard } = settings;
    let mut sitting = Sitting {
        tutor: adviser.tutor(),
        adviser,
        input: Input::new()?,
        load,
        guard,
        level,
        move_time,
        has_coach,
        look,
        start: game.clone(),
        side: look.viewer,
        game,
        off_board: None,
        source: None,
        puzzle: None,
        puzzles_solved: 0,
        puzzles_set: Vec::new(),
        random: Rng::with_seed(seed),
    };
    sitting.welcome()?;
    sitting.begin()?;
    if sitting.verdict().is_none() {
        say(format!("{} Tab completes it.", sitting.how_to_move()))?;
    }
    while let Some(line) = sitting.read_command()? {
        match Command::parse(&line) {
            Some(Command::Do(Verb::Quit, _)) => break,
            Some(Command::Do(verb, argument)) => sitting.obey(verb, argument)?,
            Some(Command::Move(text)) => {
                sitting.try_move(text, text.resolve(sitting.game.position()))?
            }
            None if line.is_empty() => {}
            None => sitting.try_japanese(&line)?,
        }
    }
    Ok(())
}

struct Sitting<'a> {
    adviser: &'a mut Adviser,
    tutor: Tutor,
    input: Input,
    load: Load<'a>,
    guard: Guard,
    level: u8,
    move_time: Duration,
    has_coach: bool,
    look: Look,
    /// Where a new game starts, and the person's side in it.
    start: Game,
    side: Color,
    game: Game,
    /// An end that the moves do not show: a resignation or a declaration.
    off_board: Option<Verdict>,
    /// While the game is one that was loaded.
    source: Option<Source>,
    /// While the game is that of a puzzle.
    puzzle: Option<Puzzle>,
    puzzles_solved: u32,
    puzzles_set: Vec<Game>,
    random: Rng,
}

impl Sitting<'_> {
    fn person(&self) -> Color {
        self.look.viewer
    }

    fn verdict(&self) -> Option<Verdict> {
        self.off_board.or(self.game.outcome().map(Verdict::from))
    }

    /// A puzzle may be solved a move before its game ends.
    fn is_over(&self) -> bool {
        self.verdict().is_some() || self.puzzle.as_ref().is_some_and(|it| it.solution.is_empty())
    }

    /// A move in the current position.
    fn text(&self, mv: Move) -> String {
        self.look.style.next(&self.game, mv)
    }

    fn limits(&self) -> Limits {
        Limits { move_time: Some(self.move_time), ..Limits::default() }
    }

    fn welcome(&self) -> Done {
        let (variant, level) = (self.game.variant(), self.level);
        let strongest = Adviser::FULL_STRENGTH;
        say(format!(
            "{}, against Raion at level {level} of {strongest}.",
            style(title(variant)).bold()
        ))?;
        say(self.look.legend(variant))?;
        let (person, arrow) = (self.person(), self.look.arrow(self.person()));
        say(format!("You are the {person} player, {arrow}. New here? Type rules, or help."))
    }

    /// Beyond the first move of an ordinary game a legal example might be the solution, so there
    /// the examples show only the form.
    fn how_to_move(&self) -> String {
        let (game, legal) = (&self.game, self.game.legal_moves());
        let geometry = game.variant().rules().geometry;
        let is_opening =
            game.start() == Game::new(game.variant()).position() && game.moves().len() < 2;
        let is_illegal = |mv: &Move| !legal.contains(mv);
        let (manner, step) = if is_opening {
            // The humblest piece makes the example that is least likely to lose.
            let steps = legal.iter().copied().filter(|mv| !mv.is_drop());
            ("like", steps.min_by_key(|&mv| game.position().mover(mv).kind()))
        } else {
            let forward =
                (1..geometry.ranks).flat_map(|rank| geometry.row(rank).zip(geometry.row(rank - 1)));
            let is_ours = |from| {
                game.position().piece_at(from).is_some_and(|piece| piece.color() == game.turn())
            };
            let mut steps = forward.filter(|&(from, _)| !is_ours(from));
            ("in the form", steps.next().map(|(from, to)| Move::step(from, to, false)))
        };
        let rules = game.variant().rules();
        let cheapest = rules.pieces.iter().map(|(kind, _)| kind).find(|&kind| rules.drops(kind));
        let drop = cheapest.filter(|_| rules.has_drops()).and_then(|cheapest| {
            geometry.squares().map(|to| Move::drop(cheapest, to)).find(is_illegal)
        });
        let example = |mv: Move| {
            format!(
                " {manner} {}",
                if legal.contains(&mv) { self.text(mv) } else { game.format_move(mv) }
            )
        };
        let drop = drop.map(|mv| format!(", or a drop{}", example(mv))).unwrap_or_default();
        format!("Type a move{}{drop}.", step.map(example).unwrap_or_default())
    }

    /// A timed search does not wait for the table, so the wait comes first.
    fn begin(&mut self) -> Done {
        self.adviser.prepare_table(self.game.position());
        self.adviser.new_game();
        self.answer()
    }

    fn read_command(&mut self) -> Result<Option<String>, PlayError> {
        let is_over = self.is_over();
        let moves = self.game.legal_moves().into_iter().filter(|_| !is_over);
        let mut words: Vec<_> =
            moves.map(|mv| self.text(mv).trim_start_matches(['▲', '△']).to_owned()).collect();
        words.sort();
        words.extend(self.commands().map(|(usage, _)| command::name(usage).to_owned()));
        self.input.read(if is_over { "Game over> " } else { "Your move> " }, words)
    }

    /// The usage and help of each command that this game has.
    fn commands(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let declares = self.game.variant().rules().declaration;
        let known =
            COMMANDS.into_iter().filter(move |&(verb, ..)| declares || verb != Verb::Declare);
        known.map(|(_, usage, help)| (usage, help))
    }

    fn try_japanese(&mut self, line: &str) -> Done {
        let point = Point::within(&self.game, self.game.moves().len());
        match read_typed(line, self.game.variant()) {
            Some(written) => self.try_move(line, written.resolve(&point.position, point.previous)),
            None => say(format!(
                "{} is not a move or a command. {} Type help for the commands.",
                Excerpt::new(line),
                self.how_to_move()
            )),
        }
    }

    fn try_move(&mut self, text: impl Display, resolved: Result<Move, impl Display>) -> Done {
        if self.is_over() {
            return self.say_game_is_over();
        }
        let mv = match resolved {
            Ok(mv) => mv,
            Err(reason) => return say(format!("You cannot play {text}: {reason}.")),
        };
        if let Some(puzzle) = self.puzzle.clone() {
            return self.try_puzzle(&puzzle, mv);
        }
        let piece = self.game.position().mover(mv);
        let turn = mv.origin().map(|from| Move::turn(piece, from, mv.to()));
        let declined = turn.filter(|turn| *turn != mv && self.game.legal_moves().contains(turn));
        let declined = declined.map(|turn| (turn, self.text(turn)));
        self.make_move("You play", mv)?;
        if let Some((turn, text)) = declined {
            let verb = if turn.promotes() { "promote" } else { "turn back" };
            say(format!("It did not {verb}. For that, type undo and then {text}."))?;
        }
        if self.heeds_coach()? { Ok(()) } else { self.answer() }
    }

    /// Lets the engine move, if it is to, and shows where that leaves the game.
    fn answer(&mut self) -> Done {
        let engine = !self.person();
        if self.verdict().is_none() && self.game.turn() == engine {
            let limits = self.limits();
            match self.adviser.search(&self.game, self.level, &limits)?.decision {
                Decision::Play(mv) => self.make_move("Raion plays", mv)?,
                Decision::Resign => {
                    self.off_board = Some(Verdict::win(!engine, Reason::Resignation))
                }
                Decision::Declare => {
                    self.off_board = Some(Verdict::win(engine, Reason::Declaration))
                }
            }
        }
        self.show()
    }

    fn make_move(&mut self, subject: &str, mv: Move) -> Done {
        let (text, words) = (self.text(mv), describe_move(self.game.position(), mv));
        self.game.try_play(mv)?;
        say(format!("{}. {subject} {} ({words}).", self.game.moves().len(), style(text).bold()))
    }

    fn draw(&self) -> Done {
        let mut names = ByColor(["Raion"; 2]);
        names[self.person()] = "You";
        say(format!("\n{}", self.look.draw(&self.game, names)))
    }

    fn show(&self) -> Done {
        self.draw()?;
        let position = self.game.position();
        if let Some(verdict) = self.verdict() {
            self.announce(verdict)
        } else if position.in_check() {
            let king = position.names().piece(PieceKind::KING);
            say(style(format!("Your {king} is under attack!")).red().bold())
        } else if position.can_declare() {
            say("You can win now: type declare.")
        } else {
            Ok(())
        }
    }

    fn announce(&self, verdict: Verdict) -> Done {
        let result = match verdict.winner {
            Some(winner) if winner == self.person() => "You win",
            Some(_) => "Raion wins",
            None => "It is a draw",
        };
        say(style(format!("{result} ({}).", verdict.reason)).bold())?;
        say("Type review, save FILE, undo, new or quit.")
    }

    fn say_game_is_over(&self) -> Done {
        say("The game is over. Type review, save FILE, undo, new or quit.")
    }
}

/// Styles a line of a review, if stdout is a terminal.
pub fn emphasise(line: String, emphasis: Emphasis) -> String {
    let line = style(line).bold();
    match emphasis {
        Emphasis::Heading => line,
        Emphasis::Mistake => line.red(),
    }
    .to_string()
}

fn say(text: impl Display) -> Done {
    Ok(writeln!(io::stdout(), "{text}")?)
}
