//! The command line: arguments in, an exit status out.

mod arena;
mod book;
mod choice;
mod design;
mod engine;
mod force;
mod load;
mod network;
mod play;
mod table;
mod train;
mod variants;

use std::error::Error;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::SystemTime;

use clap::{Parser, Subcommand};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::choice::VariantFlags;

/// How a command ends. An error is reported as one line on stderr, with exit status 1.
type Exit = Result<ExitCode, Box<dyn Error>>;

/// An engine for Dōbutsu shōgi, shogi, the games between them, and games of your own.
///
/// Without a command, Raion is an engine that speaks USI, UCI or XBoard on stdin and stdout.
#[derive(Parser)]
#[command(name = "raion", version, args_conflicts_with_subcommands = true)]
#[command(mut_arg("variant", |arg| arg.help("The engine's game, for GUIs that name none")))]
struct Arguments {
    #[command(flatten)]
    variant: VariantFlags,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    #[command(flatten)]
    Play(play::Command),
    #[command(flatten)]
    Table(table::Command),
    #[command(flatten)]
    Design(design::Command),
    #[command(flatten)]
    Arena(arena::Command),
    /// Make an opening book, by search or from records
    Book(book::Arguments),
    /// Teach Raion a game: play against itself, fit networks, and keep the best
    Train(train::Arguments),
    /// List the games, show the rules of one, or check a variants.ini
    Variants(variants::Arguments),
    /// Search a fixed set of positions, and print the nodes and the speed
    Bench,
}

/// Runs the `raion` program with this process's arguments, stdin and stdout.
pub fn run_command_line() -> ExitCode {
    start_logging();
    #[cfg(unix)]
    survive_file_size_limit();
    let Arguments { variant, command } = Arguments::parse();
    let exit = match command {
        None => variant.resolve().and_then(engine::serve),
        Some(Command::Bench) => engine::bench(),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Table(command)) => command.run(),
        Some(Command::Design(command)) => command.run(),
        Some(Command::Arena(command)) => command.run(),
        Some(Command::Book(arguments)) => arguments.run(),
        Some(Command::Variants(arguments)) => arguments.run(),
        Some(Command::Train(arguments)) => arguments.run(),
    };
    exit.unwrap_or_else(|error| report(&*error))
}

/// In env_logger's own format. Its timestamps would need jiff, which is slow to build.
fn start_logging() {
    env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("warn"))
        .format(|out, record| {
            let now = humantime::format_rfc3339_seconds(SystemTime::now());
            writeln!(out, "[{now} {:<5} {}] {}", record.level(), record.target(), record.args())
        })
        .init();
}

/// A write past `ulimit -f` then fails as on a full disk, and does not kill the process.
#[cfg(unix)]
fn survive_file_size_limit() {
    let unread = std::sync::Arc::new(std::sync::atomic::AtomicBool::new(false));
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, unread);
}

/// A reader that has closed our output has seen enough, which is no failure.
fn report(error: &(dyn Error + 'static)) -> ExitCode {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        usage.exit();
    }
    let mut causes = std::iter::successors(Some(error), |&error| error.source());
    let is_broken_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    if causes.any(|cause| cause.downcast_ref().is_some_and(is_broken_pipe)) {
        return ExitCode::SUCCESS;
    }
    let _ = writeln!(io::stderr(), "raion: {error}");
    ExitCode::FAILURE
}

/// The older console of Windows draws no animals, unlike Windows Terminal.
fn lacks_emoji() -> bool {
    let terminal = console::Term::stdout();
    cfg!(windows) && terminal.is_term() && !terminal.features().wants_emoji()
}

/// A bar that clears itself when dropped.
fn bar(length: u64, template: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear)
}
