//! `raion train weights`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use crate::cli::Exit;
use crate::train::fit_weights;

#[derive(clap::Args)]
pub struct Arguments {
    /// Files from `raion train play`, of any games but Goro Goro and shogi
    #[arg(required = true, value_name = "GAMES")]
    files: Vec<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let rows = fit_weights(&self.files)?.map(|set| format!("    {set:?},\n"));
        writeln!(io::stdout(), "[\n{}]", rows.concat())?;
        Ok(ExitCode::SUCCESS)
    }
}
