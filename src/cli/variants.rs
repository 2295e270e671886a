//! `raion variants`.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use super::choice::{Choice, VariantFlags};
use super::{Exit, lacks_emoji};
use crate::play::{Look, rule_sheet};
use crate::types::Color;
use crate::variant::Variant;

#[derive(clap::Args)]
#[command(
    mut_arg("variant", |arg| arg.help("The same as GAME")),
    mut_arg("variant_file", |arg| arg.visible_alias("check").help("The file that defines GAME, or the one to check")),
    after_help = "A check exits with status 1 if any section of the file is refused."
)]
pub struct Arguments {
    /// A game to show, or a variants.ini to check [default: list the built-in games]
    #[arg(conflicts_with = "variant")]
    game: Option<String>,
    #[command(flatten)]
    variant: VariantFlags,
    /// Draw letters instead of animals
    #[arg(long)]
    ascii: bool,
}

impl Arguments {
    pub fn run(self) -> Exit {
        let is_file = |word: &str| {
            word.parse::<Variant>().is_err()
                && (word.ends_with(".ini") || Path::new(word).is_file())
        };
        let name = self.game.as_deref().or(self.variant.variant.as_deref());
        match (name, self.variant.variant_file.as_deref()) {
            (None, None) => list(Variant::built_in())?,
            (None, file) => check(&Choice::new(file, None)?)?,
            (Some(word), None) if is_file(word) => check(&Choice::new(Some(word.as_ref()), None)?)?,
            (name, file) => {
                let look = Look::new(self.ascii || lacks_emoji(), Color::First);
                writeln!(io::stdout(), "{}", rule_sheet(Choice::new(file, name)?.game()?, look))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}

fn list(games: impl Iterator<Item = Variant>) -> io::Result<()> {
    let games: Vec<_> = games.collect();
    let width = games.iter().map(|game| game.name().chars().count()).max().unwrap_or_default();
    games.iter().try_for_each(|game| {
        let rules = game.rules();
        writeln!(io::stdout(), "{game:width$}  {}  {}", rules.geometry, game.names().title)
    })
}

/// The games come last, where a long list of refusals does not push them out of sight.
fn check(choice: &Choice) -> Result<(), Box<dyn std::error::Error>> {
    let sections: Vec<_> = choice.variants.sections().collect();
    let faults = || sections.iter().filter_map(|section| section.as_ref().err());
    let printed = faults()
        .try_for_each(|fault| writeln!(io::stdout(), "refused: {fault}"))
        .and_then(|()| list(sections.iter().flatten().copied()));
    match (faults().count(), sections.len()) {
        (_, 0) => Err(choice.in_file("the file defines no game")),
        (0, _) => Ok(printed?),
        (refused, all) => Err(choice.in_file(&format!("{refused} of {all} sections refused"))),
    }
}
