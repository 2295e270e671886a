use thiserror::Error;

/// Why a position or a move was refused. Its message names the cause.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Error(Box<str>);

impl Error {
    pub(crate) fn new(cause: impl std::error::Error) -> Self {
        Self(cause.to_string().into())
    }
}
