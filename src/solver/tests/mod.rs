//! The solver against the ordinary move generator, on games with few pieces.

mod definitions;
mod plain;

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::*;
use crate::notation::{Letters, Variants, sfen};
use crate::position::{Game, Position, Setup};
use crate::tablebase::Material;
use crate::types::{ByColor, Color, Piece, Score};
use crate::variant::slots::{CHICK, ELEPHANT, GIRAFFE};
use crate::variant::{Symmetry, Variant};
use plain::Graph;

pub fn workers() -> Workers {
    Workers::new(crate::host::for_tests(), Some(2))
}

fn animals(variant: Variant, counts: [u8; 3]) -> TableId {
    TableId { variant, material: Material::new([GIRAFFE, ELEPHANT, CHICK].into_iter().zip(counts)) }
}

pub fn solved(variant: Variant, counts: [u8; 3]) -> Table {
    solve(animals(variant, counts), &workers()).unwrap()
}

fn described(position: &Position) -> String {
    let text = position.variant().definition().unwrap_or_default();
    format!("{} in\n{text}", sfen::write(&position.setup(), Letters::default()))
}

#[test]
fn every_material_of_up_to_three_pieces_verifies() {
    let materials = (0..27).map(|number| [number / 9, number / 3 % 3, number % 3]);
    for counts in materials.filter(|counts| counts.iter().sum::<u8>() <= 3) {
        for variant in [Variant::Dobutsu, Variant::TwelveJanggi] {
            verify(&solved(variant, counts), &workers()).unwrap();
        }
    }
}

#[test]
fn the_most_squares_and_more_arrangements_than_a_byte_numbers_verify() {
    let variants = Variants::parse(
        "[wide:minishogi]\nmaxFile = 9\nmaxRank = 9\nnFoldValue = draw\npromotionRank = 8
         startFen = k8/9/9/9/9/9/9/9/7RK[-] w
         [crowded:minishogi]\nmaxFile = 2\nmaxRank = 3\npromotionRank = 3\nlance = l
         promotedPieceType = l:g\nstartFen = k1/2/1K[SPRbl] w",
    );
    for (name, least) in [("wide", 1), ("crowded", 257)] {
        let id = TableId::of_game(variants.as_ref().unwrap().get(name).unwrap()).unwrap();
        let table = solve(id, &workers()).unwrap();
        let layout = table.layout(Color::First);
        assert!(layout.arrangements(layout.most_slots()).len() >= least, "{name}");
        assert!(verify(&table, &workers()).unwrap().longest_win > 5, "{name}");
    }
}

#[test]
fn every_kernel_and_any_number_of_threads_write_the_same_file() {
    for counts in [[2, 2, 0], [0, 1, 2]] {
        let files = (1..).zip(Instructions::supported()).map(|(threads, instructions)| {
            let workers = Workers::new(crate::host::for_tests(), Some(threads));
            let id = animals(Variant::Dobutsu, counts);
            solve_with(instructions, Method::Fast, id, &workers)
                .unwrap()
                .bytes()
                .unwrap()
                .into_owned()
        });
        let usual = solve(
            animals(Variant::Dobutsu, counts),
            &Workers::new(crate::host::for_tests(), Some(5)),
        );
        let usual = usual.unwrap().bytes().unwrap().into_owned();
        assert!(files.into_iter().all(|file| file == usual));
    }
}

#[test]
fn the_lean_method_writes_the_same_file() {
    let random = definitions::random(3).map(|(variant, _)| TableId::of_game(variant).unwrap());
    let suited = random.filter(|id| lean::suits(&id.rules())).take(random_games() / 3);
    // These have both dense plies and sparse ones.
    let larger = [animals(Variant::Dobutsu, [1, 1, 2]), animals(Variant::TwelveJanggi, [2, 1, 1])];
    let mut workers = workers();
    workers.stash = Some(|bytes| Box::new(bytes.to_vec()));
    for id in suited.chain(larger) {
        let [fast, lean] = [Method::Fast, Method::Lean]
            .map(|method| solve_with(Instructions::best(), method, id, &workers).unwrap());
        let text = id.variant.definition().unwrap_or_default();
        assert!(fast.bytes().unwrap() == lean.bytes().unwrap(), "{id} in\n{text}");
    }
}

#[test]
fn the_lean_method_serves_where_only_it_fits() {
    for variant in [Variant::Dobutsu, Variant::TwelveJanggi] {
        let cost = Cost::of(TableId::of_game(variant).unwrap());
        let methods = [None, Some(512 << 20), Some(135 << 20)].map(|free| cost.method(free));
        assert_eq!(methods, [Method::Fast, Method::Fast, Method::Lean]);
        assert!(cost.check(Some(135 << 20)).is_ok() && cost.check(Some(100 << 20)).is_err());
    }
}

