//! The review as a record, for a GUI to step through.

use super::Review;
use crate::notation::record::{NodeId, Point, Record, Step};
use crate::play::MoveStyle;
use crate::tutor::mark::Mark;
use crate::types::Move;

impl Review<'_> {
    /// The record with all that it had. Each marked move also gets a comment, a variation with
    /// the better move, and one with its refutation.
    pub fn to_record(&self) -> Record {
        let mut record = self.record.clone();
        // Or the last move's refutation would continue the game.
        if matches!(record.step(record.last()), Step::Start | Step::Move(_)) {
            record.push_end(record.last(), None);
        }
        let nodes = record.main_line().to_vec();
        for (index, ply) in self.plies.iter().enumerate() {
            let Some((mark, change)) = ply.mark().map(Mark::symbol).zip(ply.change()) else {
                continue;
            };
            let best = MoveStyle::Japanese.at(&Point::within(record.game(), index), ply.best.mv);
            let (played, value) = (ply.played.value, ply.best.value);
            let comment = format!("{mark} {change}: {played}, against {value} for {best}");
            record.notes_mut(nodes[index + 1]).add_comment(&comment);
            add_line(&mut record, nodes[index], &[ply.best.mv]);
            add_line(&mut record, nodes[index + 1], &ply.refutation);
        }
        record
    }
}

/// The line shares the moves that the record already has.
fn add_line(record: &mut Record, mut node: NodeId, moves: &[Move]) {
    for &mv in moves {
        let known = record.children(node).find(|&child| *record.step(child) == Step::Move(mv));
        node = known.unwrap_or_else(|| record.push(node, Step::Move(mv)));
    }
}
