//! The formats that Raion writes, and the names of their files.

use std::fmt;
use std::path::Path;

use encoding_rs::{SHIFT_JIS, UTF_8};

use super::error::Unwritable;
use super::{Record, csa, jkf, kif};
use crate::variant::Variant;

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

impl Record {
    /// The bytes of a file named `path`, in the format that the name asks for.
    pub fn to_file(&self, path: &Path) -> Result<Vec<u8>, Unwritable> {
        Ok(match Format::of(path) {
            Format::Kif => self.to_kif_file(path),
            Format::Ki2 => self.encode(path, kif::write_ki2),
            Format::Csa => csa::write(self)?.into_bytes(),
            Format::Jkf => jkf::write(self)?.into_bytes(),
        })
    }

    /// The bytes of a KIF file named `path`. KIF holds every game.
    pub fn to_kif_file(&self, path: &Path) -> Vec<u8> {
        self.encode(path, kif::write)
    }

    /// Shogi programs take `.kif` and `.ki2` to mean Shift-JIS, so a 9x9 game gets that unless
    /// its text would suffer. All else is UTF-8.
    fn encode(&self, path: &Path, write: fn(&Self, &str) -> String) -> Vec<u8> {
        let is_legacy = matches!(extension(path).as_str(), "kif" | "ki2");
        if is_legacy && self.game.variant() == Variant::Shogi {
            let text = write(self, SHIFT_JIS.name());
            let (bytes, ..) = SHIFT_JIS.encode(&text);
            if SHIFT_JIS.decode_without_bom_handling(&bytes).0 == text {
                return bytes.into_owned();
            }
        }
        write(self, UTF_8.name()).into_bytes()
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}