#[test]
fn cancelled_workers_give_no_table() {
    let workers = workers();
    workers.cancel();
    let refusal = solve(animals(Variant::Dobutsu, [2; 3]), &workers);
    assert!(matches!(refusal, Err(TableError::Unfinished)));
}

/// Holds a game's table against the plain solver in every position, and gives the values it met.
fn agrees_everywhere(variant: Variant) -> BTreeSet<Score> {
    let table = solve(TableId::of_game(variant).unwrap(), &workers()).unwrap();
    table.keep_decoded_blocks(|words| {
        Some(Box::new((0..words).map(|_| 0.into()).collect::<Vec<_>>()))
    });
    let graph = Graph::from(plain::all_positions(variant));
    let values = graph.values();
    for (number, position) in graph.positions.iter().enumerate() {
        assert_eq!(table.value(position).unwrap(), values[number], "{}", described(position));
    }
    for (position, successors) in graph.positions.iter().zip(&graph.successors).step_by(7) {
        if !successors.is_empty() {
            let moves = table.moves(position).unwrap().into_iter().map(|(_, score)| score);
            let expected = successors.iter().map(|&next| values[next].before_move());
            assert!(moves.eq(expected), "{}", described(position));
        }
    }

    // The lowest rank collects every win that has no distance.
    let mut strategy = graph.clone();
    for (successors, _) in
        strategy.successors.iter_mut().zip(&values).filter(|it| *it.1 == Score::ENDLESS_WIN)
    {
        successors.retain(|&next| values[next] == Score::ENDLESS_LOSS);
        let rank = |&next: &usize| table.rank(&graph.positions[next]).unwrap();
        let lowest = successors.iter().map(rank).min();
        *successors = successors
            .iter()
            .copied()
            .rfind(|next| Some(rank(next)) == lowest)
            .into_iter()
            .collect();
    }
    assert!(strategy.values() == values, "{}", described(&graph.positions[0]));
    if let Err(error) = verify(&table, &workers()) {
        panic!("{error} in\n{}", variant.definition().unwrap_or_default());
    }
    values.into_iter().collect()
}

/// The first of a position and its images under the game's symmetries.
fn folded(position: &Position, symmetry: Symmetry) -> u64 {
    let (mut setup, geometry) = (position.setup(), position.rules().geometry);
    if !position.rules().has_drops() {
        setup.hands = ByColor::default();
    }
    if symmetry.has_like_players && setup.turn == Color::Second {
        setup.cells = setup.cells.iter().rev().map(|cell| cell.map(Piece::opposite)).collect();
        setup.hands.0.reverse();
        setup.turn = Color::First;
    }
    let cells = geometry.squares().map(|square| setup.cells[geometry.mirrored(square).index()]);
    let image = Setup { cells: cells.collect(), ..setup.clone() };
    let key = |setup: &Setup| {
        let text = sfen::write(setup, Letters::default());
        std::hash::BuildHasher::hash_one(&rustc_hash::FxBuildHasher, text)
    };
    key(&setup).min(key(if symmetry.mirrors { &image } else { &setup }))
}

fn counts_what_a_plain_search_finds(start: &Position) {
    const NONE: Symmetry =
        Symmetry { mirrors: false, has_like_zones: false, has_like_players: false };
    let id = TableId::of(start).unwrap();
    let (table, symmetry) = (solve(id, &workers()).unwrap(), Symmetry::of(&id.rules()));
    table.keep_decoded_blocks(|words| {
        Some(Box::new((0..words).map(|_| 0.into()).collect::<Vec<_>>()))
    });
    let (mut seen, mut waiting) = (HashSet::from([folded(start, NONE)]), vec![*start]);
    let (mut classes, mut expected, mut open) =
        (HashSet::new(), Census::default(), BTreeMap::new());
    while let Some(position) = waiting.pop() {
        let is_new = u64::from(classes.insert(folded(&position, symmetry)));
        expected.reachable += is_new;
        expected.drawn_stalemates +=
            is_new * u64::from(position.decided_score() == Some(Score::Draw));
        if position.decided_score().is_none() && !position.can_capture_king() {
            let value = table.value(&position).unwrap();
            *expected.values.entry(value).or_default() += is_new;
            open.insert(folded(&position, NONE), value);
            let successors = plain::successors(&position);
            waiting.extend(successors.filter(|next| seen.insert(folded(next, NONE))));
        }
    }
    assert_eq!(census(start, &workers()).unwrap(), expected, "{}", described(start));

    let selection =
        Selection { count: usize::MAX, is_per_value: false, is_wanted: &|_| true, seed: 1 };
    let all = sample(start, &selection, &workers()).unwrap();
    let key =
        |(setup, value): &(Setup, Score)| (folded(&Position::new(setup).unwrap(), NONE), *value);
    assert_eq!(all.len(), open.len(), "{}", described(start));
    assert!(all.iter().map(key).collect::<BTreeMap<_, _>>() == open, "{}", described(start));
    let few = sample(start, &Selection { count: 5, ..selection }, &workers()).unwrap();
    assert_eq!(few, all[..all.len().min(5)]);
}

