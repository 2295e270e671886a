//! `raion play`, `raion review`, `raion mate` and `raion puzzle`.

mod annotated;
mod mate;
mod page;
mod problem;
mod style;

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Args, ValueEnum, value_parser};

use self::style::StyleFlag;
use super::{Exit, bar, lacks_emoji, load};
use crate::cli::choice::{Choice, SOLVED_GAMES, VariantFlags};
use crate::cli::force::Force;
use crate::cli::network::NetworkFlags;
use crate::engine::table_caveat;
use crate::notation::{GameTextError, sfen};
use crate::play::{self, Adviser, Effort, Look, MAX_PUZZLE_PLIES, Review, Settings};
use crate::position::Game;
use crate::storage::Guard;
use crate::types::Color;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play against Raion in the terminal
    Play(PlayArguments),
    /// Show the value of each move of a game, its mistakes and what punishes them
    Review(ReviewArguments),
    /// Solve a mating problem
    Mate(mate::Arguments),
    /// Print positions of a solved game that have exactly one winning move
    Puzzle(PuzzleArguments),
}

impl Command {
    pub fn run(self) -> Exit {
        match self {
            Self::Play(arguments) => arguments.run(),
            Self::Review(arguments) => arguments.run(),
            Self::Mate(arguments) => arguments.run(),
            Self::Puzzle(arguments) => arguments.run(),
        }
    }
}

/// A bar on stderr, if that is a terminal.
fn progress(task: &'static str) -> Box<dyn Fn(u8)> {
    let bar = bar(100, "{msg} {wide_bar} {percent:>3}%").with_message(task);
    Box::new(move |percent| bar.set_position(percent.into()))
}

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.help("The game, by a name that `raion variants` lists [default: dobutsu, or the game of --sfen]")))]
pub struct PlayArguments {
    #[command(flatten)]
    variant: VariantFlags,
    /// From 0, for a small child, to 20, which is perfect in a solved game
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(..=i64::from(Adviser::FULL_STRENGTH)))]
    level: u8,
    /// Your side [default: the side to move, or the one that receives the handicap]
    #[arg(long, ignore_case = true)]
    side: Option<Seat>,
    /// Start from this position, such as one from `raion puzzle`
    #[arg(long, num_args = 1..)]
    sfen: Vec<String>,
    /// Start with a handicap, such as bishop, 2-piece or 二枚落ち; the second player gives it
    #[arg(long, value_name = "NAME", conflicts_with = "sfen", value_parser = parse_handicap)]
    handicap: Option<Box<Game>>,
    /// Draw letters instead of animals
    #[arg(long)]
    ascii: bool,
    #[command(flatten)]
    style: StyleFlag,
    /// Have a coach say when a move throws the game away
    #[arg(long)]
    coach: bool,
    /// The longest that Raion thinks about a move, in milliseconds
    #[arg(long, value_name = "MS", default_value_t = 1000)]
    movetime: u32,
    /// Make Raion's choices among equal moves, and the puzzles, the same in each run
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(i32::MAX)))]
    seed: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Seat {
    First,
    Second,
}

fn parse_handicap(name: &str) -> Result<Box<Game>, String> {
    let names = play::HANDICAPS.map(|(english, _)| english).join(", ");
    play::handicap_named(name).map(Box::new).ok_or(format!("choose from {names}, or a name in KIF"))
}

impl PlayArguments {
    fn run(self) -> Exit {
        let choice = self.variant.resolve()?;
        let game = if let Some(game) = self.handicap.as_deref() {
            if let Some(other) = choice.variant.filter(|&variant| variant != game.variant()) {
                return Err(
                    format!("that handicap is for {}, not for {other}", game.variant()).into()
                );
            }
            game.clone()
        } else if self.sfen.is_empty() {
            Game::new(choice.game()?)
        } else {
            self.start(&choice).map_err(|fault| format!("--sfen: {fault}"))?
        };
        let viewer = match self.side {
            Some(Seat::First) => Color::First,
            Some(Seat::Second) => Color::Second,
            None if self.handicap.is_some() => Color::First,
            None => game.turn(),
        };
        let mut adviser = Adviser::new(progress);
        if let Some(seed) = self.seed {
            adviser.set_seed(seed)?;
        }
        let move_time = Duration::from_millis(self.movetime.into());
        let settings = Settings {
            level: self.level,
            move_time,
            has_coach: self.coach,
            look: Look { ascii: self.ascii || lacks_emoji(), style: self.style.style(), viewer },
            seed: self.seed.map_or_else(|| fastrand::u64(..), u64::from),
            load: &|path| load::load(path, None, choice.variant),
            guard: Guard::new(false).reading(&choice.file),
        };
        play::play(&mut adviser, game, settings)?;
        Ok(ExitCode::SUCCESS)
    }

