//! The solver against the ordinary move generator, on games with few pieces.

use std::collections::HashSet;

use super::*;
use crate::position::{AnyBoard, Board, Game, Position, Setup};
use crate::tablebase::immediate_score;
use crate::tablebase::layout::Material;
use crate::types::{Color, Coord, Piece, PieceKind, Score};
use crate::variant::slots::{CHICK, GIRAFFE};
use crate::variant::{Compiled, Dobutsu, TwelveJanggi, Variant};

pub fn solved(variant: Variant, counts: [u8; 3]) -> Table {
    solve(
        TableId { variant, material: Material(counts) },
        &Workers::new(crate::host::for_tests(), Some(2)),
    )
    .unwrap()
}

fn passes_under<R: Compiled>(table: &Table) -> bool {
    let workers = Workers::new(crate::host::for_tests(), Some(2));
    Values::<R>::unpack(table, &workers).unwrap().verify(&workers).is_ok()
}

#[test]
fn every_material_of_up_to_three_pieces_verifies() {
    let materials = (0..27).map(|number| [number / 9, number / 3 % 3, number % 3]);
    for counts in materials.filter(|&counts| Material(counts).total() <= 3) {
        assert!(passes_under::<Dobutsu>(&solved(Variant::Dobutsu, counts)), "{counts:?}");
        assert!(passes_under::<TwelveJanggi>(&solved(Variant::TwelveJanggi, counts)), "{counts:?}");
    }
}

#[test]
fn a_table_fails_under_the_other_rules() {
    assert!(!passes_under::<TwelveJanggi>(&solved(Variant::Dobutsu, [1, 0, 1])));
}

#[test]
fn every_kernel_and_any_number_of_threads_write_the_same_file() {
    for counts in [[2, 2, 0], [0, 1, 2]] {
        let id = TableId { variant: Variant::Dobutsu, material: Material(counts) };
        let portable =
            solve_with(machine::Baseline, id, &Workers::new(crate::host::for_tests(), Some(1)))
                .unwrap();
        let is_same =
            |table: Option<Table>| table.unwrap().bytes().unwrap() == portable.bytes().unwrap();
        assert!(is_same(solve(id, &Workers::new(crate::host::for_tests(), Some(5)))));
        #[cfg(target_arch = "x86_64")]
        assert!(machine::Avx2::detect().is_none_or(|avx2| is_same(solve_with(
            avx2,
            id,
            &Workers::new(crate::host::for_tests(), Some(2))
        ))));
    }
}

#[test]
fn cancelled_workers_give_no_table() {
    let workers = Workers::new(crate::host::for_tests(), Some(2));
    workers.cancel();
    assert!(
        solve(TableId { variant: Variant::Dobutsu, material: Material([2; 3]) }, &workers)
            .is_none()
    );
}

/// Any side to move, any half of the board, and lions anywhere.
fn random_setup(variant: Variant, rng: &mut fastrand::Rng, kinds: &[PieceKind]) -> Setup {
    let mut setup = Setup::empty(variant);
    setup.turn = rng.choice(Color::ALL).unwrap();
    for (cell, color) in Color::ALL.into_iter().enumerate() {
        setup.cells[cell] = Some(Piece::new(color, PieceKind::KING));
    }
    for (cell, &kind) in (2..).zip(kinds) {
        let piece = Piece::new(rng.choice(Color::ALL).unwrap(), kind);
        if rng.u8(..4) == 0 {
            setup.hands[piece.color()].add(kind, 1);
        } else {
            setup.cells[cell] = Some(piece.turned_if(kind == CHICK && rng.bool()));
        }
    }
    rng.shuffle(&mut setup.cells);
    setup
}

#[test]
fn a_probe_gives_the_value_of_the_best_move() {
    let mut rng = fastrand::Rng::with_seed(2);
    for variant in [Variant::Dobutsu, Variant::TwelveJanggi] {
        let table = solved(variant, [2, 0, 2]);
        for _ in 0..20_000 {
            let setup = random_setup(variant, &mut rng, &[GIRAFFE, GIRAFFE, CHICK, CHICK]);
            let position = Position::new(&setup).unwrap();
            let best = table.moves(&position).unwrap().into_iter().map(|(_, score)| score).max();
            assert_eq!(table.value(&position).ok(), position.decided_score().or(best), "{setup:?}");
        }
        assert!(table.value(Game::new(variant).position()).is_err());
    }
}

/// A key for a position, its mirror image, and both of them with the colours swapped.
fn folded_key(board: &Board<Dobutsu>) -> u64 {
    let geometry = board.rules().geometry;
    let recolor = |color| if color == board.turn() { Color::First } else { Color::Second };
    let key = |mirrored: bool| {
        let mut image = Board::empty(Dobutsu, Color::First);
        for (square, piece) in board.pieces_on(board.occupied()) {
            let Coord { file, rank } = geometry.coord(square);
            let file = if mirrored { 2 - file } else { file };
            let rank = if board.turn() == Color::First { rank } else { 3 - rank };
            let square = geometry.square(Coord { file, rank }).unwrap();
            image.put(Piece::new(recolor(piece.color()), piece.kind()), square);
        }
        for color in Color::ALL {
            for (kind, count) in board.hand(color).iter() {
                (0..count).for_each(|_| image.give(recolor(color), kind));
            }
        }
        image.key()
    };
    key(false).min(key(true))
}

#[test]
fn the_census_counts_what_a_plain_search_finds() {
    let game = Game::from_sfen(Variant::Dobutsu, "1l1/1c1/1C1/EL1 b - 1").unwrap();
    let &AnyBoard::Dobutsu(start) = game.position().board() else { unreachable!() };
    let (table, workers) =
        (solved(Variant::Dobutsu, [0, 1, 2]), Workers::new(crate::host::for_tests(), Some(2)));

    let (mut seen, mut waiting) = (HashSet::from([folded_key(&start)]), vec![start]);
    let mut open = WdlCounts::default();
    while let Some(board) = waiting.pop() {
        if immediate_score(&board).is_none() {
            open.add(table.value(&Position::from(board)).unwrap());
            let moves = board.legal_moves();
            let successors = moves.iter().map(|&mv| board.after(mv));
            waiting.extend(successors.filter(|successor| seen.insert(folded_key(successor))));
        }
    }
    let counted = census(&start, &Values::unpack(&table, &workers).unwrap(), &workers).unwrap();
    assert_eq!(counted, Census { reachable: seen.len() as u64, open });
    assert!(Score::Win(open.longest_win) < Score::Win(9) && open.drawn > 0);
}
