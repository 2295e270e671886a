//! The program as an engine, which is what it is without a command.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use super::Exit;
use super::choice::Choice;
use crate::notation::Variants;
use crate::server;
use crate::variant::Variant;

pub fn serve(Choice { variants, variant, .. }: Choice) -> Exit {
    if io::stdin().is_terminal() {
        let hint =
            "Raion is waiting for a GUI's commands: type help, or run `raion play` for a game.";
        let _ = writeln!(io::stderr(), "{hint}");
    }
    server::serve(
        io::stdin(),
        io::stdout().lock(),
        variants,
        variant.or_else(variant_in_program_name),
    )?;
    Ok(ExitCode::SUCCESS)
}

pub fn bench() -> Exit {
    server::serve(&b"bench"[..], io::stdout().lock(), Variants::default(), None)?;
    Ok(ExitCode::SUCCESS)
}

/// Shogi GUIs pass no arguments, so a copy or a link called `raion-shogi` names the game.
fn variant_in_program_name() -> Option<Variant> {
    let program = PathBuf::from(env::args_os().next()?);
    program.file_name()?.to_str()?.split(['-', '_', '.', ' ']).find_map(|part| part.parse().ok())
}