    /// The SFEN may come unquoted, or as a whole line of `raion puzzle`, with its solution.
    fn start(&self, choice: &Choice) -> Result<Game, GameTextError> {
        let text = self.sfen.join(" ");
        let text = text.trim().split('\t').next().unwrap_or_default();
        let start = sfen::parse(text.strip_prefix("sfen ").unwrap_or(text))?;
        let variant = choice.variant.or(start.likely_variant()).unwrap_or_default();
        Ok(Game::from_setup(&start.resolve(variant)?.0)?)
    }
}

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.help("The game's rules, where the file does not name them")))]
pub struct ReviewArguments {
    /// A KIF, KI2, CSA, JKF or PGN record, USI position lines or the results of a match; - reads stdin
    file: PathBuf,
    /// Which game of a file that has several [default: the first]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    game: Option<u64>,
    #[command(flatten)]
    variant: VariantFlags,
    /// The nodes to search for each move, in a game without a table
    #[arg(long, value_name = "N", default_value_t = Effort::default().nodes, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// How many searches run at once, which does not change the result [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    network: NetworkFlags,
    /// Print JSON instead of a table
    #[arg(long)]
    json: bool,
    /// Also write a web page with a board to step through
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Also write the record, with the marks as comments and the punishing lines as variations
    #[arg(long, value_name = "FILE")]
    kif: Option<PathBuf>,
    #[command(flatten)]
    style: StyleFlag,
    #[command(flatten)]
    force: Force,
}

impl ReviewArguments {
    fn run(self) -> Exit {
        let choice = self.variant.resolve()?;
        let record = load::choose(&self.file, self.game, choice.variant)?;
        let game = &record.game;
        if game.moves().is_empty() && game.start() != Game::new(game.variant()).position() {
            let fault =
                "this is a position with no moves to review, so a problem: `raion mate` solves it";
            return Err(fault.into());
        }
        let mut guard = self
            .force
            .guard()
            .reading([&self.file])
            .reading(choice.file.iter().chain(&self.network.eval_file));
        let claim = |path| page::claim(&mut guard, path, game.variant());
        let page = self.html.as_deref().map(claim).transpose()?;
        let claim = |path| annotated::claim(&mut guard, path, &record).map(|out| (out, path));
        let kif = self.kif.as_deref().map(claim).transpose()?;
        let mut adviser = Adviser::with_engine(self.network.engine(game.variant())?, progress);
        let threads = self.threads.map_or(Effort::default().threads, usize::from);
        let review = Review::new(&mut adviser, &record, Effort { nodes: self.nodes, threads })?;

        // No output is lost because another fails.
        let written = page.map(|page| page.write(review.to_html().as_bytes()));
        let saved = kif
            .map(|(out, path)| out.write(&annotated::to_bytes(&record, &review.to_record(), path)));
        let text = if self.json {
            review.to_json() + "\n"
        } else {
            review.to_text(self.style.style(), play::emphasise)
        };
        let printed = io::stdout().write_all(text.as_bytes());
        written.transpose()?;
        saved.transpose()?;
        printed?;
        Ok(ExitCode::SUCCESS)
    }
}

#[derive(Args)]
#[command(mut_arg("variant", |arg| arg.help(SOLVED_GAMES)))]
pub struct PuzzleArguments {
    /// The length of the win: an odd number, which counts both players' moves
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_plies)]
    plies: u16,
    /// How many puzzles to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u32,
    /// Print the same puzzles in each run
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    variant: VariantFlags,
    /// Draw letters instead of animals
    #[arg(long)]
    ascii: bool,
}

fn parse_plies(text: &str) -> Result<u16, String> {
    let plies = text.parse().ok().filter(|&plies| plies % 2 == 1 && plies <= MAX_PUZZLE_PLIES);
    plies.ok_or(format!(
        "the winner moves first and last, so give an odd number up to {MAX_PUZZLE_PLIES}"
    ))
}

impl PuzzleArguments {
    fn run(self) -> Exit {
        let (adviser, mut out) = (Adviser::new(progress), io::stdout());
        let seed = self.seed.unwrap_or_else(|| fastrand::u64(..));
        let (variant, file) = (self.variant.game()?, self.variant.variant_file.as_deref());
        let mut caveat = table_caveat(variant);
        for puzzle in play::puzzles(&adviser, variant, self.plies, seed).take(self.count as usize) {
            let puzzle = puzzle?;
            caveat.take().inspect(|caveat| log::warn!("{caveat}"));
            let text = if out.is_terminal() {
                puzzle.card(self.ascii || lacks_emoji(), file)
            } else {
                puzzle.row()
            };
            writeln!(out, "{text}")?;
        }
        Ok(ExitCode::SUCCESS)
    }
}
