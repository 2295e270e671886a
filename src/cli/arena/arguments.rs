//! The arguments of `raion match`.

use std::path::PathBuf;

use clap::builder::PossibleValue;
use clap::{Arg, ArgAction, ArgMatches, ValueEnum, value_parser};

use super::error::CommandError;
use crate::arena::{
    Adjudication, DrawRule, EngineConfig, ResignRule, SettingError, Shard, Sprt, Tournament,
};
use crate::cli::choice::VariantFlags;
use crate::cli::force::Force;
use crate::notation::Excerpt;

pub const ENGINE_HELP: &str = "\
Keys of --engine and --each:
  cmd=PROGRAM  arg=WORD  dir=DIR  name=NAME  proto=usi|uci|xboard  option.NAME=VALUE
  tc=[MOVES/]SECONDS[+INCREMENT]  byoyomi=MS  movetime=MS  nodes=N  depth=N
  timemargin=MS    by how much a move may be late [default: 100]
  timeout=SECONDS  how long to wait where no clock runs [default: 60]
  variant=NAME     the engine's own name for the game, or none to skip choosing it
  option.VariantPath=FILE  where this engine finds --variant-file, if not here
  ponder=on        think on the opponent's time
  restart=on       a new process for each game

Example:
  raion match --engine cmd=raion --engine cmd=./other option.Threads=1 \\
    --each tc=10+0.1 --games 200 --concurrency 2 --out results.jsonl";

const DEFAULT_GAMES: u32 = 100;
const DEFAULT_SPRT_GAMES: u32 = 100_000;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    pub variant: VariantFlags,
    #[command(flatten)]
    engines: EngineWords,
    /// Settings for every engine
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    each: Vec<String>,
    /// Who meets whom
    #[arg(long, value_enum, default_value_t = Tournament::RoundRobin)]
    pub tournament: Tournament,
    /// Games for each pairing, two from each opening [default: 100, or 100000 with --sprt]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    pub concurrency: u16,
    /// A file of SFENs, EPD, PGN, KIF or CSA, a directory of such files, or `startpos` [default: openings made from --seed]
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Take at most this many plies of each game in --openings
    #[arg(long, value_name = "PLIES", requires = "openings")]
    pub plies: Option<usize>,
    /// Fixes the generated openings
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Draw a game after this many plies
    #[arg(long, value_name = "PLIES", default_value_t = 512, value_parser = value_parser!(u16).range(1..=10_000))]
    max_moves: u16,
    /// Adjudicate losses by score: movecount=N score=CP [twosided=true]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    resign: Option<Vec<String>>,
    /// Adjudicate draws by score: movenumber=N movecount=N score=CP
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    draw: Option<Vec<String>>,
    /// In a solved game, end a game as soon as the table calls it won
    #[arg(long)]
    table: bool,
    /// Stop once a sequential test decides: elo0=ELO elo1=ELO [alpha=0.05] [beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Play only share K of N of the games
    #[arg(long, value_name = "K/N", default_value = "1/1")]
    pub shard: Shard,
    /// Keep each game in this file, and go on from the games that it holds
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Append the dialogue with every engine to this file
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
}

impl Arguments {
    pub fn games(&self) -> u32 {
        self.games.unwrap_or(if self.sprt.is_some() { DEFAULT_SPRT_GAMES } else { DEFAULT_GAMES })
    }

    pub fn engines(&self) -> Result<Vec<EngineConfig>, CommandError> {
        let mut engines: Vec<EngineConfig> = Vec::new();
        for (number, words) in (1..).zip(&self.engines.0) {
            let config = EngineConfig::parse(&self.each, words)
                .map_err(|error| CommandError::Engine(number, error))?;
            if !config.name.is_empty() && engines.iter().any(|other| other.name == config.name) {
                return Err(CommandError::SameName(Excerpt::new(&config.name)));
            }
            engines.push(config);
        }
        if engines.len() < 2 {
            return Err(CommandError::TooFewEngines);
        }
        Ok(engines)
    }

    pub fn adjudication(&self) -> Result<Adjudication, CommandError> {
        Ok(Adjudication {
            max_moves: self.max_moves,
            resign: parse_flag("--resign", self.resign.as_deref(), ResignRule::parse)?,
            draw: parse_flag("--draw", self.draw.as_deref(), DrawRule::parse)?,
            table: self.table,
        })
    }

    pub fn sprt(&self) -> Result<Option<Sprt>, CommandError> {
        parse_sprt(self.sprt.as_deref(), self.engines.0.len())
    }
}

pub fn parse_sprt(words: Option<&[String]>, engines: usize) -> Result<Option<Sprt>, CommandError> {
    if words.is_some() && engines != 2 {
        return Err(CommandError::SprtEngines(engines));
    }
    parse_flag("--sprt", words, Sprt::parse)
}

fn parse_flag<T>(
    flag: &'static str,
    words: Option<&[String]>,
    parse: fn(&[String]) -> Result<T, SettingError>,
) -> Result<Option<T>, CommandError> {
    words.map(parse).transpose().map_err(|error| CommandError::Flag(flag, error))
}

impl ValueEnum for Tournament {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::RoundRobin, Self::Gauntlet]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::RoundRobin => PossibleValue::new("round-robin")
                .alias("roundrobin")
                .help("Every engine meets every other"),
            Self::Gauntlet => {
                PossibleValue::new("gauntlet").help("The first engine meets every other")
            }
        })
    }
}

/// The words of each `--engine`, which clap's derive would run together.
struct EngineWords(Vec<Vec<String>>);

impl clap::Args for EngineWords {
    fn augment_args(command: clap::Command) -> clap::Command {
        let engine = Arg::new("engine").long("engine").value_name("KEY=VALUE").num_args(1..);
        command.arg(
            engine.action(ArgAction::Append).required(true).help("An engine; give two or more"),
        )
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for EngineWords {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let engines = matches.get_occurrences::<String>("engine").into_iter().flatten();
        Ok(Self(engines.map(|words| words.cloned().collect()).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|words| *self = words)
    }
}
