//! A file as sections of keys, each with its line.

use std::fmt;

use ini_roundtrip::{Item, Parser};

use super::{Cause, DefinitionError, Place};

pub const MAX_BYTES: usize = 1 << 20;
const MAX_SECTIONS: usize = 1000;
const MAX_KEYS: usize = 200;
const MAX_LINE_BYTES: usize = 1000;

pub struct Section<'a> {
    pub name: &'a str,
    pub parent: Option<&'a str>,
    pub line: u32,
    /// Of two with the same key, the later one.
    pub properties: Vec<Property<'a>>,
    /// The first of its lines that cannot be used.
    pub fault: Option<DefinitionError>,
    pub is_built_in: bool,
}

pub struct Property<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub line: u32,
}

pub fn parse(text: &str) -> Result<Vec<Section<'_>>, DefinitionError> {
    if text.len() > MAX_BYTES {
        return Err(Place::default().fault(Cause::TooLarge));
    }
    let (mut sections, mut strays) = (Vec::<Section>::new(), Vec::new());
    let lines = text.lines().flat_map(|line| line.split('\r'));
    for (line, content) in (1..).zip(lines.map(without_comment)) {
        let fault = |cause| Place { line: Some(line), key: None }.fault(cause);
        let item = Parser::new(content).find(|item| *item != Item::SectionEnd);
        let is_full = sections.len() == MAX_SECTIONS;
        match (item, sections.last_mut()) {
            (None | Some(Item::Blank { .. } | Item::Comment { .. }), _) => {}
            (Some(Item::Section { .. }), _) if is_full => {
                return Err(fault(Cause::TooMany(MAX_SECTIONS, "sections")));
            }
            (Some(Item::Section { name, .. }), _) => sections.push(Section::new(name, line)),
            (Some(Item::Property { key, val: Some(value), .. }), Some(section)) => {
                section.add(Property { key: key.trim(), value: value.trim(), line });
            }
            (Some(Item::Property { val: Some(_), .. }), None) => strays.push(line),
            // The keys after a broken heading would change the game above it.
            (Some(Item::Error(_)), _) | (_, None) => {
                return Err(fault(Cause::Syntax(content.into())));
            }
            (_, Some(section)) => section.refuse(fault(Cause::Syntax(content.into()))),
        }
    }
    match strays[..] {
        [] => {}
        [line] => log::warn!("line {line} is skipped: its key comes before the first section"),
        [first, .., last] => {
            log::warn!(
                "lines {first} to {last} are skipped: their keys come before the first section"
            )
        }
    }
    Ok(sections)
}

/// People indent their lines, and put remarks after them.
fn without_comment(line: &str) -> &str {
    let follows_space = |&(at, _): &(usize, &str)| line[..at].ends_with(char::is_whitespace);
    line.match_indices(['#', ';']).find(follows_space).map_or(line, |(at, _)| &line[..at]).trim()
}

impl<'a> Section<'a> {
    fn new(heading: &'a str, line: u32) -> Self {
        let (name, parent) = heading.split_once(':').unwrap_or((heading, ""));
        let (name, parent) = (name.trim(), Some(parent.trim()).filter(|parent| !parent.is_empty()));
        let mut section =
            Self { name, parent, line, properties: Vec::new(), fault: None, is_built_in: false };
        // A name goes into protocol lines and file names as it is.
        let is_plain = name.chars().all(|it| it.is_alphanumeric() || "-_.+".contains(it));
        if !is_plain || !(1..=40).contains(&name.chars().count()) || section.is_named("auto") {
            section.refuse(section.place().fault(Cause::BadName));
        }
        section
    }

    pub fn is_named(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    /// Whether it is built in only to be inherited from.
    pub fn is_abstract(&self) -> bool {
        self.is_built_in && self.name.starts_with('_')
    }

    pub fn place(&self) -> Place {
        Place { line: Some(self.line), key: None }
    }

    fn add(&mut self, property: Property<'a>) {
        let place = || Place { line: Some(property.line), key: Some(property.key.into()) };
        self.properties.retain(|earlier| earlier.key != property.key);
        if property.key.len() + property.value.len() > MAX_LINE_BYTES {
            self.refuse(place().fault(Cause::TooMany(MAX_LINE_BYTES, "bytes in the line")));
        } else if self.properties.len() == MAX_KEYS {
            self.refuse(place().fault(Cause::TooMany(MAX_KEYS, "keys in the section")));
        } else {
            self.properties.push(property);
        }
    }

    fn refuse(&mut self, fault: DefinitionError) {
        self.fault.get_or_insert(fault);
    }
}

impl fmt::Display for Section<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.parent {
            Some(parent) => writeln!(f, "[{}:{parent}]", self.name)?,
            None => writeln!(f, "[{}]", self.name)?,
        }
        self.properties.iter().try_for_each(|Property { key, value, .. }| {
            // After a space, such a value would be read back as a remark.
            let space = if value.starts_with(['#', ';']) { "" } else { " " };
            writeln!(f, "{key} ={space}{value}")
        })
    }
}
