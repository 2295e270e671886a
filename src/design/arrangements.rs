//! The starts that differ from a game's own only in the order of the back ranks.

use std::cmp::Reverse;

use serde::Serialize;

use super::Part;
use super::value::{Results, Value};
use crate::notation::{Letters, sfen};
use crate::position::{Position, Setup, with_table_board};
use crate::tablebase::{Table, TableError, TableId, immediate_score};
use crate::types::{Piece, Score, Square};

/// More would take longer to probe than the game takes to solve.
const MOST_ORDERS: usize = 100_000;
const LISTED: usize = 12;

type Cell = Option<Piece>;

#[derive(Serialize)]
pub struct Arrangements {
    /// Whether the second player's back rank is always the first's, turned round.
    pub symmetric: bool,
    pub results: Results,
    pub fairest: Vec<Arrangement>,
}

#[derive(Serialize)]
pub struct Arrangement {
    #[serde(skip)]
    pub setup: Setup,
    pub sfen: String,
    #[serde(flatten)]
    pub value: Value,
    pub moves: usize,
    /// The first moves that keep a win or a draw.
    pub holding: usize,
}

impl Arrangements {
    /// They all have the pieces of `start`, and so its table.
    pub fn of(start: &Setup, table: &Table) -> Result<Part<Self>, TableError> {
        let geometry = start.geometry();
        let near: Vec<_> = geometry.row(geometry.ranks - 1).collect();
        let far: Vec<_> = near.iter().map(|&square| geometry.rotated(square)).collect();
        let cells = |rank: &[Square]| rank.iter().map(|it| start.cells[it.index()]).collect();
        let (firsts, seconds): (Vec<Cell>, Vec<Cell>) = (cells(&near), cells(&far));
        let symmetric = geometry.ranks > 1 && opposite(&firsts) == seconds;
        let orders = permutations(firsts);
        let replies = (!symmetric && geometry.ranks > 1).then(|| permutations(seconds));

        let count = orders.len().saturating_mul(replies.as_ref().map_or(1, Vec::len));
        if count > MOST_ORDERS {
            return Ok(Part::missing(format!("the back ranks have over {MOST_ORDERS} orders")));
        }
        let (mut results, mut fairest) = (Results::default(), Vec::new());
        for order in &orders {
            let turned = [opposite(order)];
            for reply in replies.as_deref().unwrap_or(&turned) {
                let mut setup = start.clone();
                // On a board of one rank, the first player's order overwrites the second's.
                for (square, &cell) in far.iter().zip(reply).chain(near.iter().zip(order)) {
                    setup.cells[square.index()] = cell;
                }
                fairest.extend(Arrangement::of(setup, table)?);
            }
        }
        fairest.iter().for_each(|it| results.add(it.value.winner(start.turn)));
        fairest.sort_by_key(|it| Reverse(it.fairness()));
        fairest.truncate(LISTED);
        Ok(Part::Found(Self { symmetric, results, fairest }))
    }
}

impl Arrangement {
    /// `None` for a start that is illegal, finished, won by capturing the king at once, or that
    /// has a king outside its region.
    fn of(setup: Setup, table: &Table) -> Result<Option<Self>, TableError> {
        let is_open = |it: &Position| {
            TableId::of(it).is_ok()
                && with_table_board!(it, |board| immediate_score(board)).is_none()
        };
        let Some(position) = Position::new(&setup).ok().filter(is_open) else { return Ok(None) };
        let (value, moves) = (Value(table.value(&position)?), table.moves(&position)?);
        let holds = |score: Score| score >= Score::Draw && score.result() == value.0.result();
        Ok(Some(Self {
            sfen: sfen::write(&setup, Letters::default()),
            setup,
            value,
            moves: moves.len(),
            holding: moves.iter().filter(|&&(_, score)| holds(score)).count(),
        }))
    }

    /// Draws, then wins without a distance, then the longest wins. Among equals, more choice.
    fn fairness(&self) -> (bool, u16, usize) {
        (self.value.0 == Score::Draw, self.value.0.plies().unwrap_or(u16::MAX), self.holding)
    }
}

fn opposite(cells: &[Cell]) -> Vec<Cell> {
    cells.iter().map(|cell| cell.map(Piece::opposite)).collect()
}

/// Each distinct order once, the given one first.
fn permutations(cells: Vec<Cell>) -> Vec<Vec<Cell>> {
    if cells.len() <= 1 {
        return vec![cells];
    }
    let leads = (0..cells.len()).filter(|&index| !cells[..index].contains(&cells[index]));
    let led_by = |index| {
        let mut rest = cells.clone();
        let lead = rest.remove(index);
        permutations(rest).into_iter().map(move |order| [vec![lead], order].concat())
    };
    leads.flat_map(led_by).collect()
}
