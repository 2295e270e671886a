use std::io;

use thiserror::Error;

use super::NoAnswer;
use crate::arena::settings::EngineConfig;
use crate::notation::{Excerpt, printable};
use crate::variant::Variant;

/// Why an engine cannot take part.
#[derive(Debug, Error)]
#[error("engine {engine} {}", printable(&cause.to_string()))]
pub struct StartError {
    engine: Excerpt,
    cause: Cause,
}

#[derive(Debug, Error)]
pub enum Cause {
    #[error("cannot start: there is no directory {0}")]
    NoDirectory(String),
    #[error("cannot start: there is no program {0}{hint}", hint = if .0.contains(' ') { " (give each argument as arg=...)" } else { "" })]
    NoProgram(String),
    #[error("cannot start: {0}")]
    Spawn(io::Error),
    #[error("cannot start: it {0}")]
    Fault(String),
    #[error("refused its settings: {0}")]
    Refusal(String),
    #[error("does not play {variant}: its {list} does not list that name")]
    UnlistedVariant { variant: String, list: String },
    #[error(
        "does not list its variants: add variant=NAME, or variant=none if {0} is its only game"
    )]
    NoVariantList(Variant),
    #[error("has another game than {variant} by that name, which starts from {start}: {fault}")]
    OtherGame { variant: Variant, start: Excerpt, fault: String },
    #[error("lacks the feature setboard, so its openings must be moves from the start")]
    NoSetBoard,
    #[error(
        "does not play {0}: it has no variant option (if {0} is its only game, add variant=none)"
    )]
    NoVariantOption(Variant),
    #[error(
        "cannot be given the rules of {0}: it has no option VariantPath (if it knows them, add variant={0})"
    )]
    NoVariantPath(Variant),
    #[error("was interrupted as it started")]
    Stopped,
}

impl From<NoAnswer> for Cause {
    fn from(failure: NoAnswer) -> Self {
        match failure {
            NoAnswer::Fault(fault) => Self::Fault(fault.detail),
            NoAnswer::Stopped => Self::Stopped,
        }
    }
}

impl Cause {
    pub fn of(self, config: &EngineConfig) -> StartError {
        StartError { engine: Excerpt::new(config.label()), cause: self }
    }
}