fn random_games() -> usize {
    std::env::var("RAION_RANDOM_GAMES").map_or(150, |games| games.parse().unwrap())
}

#[test]
fn random_tiny_games_agree_with_a_plain_solver_in_every_position() {
    let (mut values, mut keys) = (BTreeSet::new(), BTreeSet::new());
    for (variant, text) in definitions::random(1).take(random_games()) {
        values.extend(agrees_everywhere(variant));
        counts_what_a_plain_search_finds(Game::new(variant).position());
        keys.extend(text.lines().filter_map(|line| Some(line.split_once(" = ")?.0.to_owned())));
    }
    let rare = [Score::ENDLESS_WIN, Score::Win(2), Score::Loss(3), Score::Draw, Score::Win(21)];
    assert!(rare.iter().all(|value| values.contains(value)), "{values:?}");
    assert!(definitions::KEYS.iter().all(|&key| keys.contains(key)), "{keys:?}");
}

#[test]
fn even_the_rarest_irregularity_agrees_with_a_plain_solver() {
    let each = random_games().div_ceil(40);
    let mut wanted = definitions::IRREGULARITIES.map(|(name, has)| (name, has, each));
    for (variant, _) in definitions::random(2).take(1000 * each) {
        let met = wanted.iter_mut().filter(|(_, has, left)| *left > 0 && has(variant.rules()));
        let mut is_wanted = false;
        for (.., left) in met {
            (*left, is_wanted) = (*left - 1, true);
        }
        if is_wanted {
            agrees_everywhere(variant);
            counts_what_a_plain_search_finds(Game::new(variant).position());
        }
        if wanted.iter().all(|&(.., left)| left == 0) {
            return;
        }
    }
    panic!("too few games: {:?}", wanted.map(|(name, _, left)| (name, left)));
}

#[test]
fn endings_in_a_palace_and_among_cannons_and_lenders_verify() {
    let variants = Variants::parse(
        "[palace:kkomajanggi]\nextinctionPieceCount = 1\nstartFen = 1n3/2k2/5/5/5/2K2/R4 w
         [cannons:cannonshogi]\nmaxFile = 3\nmaxRank = 4\npromotionRank = 4
         startFen = 1k1/3/3/1K1[Uc] w
         [lenders:minishogi]\nmaxFile = 3\nmaxRank = 4\npromotionRank = 4\nmovesAsPieceBehind = true
         startFen = 1k1/3/3/1K1[RPp] w",
    );
    for name in ["palace", "cannons", "lenders"] {
        let id = TableId::of_game(variants.as_ref().unwrap().get(name).unwrap()).unwrap();
        let counts = verify(&solve(id, &workers()).unwrap(), &workers()).unwrap();
        assert!(counts.longest_win > 5, "{name}: {counts:?}");
    }
}

#[test]
fn the_irregular_games_that_are_built_in_are_refused_for_their_size() {
    let games: Vec<_> = Variant::built_in().filter(|it| it.rules().is_irregular()).collect();
    assert!(!games.is_empty());
    for variant in games {
        let id = TableId::of(Game::new(variant).position());
        assert!(!id.as_ref().is_ok_and(|id| id.is_within_reach()), "{variant}");
        let refusal = id.and_then(|id| solve(id, &workers())).err();
        assert!(matches!(refusal, Some(TableError::Unsolved(_))), "{variant}");
    }
}

#[test]
fn the_census_counts_what_a_plain_search_finds() {
    let game = Game::from_sfen(Variant::Dobutsu, "1l1/1c1/1C1/1L1 b - 1").unwrap();
    counts_what_a_plain_search_finds(game.position());
}

#[test]
fn perpetual_check_decides_the_published_share_of_a_game() {
    let variants = Variants::parse(include_str!("../../../tests/data/small-games.ini")).unwrap();
    let start = Game::new(variants.get("nine_lance").unwrap());
    let (mut endless, mut drawn) = (0, 0);
    let reachable = survey::survey(
        start.position(),
        survey::Images::Distinct,
        &workers(),
        &mut |score, found| match score {
            Score::Estimate(_) => endless += found.count(),
            Score::Draw => drawn += found.count(),
            _ => {}
        },
    );
    assert_eq!((reachable.unwrap().reachable, endless, drawn), (478_584, 2_336, 1_900));
}
