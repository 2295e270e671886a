//! Hands each option to the part that it belongs to.

use super::{CurrentGame, Event, Session};
use crate::engine::{self, OptionError, Setting, Value};

impl Session {
    pub(super) fn settings() -> Vec<Setting> {
        let current = CurrentGame::settings().into_iter();
        let all = current.chain(engine::settings()).chain([log_file_setting()]);
        // WebAssembly has one thread and no log.
        let is_idle = |name| cfg!(target_family = "wasm") && matches!(name, "Threads" | "LogFile");
        all.filter(|setting| !is_idle(setting.name)).collect()
    }

    pub(super) fn set_option(&mut self, name: &str, text: &str) -> Result<(), OptionError> {
        let is_named = |setting: &Setting| setting.answers_to(name);
        if let Some(setting) = CurrentGame::settings().into_iter().find(is_named) {
            return self.current.set_option(&setting, text);
        }
        if let Some(setting) = Some(log_file_setting()).filter(is_named)
            && let Value::Text(path) = setting.read(text)?
        {
            self.events.push_back(Event::LogTo((!path.is_empty()).then(|| path.into())));
            return Ok(());
        }
        // Clients send these unasked, to tell us what we need not know.
        let remarks = Setting::check("USI_AnalyseMode", false).or_named(&["UCI_AnalyseMode"]);
        if is_named(&remarks) {
            remarks.read(text).map(drop)
        } else {
            self.engine.set_option(name, text)
        }
    }
}

fn log_file_setting() -> Setting {
    Setting::file("LogFile", "")
}
