//! The positions that a game can reach, by their values.

use super::frontier::{Frontier, Frontiers};
use super::lanes::Lanes;
use super::reachable::{Reachable, Totals};
use super::shuffles::Instructions;
use super::space::Space;
use super::{Cost, Workers, analysis, cost};
use crate::position::{Position, Setup, with_table_board};
use crate::tablebase::kings::{all_pairs, open_pairs};
use crate::tablebase::layout::Layout;
use crate::tablebase::spot::Spot;
use crate::tablebase::{TableError, TableId};
use crate::types::{Color, Score};
use crate::variant::{Symmetry, Variant};

/// Whether positions count as one if they differ only in ways that the rules ignore: by a mirror
/// image, or by the players' changing seats.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Images {
    Folded,
    Distinct,
}

/// Some reachable positions with the same value and the same player to move.
pub struct Found<'a> {
    space: &'a Space<'a>,
    variant: Variant,
    pub mover: Color,
    frontiers: Frontiers,
}

impl Found<'_> {
    pub fn count(&self) -> u64 {
        self.frontiers.iter().map(|frontier| frontier.positions() as u64).sum()
    }

    pub fn for_each(&self, mut visit: impl FnMut(Spot)) {
        for (span, listed) in
            (0..self.frontiers.len()).flat_map(|it| self.space.listed(it, &self.frontiers))
        {
            for (number, lanes) in listed.iter() {
                let (pair, block) = (span.pair, span.blocks.start + number);
                lanes.for_each_bit(|bit| visit(Spot { pair, block, lane: Lanes::lane(bit) }));
            }
        }
    }

    pub fn setup(&self, spot: Spot) -> Setup {
        spot.setup(self.space.layout, self.variant, self.mover)
    }
}

/// Tells `visit` of each position that `start` leads to and in which the game goes on, once.
/// Gives the numbers of all that it leads to.
///
/// A table has no wins, and to derive them takes as long as to solve it. So this solves again.
pub fn survey(
    start: &Position,
    images: Images,
    workers: &Workers,
    visit: &mut dyn FnMut(Score, &Found),
) -> Result<Totals, TableError> {
    let id = TableId::of(start)?;
    let symmetry = Symmetry::of(&id.rules());
    let is_mirrored = images == Images::Folded && symmetry.mirrors;
    let movers = [start.turn(), !start.turn()];
    let movers =
        &movers[..if images == Images::Folded && symmetry.has_like_players { 1 } else { 2 }];
    let cost = Cost::of(id);
    cost.check(None)?;
    let task = format!("finding the reachable positions of {id}");
    cost::check_memory(&task, cost.of_survey(movers.len(), is_mirrored), workers.free_memory())?;

    let layout = |mover: Color, pairs: fn(&_) -> _| {
        let rules = if mover == Color::First { id.rules() } else { id.rules().turned() };
        Ok::<_, TableError>(Layout::with_pairs(
            &rules,
            cost::axes(id, &rules)?,
            is_mirrored,
            pairs(&rules),
        ))
    };
    let new_space = |layout| Space::new(layout, Instructions::best(), workers);
    let layouts =
        movers.iter().map(|&mover| layout(mover, all_pairs)).collect::<Result<Vec<_>, _>>()?;
    let spaces = layouts.iter().map(new_space).collect::<Result<Vec<_>, _>>()?;
    let spot = |layout: &Layout| with_table_board!(start, |board| Spot::of(layout, board));
    let Some(first) = spot(&layouts[0]) else {
        return Ok(Totals { reachable: 1, drawn_stalemates: 0 });
    };

    workers.begin_stage(0..50);
    let mut players = spaces.iter().map(Reachable::new).collect::<Result<Vec<_>, _>>()?;
    Reachable::search(&mut players, first)?;
    let finished = players.into_iter().map(Reachable::finish);
    let (counts, mut players): (Vec<_>, Vec<_>) = finished.collect::<Result<_, _>>()?;
    let mut report = |score, player: usize, frontiers| {
        visit(
            score,
            &Found {
                space: &spaces[player],
                variant: start.variant(),
                mover: movers[player],
                frontiers,
            },
        );
    };

    // A start may lie past the usual end of a game, with a king that has arrived.
    let pairs =
        if spot(&layout(movers[0], open_pairs)?).is_some() { open_pairs } else { all_pairs };
    let analyses = if symmetry.has_like_players { 1 } else { 2 };
    for (number, &mover) in movers[..analyses].iter().enumerate() {
        workers.begin_stage(50 + 50 * number / analyses..50 + 50 * (number + 1) / analyses);
        let solved = layout(mover, pairs)?;
        let space = Space::new(&solved, Instructions::best(), workers)?;
        analysis::run(&space, true, &mut |score, positions| {
            let frontiers = renumbered(&positions.listed(&space), &solved, &layouts[0]);
            for defender in (number..players.len()).step_by(analyses) {
                let player = (defender + usize::from(score > Score::Draw)) % players.len();
                report(score, player, players[player].take(&frontiers, score > Score::Draw)?);
            }
            Ok(())
        })?;
    }
    for (number, player) in players.into_iter().enumerate() {
        report(Score::Draw, number, player.into_rest());
    }
    Ok(Totals {
        reachable: counts.iter().map(|it| it.reachable).sum(),
        drawn_stalemates: counts.iter().map(|it| it.drawn_stalemates).sum(),
    })
}

/// The same positions, by the pairs of another layout that has all of these.
fn renumbered(frontiers: &[Frontier], from: &Layout, to: &Layout) -> Frontiers {
    let mut renumbered = vec![Frontier::default(); to.pairs.len()];
    for (frontier, &kings) in frontiers.iter().zip(&from.pairs) {
        to.find_pair(kings).inspect(|&(pair, _)| renumbered[pair] = frontier.clone());
    }
    renumbered
}
