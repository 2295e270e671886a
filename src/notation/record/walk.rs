//! Every node of a record with what a writer must know of its line, in one pass.

use std::time::Duration;

use indextree::NodeEdge;

use super::node::{NodeId, Notes, Step};
use super::point::Point;
use super::tree::Record;
use crate::types::ByColor;

pub struct Visit<'a> {
    pub node: NodeId,
    pub step: &'a Step,
    pub notes: &'a Notes,
    pub before: Point,
    /// What the step took, and its player's total so far.
    pub clock: Option<(Duration, Duration)>,
    pub starts_variation: bool,
    /// Whether a variation of this step is still to come.
    pub has_variation: bool,
    pub is_leaf: bool,
}

impl Record {
    /// In the order of [`Record::nodes`], so the main line comes first.
    pub(super) fn walk(&self) -> impl Iterator<Item = Visit<'_>> {
        let mut path = vec![(Point::start(*self.game.start()), ByColor([Duration::ZERO; 2]))];
        self.root().0.traverse(&self.nodes).filter_map(move |edge| {
            let NodeEdge::Start(id) = edge else {
                path.pop();
                return None;
            };
            let (node, links) = (NodeId(id), &self.nodes[id]);
            let (step, notes, (before, mut totals)) =
                (self.step(node), self.notes(node), *path.last()?);
            let clock = notes.time.filter(|_| *step != Step::Start).map(|time| {
                totals[before.mover] = totals[before.mover].saturating_add(time);
                (time, totals[before.mover])
            });
            path.push((before.after(step), totals));
            Some(Visit {
                node,
                step,
                notes,
                before,
                clock,
                starts_variation: links.previous_sibling().is_some(),
                has_variation: links.next_sibling().is_some(),
                is_leaf: links.first_child().is_none(),
            })
        })
    }

    pub(super) fn walk_main_line(&self) -> impl Iterator<Item = Visit<'_>> {
        self.walk().take(self.main_line().len())
    }
}
