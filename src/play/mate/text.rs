//! A solution for a reader.

use super::Solution;
use crate::notation::record::{Point, Step};
use crate::play::MoveStyle;
use crate::play::words::{caveat, plies};
use crate::search::mate::MateAnswer;
use crate::search::mate::composed::{Composed, Flaw, FlawKind};
use crate::types::Move;
use crate::variant::Repetition;

impl Solution<'_> {
    pub fn to_text(&self, style: MoveStyle) -> String {
        let game = &self.problem.game;
        let mut lines = vec![format!("Position: {}", game.sfen())];
        if self.problem.given.iter().next().is_some() {
            lines.push(
                "The defender was given the pieces that are left; --as-written gives none.".into(),
            );
        }
        let caveat = caveat(game.variant()).filter(|_| self.is_exact);
        lines.extend(caveat.map(|caveat| format!("{caveat} This answer heeds every rule.")));
        match &self.composed {
            Some(composed) => lines.extend(self.composers_view(composed, style)),
            None => lines.push(self.plain_answer(style)),
        }
        lines.join("\n") + "\n"
    }

    fn plain_answer(&self, style: MoveStyle) -> String {
        let (game, attacker) = (&self.problem.game, self.problem.attacker);
        match (&self.answer, self.problem.is_by_checks()) {
            (MateAnswer::Mate(line), false) => format!("Win in {}", self.counted(line, style)),
            (MateAnswer::Mate(line), true) => format!(
                "{}\nA limit came first, so futile interpositions count in this line.",
                self.mate(line, style)
            ),
            (MateAnswer::NoMate, false) => {
                let rule = game.endings().repetition;
                let is_drawn = rule.verdicts == Repetition::DRAWS && !rule.punishes_perpetual_check;
                let reserve = if is_drawn { "" } else { ", unless by a repetition" };
                format!("No forced win for the {attacker} player{reserve}.")
            }
            (MateAnswer::NoMate, true) => format!("No mate by checks for the {attacker} player."),
            (MateAnswer::Unknown, _) => {
                "Not solved within the limits. Raise --movetime, --nodes or --memory.".into()
            }
        }
    }

    fn composers_view(&self, composed: &Composed, style: MoveStyle) -> Vec<String> {
        let Composed { line, left_over, other_solutions, .. } = composed;
        let mut lines = vec![self.mate(line, style)];
        if self.line().len() > line.len() {
            lines.push(format!("With futile interpositions, {}", self.counted(self.line(), style)));
        }
        let names = self.problem.game.variant().names();
        let held = |(kind, count)| match count {
            1 => names.piece(kind).to_owned(),
            _ => format!("{} x{count}", names.piece(kind)),
        };
        let held: Vec<_> = left_over.iter().map(held).collect();
        if !held.is_empty() {
            lines.push(format!("Left over in hand: {}.", held.join(", ")));
        }
        for others in other_solutions.moves.chunk_by(|one, other| one.0 == other.0) {
            let (ply, point) = (others[0].0, self.after(&line[..others[0].0]));
            let moves: Vec<_> = others.iter().map(|&(_, mv)| style.at(&point, mv)).collect();
            lines.push(format!("Another solution at move {}: {}", ply + 1, moves.join(" or ")));
        }
        match (other_solutions.is_complete, other_solutions.moves.is_empty()) {
            (true, true) => lines.push("There is no other solution.".into()),
            (true, false) => {}
            (false, _) => lines.push("Some other checks were neither proved nor refuted.".into()),
        }
        lines.extend(self.verdict_on_record(composed, style));
        lines
    }

    fn verdict_on_record(&self, composed: &Composed, style: MoveStyle) -> Option<String> {
        let claimed = Some(&self.problem.claimed).filter(|it| !it.is_empty())?;
        let Some(parting) = self.problem.parting(&composed.line) else {
            return Some("The record has this line.".into());
        };
        let parts = format!("The record's line parts from this one at move {}", parting + 1);
        let Some(Flaw { ply, kind, right }) = composed.flaw else {
            return Some(format!("{parts}, and is as good."));
        };
        let write = |mv| style.at(&self.after(&claimed[..ply]), mv);
        let fault = match kind {
            FlawKind::NoCheck => "is no check",
            FlawKind::NoMate => "does not mate",
            FlawKind::Unproven => "has no mate that was found",
            FlawKind::SlowerMate => "is not the quickest mate",
            FlawKind::Futile => "is a futile interposition",
            FlawKind::ShorterDefence => "is not the longest defence",
            FlawKind::Unfinished => "is missing",
        };
        let played = claimed.get(ply).map(|&mv| format!(", {},", write(mv))).unwrap_or_default();
        let right = right.map(|mv| format!("; {} is right", write(mv))).unwrap_or_default();
        Some(format!("{parts}. Its move {}{played} {fault}{right}.", ply + 1))
    }

    fn mate(&self, line: &[Move], style: MoveStyle) -> String {
        match self.problem.attacker == self.problem.game.turn() {
            true => format!("Mate in {}", self.counted(line, style)),
            false if line.is_empty() => "Mated: every interposition is futile.".into(),
            false => format!("Mated in {}", self.counted(line, style)),
        }
    }

    /// Such as "1 ply: G*5b".
    fn counted(&self, line: &[Move], style: MoveStyle) -> String {
        format!("{}: {}", plies(line.len() as u16), style.line(self.after(&[]), line).join(" "))
    }

    fn after(&self, moves: &[Move]) -> Point {
        let game = &self.problem.game;
        let start = Point::within(game, game.moves().len());
        moves.iter().fold(start, |point, &mv| point.after(&Step::Move(mv)))
    }
}
