//! The requests that ask about the current position, and need no job.

use super::{Event, Refusal, Session, Status};

impl Session {
    pub(super) fn show(&mut self) {
        let letters = self.current.notation().letters;
        let shown = self.current.game().map(|game| Event::Position(game.setup(), letters));
        self.events.push_back(shown.unwrap_or_else(Event::Refused));
    }

    pub(super) fn status(&mut self) -> Result<Status, Refusal> {
        let (notation, stated) = (self.current.notation(), self.current.stated_verdict());
        let game = self.current.game()?;
        let verdict = self.engine.verdict(game).or(stated);
        Ok(Status {
            setup: game.setup(),
            notation,
            in_check: game.in_check(),
            moves: if verdict.is_none() { game.legal_moves() } else { Vec::new() },
            can_declare: verdict.is_none() && self.engine.can_declare(game.position()),
            occurrences: game.occurrences(),
            verdict,
        })
    }

    pub(super) fn evaluate(&mut self) {
        let value = self.current.game().map(|game| {
            self.events.extend(self.engine.take_network_warning(game.variant()).map(Event::Note));
            Event::Evaluation(self.engine.static_value(game.position()))
        });
        self.events.push_back(value.unwrap_or_else(Event::Refused));
    }
}
