//! A solver that takes one position at a time, and knows the rules only through [`Position`].

use std::collections::HashMap;

use crate::position::{Position, Setup};
use crate::tablebase::TableId;
use crate::types::{Color, Piece, PieceKind, Score};
use crate::variant::{Repetition, Variant};

/// All that a table may hold with the game's pieces, or with fewer if captures remove them.
pub fn all_positions(variant: Variant) -> Vec<Position> {
    let rules = variant.rules();
    let kings = Color::ALL.map(|color| vec![Piece::new(color, PieceKind::KING)]);
    let others = PieceKind::IN_HAND.into_iter().flat_map(|kind| {
        let faces = [kind, kind.promoted()].into_iter().filter(|&face| rules.has(face));
        let forms: Vec<_> =
            faces.flat_map(|face| Color::ALL.map(|it| Piece::new(it, face))).collect();
        vec![forms; rules.supply(kind).into()]
    });
    let mut setups = vec![Setup::empty(variant)];
    for forms in kings.into_iter().chain(others) {
        let mut next = Vec::new();
        for (setup, &piece) in setups.iter().flat_map(|it| forms.iter().map(move |form| (it, form)))
        {
            for square in (0..setup.cells.len()).filter(|&square| setup.cells[square].is_none()) {
                next.push(setup.clone());
                next.last_mut().unwrap().cells[square] = Some(piece);
            }
            if piece.kind() != PieceKind::KING && rules.has_drops() {
                next.push(setup.clone());
                next.last_mut().unwrap().hands[piece.color()].add(piece.kind(), 1);
            }
            if piece.kind() != PieceKind::KING && !(rules.has_drops() && rules.drops.of_captures) {
                next.push(setup.clone());
            }
        }
        let mut seen = std::collections::HashSet::new();
        next.retain(|setup| seen.insert((setup.cells.clone(), setup.hands)));
        setups = next;
    }
    let turns =
        setups.into_iter().flat_map(|it| Color::ALL.map(|turn| Setup { turn, ..it.clone() }));
    turns
        .filter_map(|setup| Position::new(&setup).ok())
        .filter(|it| TableId::of(it).is_ok())
        .collect()
}

/// A table knows nothing of the quiet moves before a position.
pub fn successors(position: &Position) -> impl Iterator<Item = Position> {
    position.legal_moves().into_iter().map(|mv| {
        let mut next = position.after(mv);
        next.reset_quiet_plies();
        next
    })
}

#[derive(Clone)]
pub struct Graph {
    pub positions: Vec<Position>,
    /// None where the game is decided.
    pub successors: Vec<Vec<usize>>,
}

impl From<Vec<Position>> for Graph {
    fn from(mut positions: Vec<Position>) -> Graph {
        let mut numbers: HashMap<_, _> = positions.iter().map(Position::key).zip(0..).collect();
        let mut all = Vec::new();
        while let Some(&position) = positions.get(all.len()) {
            let number = |next: Position| {
                *numbers.entry(next.key()).or_insert_with(|| {
                    positions.push(next);
                    positions.len() - 1
                })
            };
            let is_open = position.decided_score().is_none();
            all.push(successors(&position).filter(|_| is_open).map(number).collect());
        }
        Graph { positions, successors: all }
    }
}

impl Graph {
    pub fn values(&self) -> Vec<Score> {
        let mut values: Vec<_> = self.positions.iter().map(Position::decided_score).collect();
        let mut open: Vec<_> = (0..values.len()).filter(|&it| values[it].is_none()).collect();
        for plies in 1.. {
            let value = |&number: &usize| {
                let mut moves = self.successors[number].iter().map(|&next| values[next]);
                if moves.clone().any(|it| it == Some(Score::Loss(plies - 1))) {
                    return Some((number, Score::Win(plies)));
                }
                moves
                    .all(|it| matches!(it, Some(Score::Win(_))))
                    .then_some((number, Score::Loss(plies)))
            };
            let decided: Vec<_> = open.iter().filter_map(value).collect();
            if decided.is_empty() {
                break;
            }
            decided.into_iter().for_each(|(number, value)| values[number] = Some(value));
            open.retain(|&number| values[number].is_none());
        }
        let finite = values.clone();
        for winner in Color::ALL {
            let wins = self.endless_wins(&finite, &open, winner);
            for &number in open.iter().filter(|&&number| wins[number]) {
                let is_mover = self.positions[number].turn() == winner;
                values[number] =
                    Some(if is_mover { Score::ENDLESS_WIN } else { Score::ENDLESS_LOSS });
            }
        }
        values.into_iter().map(|value| value.unwrap_or(Score::Draw)).collect()
    }

    /// A parity game. A move that is no check has priority 2 if the winner may count on making
    /// such for ever, and 3 if it spoils the win for the other to; every other move has 1.
    fn endless_wins(&self, finite: &[Option<Score>], open: &[usize], winner: Color) -> Vec<bool> {
        let rule = self.positions[0].rules().repetition;
        let applies = rule.count != Repetition::NEVER;
        let wins_anyway =
            applies && Color::ALL.iter().all(|&it| rule.verdicts[it].winner(it) == Some(winner));
        let is_winners = |number: usize| self.positions[number].turn() == winner;
        let priority = |(after, position): (usize, &Position)| {
            let is_check = applies && rule.punishes_perpetual_check && position.in_check();
            match (is_check, is_winners(after)) {
                (false, false) => 2,
                (false, true) if !wins_anyway => 3,
                _ => 1,
            }
        };
        let priorities: Vec<_> = self.positions.iter().enumerate().map(priority).collect();
        let is_won = |(number, value): (usize, &Option<Score>)| match value {
            Some(Score::Win(_)) => is_winners(number),
            Some(Score::Loss(_)) => !is_winners(number),
            _ => false,
        };
        let least: Vec<_> = finite.iter().enumerate().map(is_won).collect();
        let mut greatest = least.clone();
        open.iter().for_each(|&number| greatest[number] = true);

        fixed_point(&least, |by_3| {
            fixed_point(&greatest, |by_2| {
                fixed_point(&least, |by_1| {
                    let mut wins = least.clone();
                    for &number in open {
                        let mut moves = self.successors[number]
                            .iter()
                            .map(|&it| [by_1, by_2, by_3][priorities[it] - 1][it]);
                        wins[number] = if is_winners(number) {
                            moves.any(|it| it)
                        } else {
                            moves.all(|it| it)
                        };
                    }
                    wins
                })
            })
        })
    }
}

fn fixed_point(start: &[bool], step: impl Fn(&[bool]) -> Vec<bool>) -> Vec<bool> {
    let mut set = start.to_vec();
    loop {
        let next = step(&set);
        if next == set {
            return set;
        }
        set = next;
    }
}
