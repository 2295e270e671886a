//! The `key=value` words that follow `--engine`, `--sprt` and their like.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use thiserror::Error;

use crate::notation::Excerpt;

/// Why some words are not settings.
#[derive(Debug, Error, PartialEq, Eq)]
pub enum SettingError {
    #[error("expected KEY=VALUE, found {0}")]
    NoValue(Excerpt),
    #[error("unknown key {0}; the keys are {keys}", keys = .1.join(", "))]
    UnknownKey(Excerpt, &'static [&'static str]),
    #[error("{0}=... is missing")]
    Missing(&'static str),
    #[error("cannot use {word}: expected {expected}")]
    BadValue { word: Excerpt, expected: String },
    #[error("an option cannot hold a line break")]
    LineBreak,
    #[error("no limit is set: give tc, byoyomi, movetime, nodes or depth, as in --each tc=10+0.1")]
    NoLimit,
    #[error("tc leaves no time to move")]
    NoTime,
    #[error("proto=xboard cannot limit nodes: give this engine depth, movetime or tc")]
    NodesInXBoard,
    #[error("proto=xboard cannot limit the time per move beside a clock: give tc or movetime")]
    TwoTimesInXBoard,
    #[error("timeout must be more than 0")]
    NoTimeout,
    #[error("elo0 must be less than elo1")]
    EloOrder,
}

/// A value, or a description of what was expected instead.
pub type Parsed<T> = Result<T, String>;

/// Keys and their values. Where a key is repeated, the last value counts.
pub struct KeyValues<'a>(Vec<(&'a str, &'a str)>);

impl<'a> KeyValues<'a> {
    /// A key such as `option.NAME` admits whatever starts with `option.`.
    pub fn new(
        words: impl IntoIterator<Item = &'a String>,
        keys: &'static [&'static str],
    ) -> Result<Self, SettingError> {
        let split = |word: &'a String| {
            let (key, value) =
                word.split_once('=').ok_or_else(|| SettingError::NoValue(Excerpt::new(word)))?;
            let admits = |known: &&str| match known.strip_suffix("NAME") {
                Some(prefix) => key.len() > prefix.len() && key.starts_with(prefix),
                None => key == *known,
            };
            let is_known = keys.iter().any(admits);
            is_known.then_some((key, value)).ok_or(SettingError::UnknownKey(key.into(), keys))
        };
        words.into_iter().map(split).collect::<Result<_, _>>().map(Self)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (&'a str, &'a str)> {
        self.0.iter().copied()
    }

    pub fn text(&self, key: &str) -> Option<&'a str> {
        self.iter().rfind(|&(given, _)| given == key).map(|(_, value)| value)
    }

    pub fn get<T>(
        &self,
        key: &str,
        parse: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<Option<T>, SettingError> {
        let Some(value) = self.text(key) else { return Ok(None) };
        let word = Excerpt::new(&format!("{key}={value}"));
        parse(value).map(Some).map_err(|expected| SettingError::BadValue { word, expected })
    }

    pub fn require<T>(
        &self,
        key: &'static str,
        parse: impl FnOnce(&str) -> Parsed<T>,
    ) -> Result<T, SettingError> {
        self.get(key, parse)?.ok_or(SettingError::Missing(key))
    }
}

pub fn number_in<T>(text: &str, range: RangeInclusive<T>) -> Parsed<T>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("a number from {} to {}", range.start(), range.end()))
}

pub fn switch(text: &str) -> Parsed<bool> {
    match text {
        "on" | "true" => Ok(true),
        "off" | "false" => Ok(false),
        _ => Err("on or off".into()),
    }
}
