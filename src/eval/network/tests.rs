use fastrand::Rng;

use super::kernel::AnyKernel;
use super::*;
use crate::position::{Board, Game, Position, Setup, testing, with_board};
use crate::types::{ByColor, Color, Coord, Piece};
use crate::variant::Variant;

const GAMES: [Variant; 3] = [Variant::GoroGoro, Variant::GoroGoroPlus, Variant::Shogi];

fn built_in(variant: Variant) -> Network {
    Networks::default().get(variant).unwrap().clone()
}

/// Weights within `reach` of zero. Large ones make every sum overflow.
fn random_network(variant: Variant, reach: i16) -> Network {
    let (geometry, mut rng) = (variant.rules().geometry, Rng::with_seed(7));
    let mut row = || Row(std::array::from_fn(|_| rng.i16(-reach..=reach)));
    let rows = (0..Layout::of(geometry).len()).map(|_| row()).collect();
    let unit = |_| Unit { weights: [row(), row()], bias: row().0[0], worth: row().0[0] % 64 };
    Network::new(geometry, rows, std::array::from_fn(unit), 20)
}

fn evaluate(evaluator: &mut Evaluator, position: &Position) -> i32 {
    with_board!(position, |board| evaluator.evaluate(board))
}

fn fresh_value(network: &Network, position: &Position) -> i32 {
    evaluate(&mut Evaluator::new(network, &mut Accumulators::default()), position)
}

/// The value as docs/networks.md defines it, from the list of inputs that training uses.
fn value_by_definition(network: &Network, position: &Position) -> i32 {
    let sums = [position.turn(), !position.turn()].map(|color| {
        let mut inputs = Vec::new();
        with_board!(position, |board| active_inputs(board, color, &mut inputs));
        let weight =
            |lane: usize, input: &u16| i32::from(network.rows[usize::from(*input)].0[lane]);
        (0..WIDTH).map(|lane| inputs.iter().map(|it| weight(lane, it)).sum()).collect::<Vec<i32>>()
    });
    let hidden = network.units.iter().map(|unit| {
        let weights = unit.weights.iter().flat_map(|row| row.0);
        let activated = sums.iter().flatten().map(|&sum| sum.clamp(0, 511).pow(2) / 64);
        let dot: i32 = activated.zip(weights).map(|(it, weight)| it * i32::from(weight)).sum();
        (dot.div_euclid(4096) + i32::from(unit.bias)).max(0) * i32::from(unit.worth)
    });
    let hidden = hidden.sum::<i32>().div_euclid(1024);
    (i32::from(network.tempo) + sums[0][0] - sums[1][0] + hidden).clamp(-15_000, 15_000)
}

#[test]
fn the_incremental_value_equals_a_fresh_one() {
    for variant in GAMES {
        for network in [built_in(variant), random_network(variant, 60)] {
            let mut accumulators = Accumulators::default();
            let mut evaluator = Evaluator::new(&network, &mut accumulators);
            for position in testing::random_play(variant, 2).take(1500) {
                // As in a search, it steps aside and comes back.
                let aside = position.legal_moves().last().map(|&mv| position.after(mv));
                for position in aside.iter().chain([&position]) {
                    let expected = value_by_definition(&network, position);
                    assert_eq!(evaluate(&mut evaluator, position), expected, "{position:?}");
                }
            }
        }
    }
}

#[test]
fn accumulators_are_not_carried_over_to_another_network() {
    let (position, mut accumulators) = (*Game::new(GAMES[0]).position(), Accumulators::default());
    for network in [built_in(GAMES[0]), random_network(GAMES[0], 60)] {
        let value = evaluate(&mut Evaluator::new(&network, &mut accumulators), &position);
        assert_eq!(value, value_by_definition(&network, &position));
    }
}

