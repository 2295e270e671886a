//! A report for people. It is worded once, as sections, which `text` and `page` then lay out.

mod exact;
mod figures;
mod page;
mod played;
mod section;
mod text;

pub use page::is_page_of;

use super::{Part, Report};
use crate::engine::table_caveat;
use crate::position::Game;
use section::{Block, Section};

impl Report {
    pub fn to_text(&self) -> String {
        text::render(self.title, &self.subtitle(), &self.sections())
    }

    pub fn to_html(&self) -> String {
        page::render(self.variant, &self.subtitle(), &self.sections())
    }

    fn subtitle(&self) -> String {
        format!("{}, {}, from {}", self.variant, self.variant.rules().geometry, self.start)
    }

    fn sections(&self) -> Vec<Section> {
        let start = Block::Boards(vec![(Game::new(self.variant).setup(), "The start".into())]);
        let mut sections = match &self.solution {
            Part::Found(solution) => exact::sections(solution, table_caveat(self.variant)),
            Part::Missing { missing } => vec![Section::missing("Solution", missing)],
        };
        sections[0].blocks.insert(0, start);
        sections.extend(self.self_play.iter().flat_map(played::sections));
        sections
    }
}
