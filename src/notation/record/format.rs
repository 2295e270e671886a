//! The formats that Raion writes, and the names of their files.

use std::fmt;
use std::path::Path;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Kif,
    Ki2,
    Csa,
    Jkf,
}

impl Format {
    /// The format that a file's name asks for, or else KIF.
    pub fn of(path: &Path) -> Self {
        match extension(path).as_str() {
            "ki2" | "ki2u" => Self::Ki2,
            "csa" => Self::Csa,
            "jkf" => Self::Jkf,
            _ => Self::Kif,
        }
    }

    /// The games that it holds.
    pub fn games(self) -> &'static str {
        match self {
            Self::Kif | Self::Ki2 => "every game",
            Self::Csa => "shogi and minishogi",
            Self::Jkf => "shogi",
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Kif => "KIF",
            Self::Ki2 => "KI2",
            Self::Csa => "CSA",
            Self::Jkf => "JKF",
        })
    }
}

/// Shogi programs take `.kif` and `.ki2` to mean Shift-JIS.
pub fn means_shift_jis(path: &Path) -> bool {
    matches!(extension(path).as_str(), "kif" | "ki2")
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
