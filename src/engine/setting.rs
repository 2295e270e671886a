//! How an option is declared, and how a client's text is read as its value.

use std::num::IntErrorKind;

use thiserror::Error;

use crate::notation::Excerpt;

/// An option as a GUI is told of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setting {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub domain: Domain,
}

/// The values that an option takes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Domain {
    Check { default: bool },
    Spin { default: i64, min: i64, max: i64 },
    Combo { default: &'static str, choices: Vec<&'static str> },
    File { default: &'static str },
    Directory,
}

/// A value within its option's [`Domain`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    Flag(bool),
    Number(i64),
    /// Spelt as it was declared.
    Choice(&'static str),
    Text(&'a str),
}

/// Why an option was not set. The old value stays.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error(transparent)]
pub struct OptionError(Cause);

#[derive(Clone, Debug, Error, PartialEq, Eq)]
enum Cause {
    #[error("there is no option {0}")]
    Unknown(Excerpt),
    #[error("{name} cannot be {value}: {reason}")]
    Refused { name: &'static str, value: Excerpt, reason: String },
}

impl OptionError {
    pub(crate) fn unknown(name: &str) -> Self {
        Self(Cause::Unknown(name.into()))
    }
}

impl Setting {
    pub fn check(name: &'static str, default: bool) -> Self {
        Self { name, aliases: &[], domain: Domain::Check { default } }
    }

    pub fn spin(name: &'static str, default: i64, min: i64, max: i64) -> Self {
        Self { name, aliases: &[], domain: Domain::Spin { default, min, max } }
    }

    /// The first choice is the default.
    pub fn combo(name: &'static str, choices: &[&'static str]) -> Self {
        let domain = Domain::Combo { default: choices[0], choices: choices.to_vec() };
        Self { name, aliases: &[], domain }
    }

    pub fn file(name: &'static str, default: &'static str) -> Self {
        Self { name, aliases: &[], domain: Domain::File { default } }
    }

    pub fn directory(name: &'static str) -> Self {
        Self { name, aliases: &[], domain: Domain::Directory }
    }

    pub fn or_named(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Case does not matter, and a space is as good as an underscore or nothing.
    pub fn answers_to(&self, name: &str) -> bool {
        fn letters(name: &str) -> impl Iterator<Item = char> {
            name.chars().filter(|&c| c != '_' && !c.is_whitespace()).map(|c| c.to_ascii_lowercase())
        }
        self.aliases.iter().chain([&self.name]).any(|known| letters(known).eq(letters(name)))
    }

    pub fn default_value(&self) -> Value<'static> {
        match self.domain {
            Domain::Check { default } => Value::Flag(default),
            Domain::Spin { default, .. } => Value::Number(default),
            Domain::Combo { default, .. } => Value::Choice(default),
            Domain::File { default } => Value::Text(default),
            Domain::Directory => Value::Text(""),
        }
    }

    pub fn read<'a>(&self, text: &'a str) -> Result<Value<'a>, OptionError> {
        let choose = |choices: &[&'static str]| {
            let choice = choices.iter().copied().find(|choice| choice.eq_ignore_ascii_case(text));
            choice.ok_or_else(|| self.refuse(text, format!("choose from {}", choices.join(", "))))
        };
        match &self.domain {
            Domain::Check { .. } => Ok(Value::Flag(choose(&["true", "false"])? == "true")),
            Domain::Combo { choices, .. } => choose(choices).map(Value::Choice),
            Domain::File { .. } | Domain::Directory => Ok(Value::Text(unwrap_text(text))),
            &Domain::Spin { min, max, .. } => {
                let number = whole_number(text).filter(|number| (min..=max).contains(number));
                let refusal =
                    || self.refuse(text, format!("it takes a whole number from {min} to {max}"));
                number.map(Value::Number).ok_or_else(refusal)
            }
        }
    }

    pub fn refuse(&self, value: &str, reason: impl ToString) -> OptionError {
        OptionError(Cause::Refused {
            name: self.name,
            value: value.into(),
            reason: reason.to_string(),
        })
    }
}

/// Whether a client means `option` by `name`.
pub fn is_option(option: &'static str, name: &str) -> bool {
    Setting::check(option, false).answers_to(name)
}

/// Reads an integer, saturating. Some clients print theirs as `1000.0`.
pub fn whole_number(text: &str) -> Option<i64> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if fraction.bytes().any(|digit| digit != b'0') {
        return None;
    }
    whole.parse().map_or_else(
        |error: std::num::ParseIntError| match error.kind() {
            IntErrorKind::PosOverflow => Some(i64::MAX),
            IntErrorKind::NegOverflow => Some(i64::MIN),
            _ => None,
        },
        Some,
    )
}

/// USI writes an empty text as `<empty>`, and Windows copies a path in quotes.
fn unwrap_text(text: &str) -> &str {
    let unquoted = text.strip_prefix('"').and_then(|text| text.strip_suffix('"')).unwrap_or(text);
    if unquoted == "<empty>" { "" } else { unquoted }
}
