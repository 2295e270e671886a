//! `raion report`.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::arguments::parse_sprt;
use super::write_to;
use crate::arena::report::{self, Merged, Mistake};
use crate::cli::Exit;
use crate::cli::choice::{Choice, VariantFlags};
use crate::notation::printable;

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
    /// On 3x4, list each move that threw away a win or a draw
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
}

impl Arguments {
    pub fn run(self) -> Exit {
        let needs_games = self.mistakes || self.pgn.is_some() || self.kif.is_some();
        let choice = self.variant.resolve()?;
        let mut matches = report::merge(&self.files, needs_games)?;
        matches.iter().try_for_each(|merged| check_game(merged, &choice))?;
        for Merged { standings, .. } in &mut matches {
            standings.sprt =
                parse_sprt(self.sprt.as_deref(), standings.engines.len())?.or(standings.sprt);
        }
        if let Some(path) = &self.pgn {
            let games = matches.iter().flat_map(|merged| &merged.games);
            let text: String =
                games.map(|(played, record)| report::to_pgn(played, &record.game)).collect();
            write_to(path, |path| fs::write(path, text))?;
        }
        if let Some(folder) = &self.kif {
            write_kif(folder, &matches)?;
        }
        for (index, merged) in matches.iter().enumerate() {
            warn_of_surprises(merged, &self.files[0]);
            if matches.len() > 1 && !self.json {
                let names: Vec<_> =
                    merged.files.iter().map(|path| path.to_string_lossy()).collect();
                let gap = if index > 0 { "\n" } else { "" };
                writeln!(io::stdout(), "{gap}== {}", printable(&names.join(", ")))?;
            }
            io::stdout().write_all(self.render(merged).as_bytes())?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn render(&self, merged: &Merged) -> String {
        let found =
            merged.games.iter().flat_map(|(played, record)| Mistake::find_all(played, record));
        let mistakes = self.mistakes.then(|| found.collect::<Vec<_>>());
        if self.json {
            return format!("{}\n", report::to_json(merged, mistakes.as_deref()));
        }
        let table = mistakes.map(|mistakes| format!("\n{}", report::mistakes_table(&mistakes)));
        report::to_text(&merged.standings) + &table.unwrap_or_default()
    }
}

/// Results hold their game's rules, so the flags can only confirm them.
fn check_game(merged: &Merged, choice: &Choice) -> Result<(), String> {
    let played = merged.standings.variant;
    let in_file = choice.file.as_ref().map(|_| choice.variants.get(played.name()).ok());
    if choice.variant.map(Some).or(in_file).is_none_or(|meant| meant == Some(played)) {
        return Ok(());
    }
    let name = printable(&merged.files[0].to_string_lossy());
    Err(format!("{name} holds games of {played}, under other rules than those asked for"))
}

fn warn_of_surprises(merged: &Merged, first: &Path) {
    if let Some(difference) = &merged.difference {
        log::warn!("{:?} holds another match than {first:?}: {difference}", merged.files[0]);
    }
    if merged.duplicates > 0 {
        log::warn!("{} games were found again, and are counted once", merged.duplicates);
    }
}

fn write_kif(folder: &Path, matches: &[Merged]) -> Result<(), Box<dyn Error>> {
    write_to(folder, |folder| fs::create_dir_all(folder))?;
    for (number, merged) in (1..).zip(matches) {
        let prefix = if matches.len() > 1 { format!("match-{number}-") } else { String::new() };
        for (played, record) in &merged.games {
            let path = folder.join(format!("{prefix}game-{:05}.kif", played.game));
            write_to(&path, |path| fs::write(path, record.to_kif_file(path)))?;
        }
    }
    Ok(())
}
