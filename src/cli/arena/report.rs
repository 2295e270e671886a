//! `raion report`.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::parse_sprt;
use super::error::CommandError;
use crate::arena::report::{self, Export, Merged, RecordFormat, Spool};
use crate::cli::Exit;
use crate::cli::choice::{Choice, VariantFlags};
use crate::cli::force::Force;
use crate::notation::printable;
use crate::notation::record::check_csa_game;
use crate::storage::{Guard, OutputError, Refusal, resolve};
use crate::variant::Variant;

#[derive(clap::Args)]
#[command(
    mut_arg("variant", |arg| arg.help("Refuse results of any other game")),
    mut_arg("variant_file", |arg| arg.help("Refuse results that were not played by its rules"))
)]
pub struct Arguments {
    /// Results files; the shards of one match are merged
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    variant: VariantFlags,
    /// Print one line of JSON for each match
    #[arg(long)]
    json: bool,
    /// In a solved game, list each move that threw away a win or a draw
    #[arg(long)]
    mistakes: bool,
    /// Judge the games by this test: elo0=ELO elo1=ELO [alpha=0.05] [beta=0.05]
    #[arg(long, value_name = "KEY=VALUE", num_args = 1..)]
    sprt: Option<Vec<String>>,
    /// Write all games to this PGN file
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// Write each game to a KIF file in this directory
    #[arg(long, value_name = "DIR")]
    kif: Option<PathBuf>,
    /// Write each game of shogi or minishogi to a CSA file in this directory
    #[arg(long, value_name = "DIR")]
    csa: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let needs_games = self.mistakes || self.pgn.is_some() || self.folders().next().is_some();
        let choice = self.variant.resolve()?;
        let guard = self.guard()?;
        let mut spool = needs_games.then(|| Spool::beside(&self.files[0])).transpose()?;
        let mut matches = report::merge(&self.files, spool.as_mut())?;
        matches.iter().try_for_each(|merged| check_game(merged, &choice))?;
        for Merged { standings, .. } in &mut matches {
            self.csa.iter().try_for_each(|_| check_csa_game(standings.variant))?;
            standings.sprt =
                parse_sprt(self.sprt.as_deref(), standings.engines.len())?.or(standings.sprt);
        }
        if let Some(spool) = &spool {
            self.export(guard, Export { matches: &matches, spool })?;
        }
        let mut out = BufWriter::new(io::stdout());
        for (index, merged) in matches.iter().enumerate() {
            warn_of_surprises(merged, &self.files[0]);
            if matches.len() > 1 && !self.json {
                let names: Vec<_> =
                    merged.files.iter().map(|path| path.to_string_lossy()).collect();
                let gap = if index > 0 { "\n" } else { "" };
                writeln!(out, "{gap}== {}", printable(&names.join(", ")))?;
            }
            self.print(&mut out, merged, spool.as_ref().filter(|_| self.mistakes))?;
            out.flush()?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn folders(&self) -> impl Iterator<Item = (&Path, RecordFormat)> {
        let folders = [(&self.kif, RecordFormat::Kif), (&self.csa, RecordFormat::Csa)];
        folders.into_iter().filter_map(|(folder, format)| Some((folder.as_deref()?, format)))
    }

    /// Refuses what it can before the results are read.
    fn guard(&self) -> Result<Guard, OutputError> {
        let guard = self.force.guard().reading(&self.files).reading(&self.variant.variant_file);
        if let Some(path) = &self.pgn {
            let folders: Vec<_> = self.folders().map(|(folder, _)| resolve(folder)).collect();
            if folders.iter().any(|folder| folder.starts_with(resolve(path))) {
                return Err(OutputError::new(path, Refusal::Twice));
            }
            let output = Export::precheck_pgn(&guard, path)?;
            // `--kif` and `--csa` make their directories.
            if folders.iter().all(|folder| resolve(path).parent() != Some(folder)) {
                output.writable()?;
            }
        }
        Ok(guard)
    }

    fn export(&self, mut guard: Guard, export: Export) -> Result<(), OutputError> {
        let pgn = self.pgn.as_deref().map(|path| export.claim_pgn(&mut guard, path)).transpose()?;
        self.folders()
            .try_for_each(|(folder, format)| export.check_records(&guard, folder, format))?;
        self.folders()
            .try_for_each(|(folder, format)| export.write_records(&guard, folder, format))?;
        pgn.map_or(Ok(()), |output| export.write_pgn(&output))
    }

    /// Given the `spool`, it lists the mistakes too.
    fn print(&self, out: &mut dyn Write, merged: &Merged, spool: Option<&Spool>) -> io::Result<()> {
        if self.json {
            return report::write_json(out, merged, spool);
        }
        out.write_all(report::to_text(&merged.standings).as_bytes())?;
        let Some(spool) = spool else { return Ok(()) };
        writeln!(out)?;
        report::write_mistakes(out, merged, spool)
    }
}

/// Results hold their game's rules, so the flags can only confirm them.
fn check_game(merged: &Merged, choice: &Choice) -> Result<(), CommandError> {
    let played = merged.standings.variant;
    let in_file = choice.file.as_ref().map(|_| choice.variants.get(played.name()).ok());
    let is_played = |game: Variant| game == played || game.in_version_1() == Some(played);
    if choice.variant.map(Some).or(in_file).is_none_or(|meant| meant.is_some_and(is_played)) {
        return Ok(());
    }
    Err(CommandError::OtherRules(merged.files[0].clone(), played))
}

fn warn_of_surprises(merged: &Merged, first: &Path) {
    if let Some(difference) = &merged.difference {
        log::warn!("{:?} holds another match than {first:?}: {difference}", merged.files[0]);
    }
    if merged.duplicates > 0 {
        log::warn!("{} games were found again, and are counted once", merged.duplicates);
    }
}