#[test]
fn each_vector_path_gives_the_values_of_the_scalar_one() {
    for variant in GAMES {
        let random = [60, 3000, i16::MAX].map(|reach| random_network(variant, reach));
        for network in random.iter().chain([&built_in(variant)]) {
            let values = |path| {
                let mut accumulators = Accumulators::default();
                let mut evaluator = Evaluator::on_path(path, network, &mut accumulators);
                let positions = testing::random_play(variant, 3).take(1000);
                positions.map(|position| evaluate(&mut evaluator, &position)).collect::<Vec<_>>()
            };
            let expected = values(AnyKernel::SCALAR);
            for path in AnyKernel::vectorised() {
                assert!(values(path) == expected, "{path:?} differs in {variant}");
            }
        }
    }
}

fn transformed(position: &Position, mirrors: bool, swaps_colors: bool) -> Position {
    let (setup, geometry) = (position.setup(), position.rules().geometry);
    let owner = |color: Color| if swaps_colors { !color } else { color };
    let cells = geometry.squares().map(|square| {
        let Coord { file, rank } = geometry.coord(square);
        let file = if mirrors != swaps_colors { geometry.files - 1 - file } else { file };
        let rank = if swaps_colors { geometry.ranks - 1 - rank } else { rank };
        let piece = position.piece_at(geometry.square(Coord { file, rank })?)?;
        Some(Piece::new(owner(piece.color()), piece.kind()))
    });
    let hands = ByColor(Color::ALL.map(|color| setup.hands[owner(color)]));
    let setup = Setup { cells: cells.collect(), hands, turn: owner(setup.turn), ..setup };
    Position::new(&setup).unwrap()
}

#[test]
fn swapping_the_colours_keeps_the_value() {
    for variant in GAMES {
        let network = built_in(variant);
        for position in testing::random_play(variant, 4).take(500) {
            let swapped = transformed(&position, false, true);
            assert_eq!(fresh_value(&network, &swapped), fresh_value(&network, &position));
        }
    }
}

#[test]
fn mirroring_keeps_the_value_unless_both_kings_are_on_the_centre_file() {
    for variant in GAMES {
        let (network, geometry) = (built_in(variant), variant.rules().geometry);
        let is_off_centre = |position: &Position| {
            let kings = with_board!(position, |board| Color::ALL.map(|it| Board::king(board, it)));
            kings.iter().flatten().any(|&king| geometry.coord(king).file != geometry.files / 2)
        };
        for position in testing::random_play(variant, 5).filter(is_off_centre).take(500) {
            let mirrored = transformed(&position, true, false);
            assert_eq!(fresh_value(&network, &mirrored), fresh_value(&network, &position));
        }
    }
}

#[test]
fn the_untrained_network_counts_material_with_or_without_a_king() {
    let network = Network::material(Variant::Shogi.rules().geometry);
    let value = |sfen| fresh_value(&network, Game::from_sfen(GAMES[2], sfen).unwrap().position());
    assert_eq!(value("4k4/9/9/9/9/9/9/1+R7/4K4 b 2Pg 1"), 1220 + 200 - 540);
    assert_eq!(value("4k4/9/9/9/9/9/9/9/9 w 18P2Rb 1"), 760 - 1800 - 1800);
}

#[test]
fn a_network_survives_its_file_and_any_damage_is_noticed() {
    let network = random_network(Variant::GoroGoro, 60);
    let bytes = network.to_bytes();
    assert!(Network::from_bytes(&bytes).unwrap() == network);

    let mut rng = Rng::with_seed(1);
    for at in (0..20).chain((0..50).map(|_| rng.usize(..bytes.len()))) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        assert!(Network::from_bytes(&damaged).is_err(), "a flip at {at}");
        assert!(Network::from_bytes(&bytes[..at]).is_err(), "a cut at {at}");
    }
    assert!(matches!(
        Network::from_bytes(&[&bytes[..], b"\n"].concat()),
        Err(NetworkError::Damaged)
    ));
}

#[test]
fn the_built_in_networks_take_under_two_megabytes() {
    let sizes = [Variant::GoroGoro, Variant::Shogi].map(|game| built_in(game).to_bytes().len());
    assert!(sizes.iter().sum::<usize>() < 2_000_000);
}
