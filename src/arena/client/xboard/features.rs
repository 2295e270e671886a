//! What an engine says that it can do, and must be told.

use std::time::Duration;

use crate::arena::client::NoAnswer;
use crate::arena::client::link::Link;
use crate::arena::client::reply::{Declared, MAX_NAME_CHARS, Reply};
use crate::arena::shorten;

/// Features that need nothing of a runner which sends no signal, draw offer or colour.
const HARMLESS: [&str; 9] =
    ["analyze", "colors", "debug", "draw", "name", "nps", "playother", "sigint", "sigterm"];

/// How long an engine that has not said `done` may take over its next feature.
const GAP: Duration = Duration::from_secs(2);

/// The default is the protocol's.
#[derive(Default)]
pub struct Features {
    pub ping: bool,
    pub setboard: bool,
    pub usermove: bool,
    pub memory: bool,
    pub smp: bool,
    pub refuses_time: bool,
    pub refuses_reuse: bool,
    pub variants: Option<Vec<String>>,
    done: Option<bool>,
}

impl Features {
    /// Greets the engine, and answers its features until it is done.
    pub fn ask(&mut self, link: &mut Link) -> Result<(), NoAnswer> {
        let (mut patience, mut is_heard) = (link.handshake_timeout(), false);
        let greeted = link.process.send(&["xboard", "protover 2"]);
        self.done = None;
        while self.done != Some(true) {
            match link.receive(greeted + patience)? {
                Some((Reply::Features(features), time)) => {
                    for (name, value) in features {
                        let is_accepted = self.negotiate(link, &name, &value);
                        let answer = if is_accepted { "accepted" } else { "rejected" };
                        link.process.send(&[&format!("{answer} {name}")]);
                    }
                    let gap = time.saturating_duration_since(greeted) + GAP;
                    patience = self.done.map_or(gap.min(link.timeout()), |_| link.timeout());
                    is_heard = true;
                }
                Some(_) => {}
                None if is_heard && self.done.is_none() => break,
                None => return Err(NoAnswer::silence("protover 2", patience)),
            }
        }
        Ok(())
    }

    /// Whether the feature is accepted.
    fn negotiate(&mut self, link: &mut Link, name: &str, value: &str) -> bool {
        let is_on = value == "1";
        match name {
            "ping" => self.ping = is_on,
            "setboard" => self.setboard = is_on,
            "usermove" => self.usermove = is_on,
            "memory" => self.memory = is_on,
            "smp" => self.smp = is_on,
            "time" => self.refuses_time = !is_on,
            "reuse" => self.refuses_reuse = !is_on,
            "done" => self.done = Some(is_on),
            "variants" => {
                self.variants = Some(value.split(',').map(|it| it.trim().into()).collect())
            }
            "myname" => link.own_name = shorten(value, MAX_NAME_CHARS),
            "option" => link.options.push(option(value)),
            "san" => return !is_on,
            _ => return HARMLESS.contains(&name),
        }
        true
    }

    /// The command that stands for an option, which may have its name in USI or UCI.
    pub fn command_for(&self, option: &str) -> Option<&'static str> {
        match option.to_ascii_lowercase().as_str() {
            "memory" | "hash" | "usi_hash" if self.memory => Some("memory"),
            "cores" | "threads" if self.smp => Some("cores"),
            _ => None,
        }
    }
}

/// Reads `NAME -KIND ...`. A check box has the choices that the protocol gives it.
fn option(text: &str) -> Declared {
    let (name, kind) = text.split_once(" -").unwrap_or((text, ""));
    let choices = if kind.starts_with("check") { vec!["0".into(), "1".into()] } else { Vec::new() };
    Declared { name: name.into(), choices }
}
