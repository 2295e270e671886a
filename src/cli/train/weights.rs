//! `raion train weights`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::value_parser;

use crate::cli::Exit;
use crate::engine::tables::Tablebase;
use crate::eval::linear::terms::GROUPS;
use crate::train::{fit_linear, fit_weights};

#[derive(clap::Args)]
pub struct Arguments {
    /// Files from `raion train play`, of any games
    #[arg(required_unless_present = "table", value_name = "GAMES")]
    files: Vec<PathBuf>,
    /// Fit the evaluation of 3x4 instead, to the table's values of N positions
    #[arg(long, value_name = "N", conflicts_with = "files", value_parser = value_parser!(u32).range(1..=200_000))]
    table: Option<u32>,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let rows = match self.table {
            Some(positions) => by_group(&fit_linear(&Tablebase::new(), positions as usize)?),
            None => fit_weights(&self.files)?.map(|set| format!("    {set:?},\n")).concat(),
        };
        writeln!(io::stdout(), "[\n{rows}]")?;
        Ok(ExitCode::SUCCESS)
    }
}

fn by_group(weights: &[i32]) -> String {
    let mut weights = weights.iter().map(|weight| format!("{weight}, "));
    let row = |(name, count)| {
        format!("    {}// {name}\n", weights.by_ref().take(count).collect::<String>())
    };
    GROUPS.map(row).concat()
}
