//! The review as one web page. Its script only draws what is worked out here.

use super::json::inert_json;
use super::{Review, SHOWN_PLIES};
use crate::notation::json::review::{Frame, ReviewPage};
use crate::notation::json::{MoveJson, RulesJson, View};
use crate::play::words::{describe_move, describe_value, title};
use crate::position::Position;
use crate::tutor::mark::height;
use crate::tutor::{Choice, Judgement};
use crate::types::Move;

impl Frame {
    fn at(position: &Position, caption: String) -> Self {
        Self {
            view: View::of(position),
            caption,
            advice: String::new(),
            played: None,
            better: None,
            height: 0.0,
            refutation: Vec::new(),
        }
    }

    fn after(position: &Position, mv: Move, caption: String) -> Self {
        Self { played: Some(MoveJson::of(position, mv)), ..Self::at(&position.after(mv), caption) }
    }
}

impl Review<'_> {
    pub fn to_html(&self) -> String {
        let (variant, start) = (self.record.game.variant(), self.record.game.start());
        let opening = Frame {
            height: self.plies.first().map_or(0.0, |ply| height(ply.best.value, start.turn())),
            ..Frame::at(start, format!("The start. The {} player moves.", start.turn()))
        };
        let later = (1..).zip(&self.plies).map(|(number, ply)| self.frame(number, ply));
        let page = ReviewPage {
            review: self.document(),
            title: title(variant),
            result: self.result(),
            method: self.method(),
            summary: self.summary(),
            rules: RulesJson::of(variant, self.nodes.is_none()),
            frames: [opening].into_iter().chain(later).collect(),
        };
        // Built from the TypeScript beside it, and committed so that `cargo` needs only Rust.
        let template = include_str!("../../web/review/page.generated.html");
        template.replacen("/* data */", &inert_json(&page), 1)
    }

    fn frame(&self, number: usize, ply: &Judgement) -> Frame {
        let tell = |Choice { mv, value }| {
            let (text, words) = (self.record.game.format_move(mv), describe_move(&ply.before, mv));
            format!("{text} ({words}) {}.", describe_value(value))
        };
        let mut frame = Frame {
            height: height(ply.played.value, ply.before.turn()),
            ..Frame::after(&ply.before, ply.played.mv, format!("{number}. {}", tell(ply.played)))
        };
        if let Some(change) = ply.change() {
            frame.advice = format!("This went {change}. ");
            frame.refutation = self.refutation_frames(number, ply);
            frame.better = Some(MoveJson::of(&ply.before, ply.best.mv));
        }
        if ply.best.mv != ply.played.mv {
            frame.advice += &format!("Best: {}", tell(ply.best));
        }
        frame
    }

    fn refutation_frames(&self, number: usize, ply: &Judgement) -> Vec<Frame> {
        let mut position = ply.before.after(ply.played.mv);
        let frame = |(number, &mv): (usize, &Move)| {
            let (text, words) = (self.record.game.format_move(mv), describe_move(&position, mv));
            let frame =
                Frame::after(&position, mv, format!("Punishing line: {number}. {text} ({words})."));
            position = position.after(mv);
            frame
        };
        (number + 1..).zip(&ply.refutation).take(SHOWN_PLIES).map(frame).collect()
    }
}
