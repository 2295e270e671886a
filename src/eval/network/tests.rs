use std::sync::Arc;

use fastrand::Rng;

use super::kernel::AnyKernel;
use super::*;
use crate::notation::Variants;
use crate::position::{AnyBoard, Board, Game, Position, Setup, testing, with_board};
use crate::types::{ByColor, Color, Coord, Piece};
use crate::variant::{Prepared, Ruleset, Variant};

const GAMES: [Variant; 3] = [Variant::GoroGoro, Variant::GoroGoroPlus, Variant::Shogi];

/// Games at the edges of what a definition can say.
const DEFINITIONS: &str = "
[lopsided:minishogi]
startFen = rbsgk/4p/5/Q4/KGSBR[Qq] w
customPiece1 = q:fRrbBlbF
promotionRegionWhite = *4 *5
dropRegionBlack = *3 *4 *5
[leaper:minishogi]
maxFile = 6
startFen = k1sg2/6/6/6/2GS1K[Pp] w
king = k:NW
[strip:dobutsu]
maxFile = 9
maxRank = 2
startFen = l7e/E7L[GGgg] w
flagRegionWhite = -
flagRegionBlack = -
[tiny:dobutsu]
maxFile = 1
maxRank = 2
startFen = l/L[-] w
flagRegionWhite = -
flagRegionBlack = -
[hoard:shogi]
startFen = 4k4/9/9/9/9/9/9/9/4K4[GGGGGGGGGGGGRRRRRRRRRRRRgggggggggggrrrrrrrrrrrr] w
[threechecks:checkshogi]
startFen = lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] w - - 12+3 0 1
[zoo]
maxFile = 8
maxRank = 8
startFen = abcdefgk/hijlmno1/8/8/8/8/1ONMLJIH/KGFEDCBA[-] w
king = k
customPiece1 = a:fW
customPiece2 = b:B
customPiece3 = c:D
customPiece4 = d:A
customPiece5 = e:F
customPiece6 = f:W
customPiece7 = g:R
customPiece8 = h:N
customPiece9 = i:C
customPiece10 = j:Z
customPiece11 = l:R2
customPiece12 = m:B2
customPiece13 = n:Q
customPiece14 = o:sW
customPiece15 = p:WF
promotedPieceType = a:p b:p c:p d:p e:p f:p g:p h:p i:p j:p l:p m:p n:p o:p
pieceDrops = true
capturesToHand = true
dropPromoted = true
[renamed:minishogi]
startFen = rbsgk/4p/5/P4/KGSBR[PP] b
[slower:minishogi]
customPiece1 = r:R2
[wider:minishogi]
promotionRegionWhite = *4 *5
[handicap:shogi]
startFen = lnsgkgsnl/9/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL[-] b
";

fn game(name: &str) -> Variant {
    Variants::parse(DEFINITIONS).unwrap().get(name).unwrap()
}

fn defined_games() -> impl Iterator<Item = Variant> {
    let own = ["lopsided", "leaper", "strip", "tiny", "hoard", "threechecks", "zoo"].map(game);
    Variant::built_in().filter(|it| matches!(it, Variant::Defined(_))).chain(own)
}

fn built_in(variant: Variant) -> Arc<Network> {
    super::built_in(variant).unwrap().clone()
}

/// Weights within `reach` of zero. Large ones make every sum overflow.
fn random_network(variant: Variant, reach: i16) -> Arc<Network> {
    wide_network(variant, reach, LANES)
}

fn wide_network(variant: Variant, reach: i16, width: usize) -> Arc<Network> {
    let mut rng = Rng::with_seed(7);
    let mut row = || Row(std::array::from_fn(|_| rng.i16(-reach..=reach)));
    let block = |_| Block {
        rows: (0..layout(variant).len()).map(|_| row()).collect(),
        weights: Box::new(std::array::from_fn(|_| [row(), row()])),
    };
    let blocks = (0..width / LANES).map(block).collect();
    let unit = |_| Unit { bias: row().0[0], output_weight: row().0[0] % 64 };
    Network::new(variant, FeatureSet::usual_for(variant), blocks, std::array::from_fn(unit), 20)
        .into()
}

fn read(bytes: &[u8]) -> Result<Network, NetworkError> {
    Network::from_bytes(bytes.to_vec().into())
}

fn layout(variant: Variant) -> Layout {
    Layout::of(variant, FeatureSet::usual_for(variant))
}

fn evaluate(evaluator: &mut Nnue, position: &Position) -> i32 {
    fn if_supported<R: Ruleset>(evaluator: &mut Nnue, board: &Board<R>) -> Option<i32> {
        R::is_supported().then(|| evaluator.value(board))
    }
    // A network is no part of the 3x4 searches.
    let value = match position.board() {
        AnyBoard::GoroGoro(board) => if_supported(evaluator, board),
        AnyBoard::GoroGoroPlus(board) => if_supported(evaluator, board),
        AnyBoard::Shogi(board) => if_supported(evaluator, board),
        AnyBoard::Narrow(stored) => {
            if_supported(evaluator, &stored.with_ruleset(Prepared::of(position.variant()).narrow()))
        }
        _ => None,
    };
    value.unwrap_or_else(|| position.with_universal_board(|board| evaluator.value(board)))
}

fn fresh_value(network: &Arc<Network>, position: &Position) -> i32 {
    evaluate(&mut Nnue::new(Arc::clone(network), position.variant()), position)
}

/// The value as docs/networks.md defines it, from the list of inputs that training uses.
fn value_by_definition(network: &Network, map: &FeatureMap, position: &Position) -> i32 {
    let mut lists = [Vec::new(), Vec::new()];
    position.with_universal_board(|board| map.active_inputs(board, lists.each_mut()));
    let sums = [position.turn(), !position.turn()].map(|color| {
        let inputs = &lists[color as usize];
        let sum = |block: &Block, lane: usize| -> i32 {
            inputs.iter().map(|&input| i32::from(block.rows[usize::from(input)].0[lane])).sum()
        };
        let lanes = |block| std::array::from_fn(|lane| sum(block, lane));
        network.blocks.iter().map(lanes).collect::<Vec<[i32; LANES]>>()
    });
    let hidden = network.units.iter().enumerate().map(|(index, unit)| {
        let pre_activations = network.blocks.iter().enumerate().map(|(at, block)| {
            let weights = block.weights[index].iter().flat_map(|row| row.0);
            let activated =
                sums.iter().flat_map(|it| it[at]).map(|it| it.clamp(0, 511).pow(2) / 64);
            let dot: i32 = activated.zip(weights).map(|(it, weight)| it * i32::from(weight)).sum();
            dot.div_euclid(4096)
        });
        (pre_activations.sum::<i32>() + i32::from(unit.bias)).max(0) * i32::from(unit.output_weight)
    });
    let hidden = hidden.sum::<i32>().div_euclid(1024);
    (i32::from(network.tempo) + sums[0][0][0] - sums[1][0][0] + hidden).clamp(-15_000, 15_000)
}

fn assert_incremental_values_are_as_defined(
    variant: Variant,
    network: &Arc<Network>,
    count: usize,
) {
    let map = FeatureMap::of(variant, network.features);
    let mut evaluator = Nnue::new(Arc::clone(network), variant);
    for position in testing::random_play(variant, 2).take(count) {
        // As in a search, it steps aside and comes back.
        let aside = position.legal_moves().last().map(|&mv| position.after(mv));
        for position in aside.iter().chain([&position]) {
            let expected = value_by_definition(network, &map, position);
            assert_eq!(evaluate(&mut evaluator, position), expected, "{position:?}");
        }
    }
}

#[test]
fn the_incremental_value_equals_a_fresh_one() {
    for variant in GAMES {
        for network in [built_in(variant), random_network(variant, 60)] {
            assert_incremental_values_are_as_defined(variant, &network, 1500);
        }
    }
}

#[test]
fn the_incremental_value_equals_a_fresh_one_in_games_that_are_not_compiled() {
    for variant in defined_games() {
        assert_incremental_values_are_as_defined(variant, &random_network(variant, 60), 300);
    }
}

#[test]
fn the_incremental_value_equals_a_fresh_one_at_every_width() {
    let games = ["gorogoroplus", "shogi", "threechecks", "hoard", "lopsided"].map(game);
    for (variant, width) in games.into_iter().zip([128, 256, 192, 128, 256]) {
        assert_incremental_values_are_as_defined(variant, &wide_network(variant, 60, width), 200);
    }
}

#[test]
fn each_vector_path_gives_the_values_of_the_scalar_one() {
    for variant in GAMES.into_iter().chain(["torishogi", "threechecks"].map(game)) {
        let shapes = [(60, 64), (3000, 128), (i16::MAX, 64)];
        let random = shapes.map(|(reach, width)| wide_network(variant, reach, width));
        for network in random.iter().chain(super::built_in(variant)) {
            let positions: Vec<_> = testing::random_play(variant, 3).take(1000).collect();
            let evaluator = |kernel| Nnue::new(Arc::clone(network), variant).using(kernel);
            let mut scalar = evaluator(AnyKernel::PORTABLE);
            let expected =
                positions.iter().map(|it| it.with_universal_board(|it| scalar.value(it)));
            let expected: Vec<_> = expected.collect();
            for kernel in AnyKernel::vectorised() {
                let mut evaluator = evaluator(kernel);
                let values = positions.iter().map(|position| evaluate(&mut evaluator, position));
                assert!(values.eq(expected.iter().copied()), "{kernel:?} differs in {variant}");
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
fn a_network_shares_its_weights_between_just_the_reflections_that_keep_the_rules() {
    // Whether mirroring keeps the value, and whether swapping the colours does.
    for (name, expected) in [
        ("judkins", [true, true]),
        ("micro", [true, true]),
        ("leaper", [true, false]),
        ("euroshogi", [true, true]),
        ("torishogi", [false, true]),
        ("lopsided", [false, false]),
    ] {
        let variant = game(name);
        let network = random_network(variant, 60);
        let keeps_value = |(mirrors, swaps_colors)| {
            // Later, a mirrored quail could give a check that no setup may have.
            testing::random_play(variant, 6).take(12).all(|position| {
                let image = transformed(&position, mirrors, swaps_colors);
                fresh_value(&network, &image) == fresh_value(&network, &position)
            })
        };
        assert_eq!([(true, false), (false, true)].map(keeps_value), expected, "{name}");
    }
}

#[test]
fn a_network_serves_just_the_rules_that_it_was_made_for() {
    let own = ["renamed", "slower", "wider", "handicap"].map(game);
    let games: Vec<_> =
        Variant::built_in().filter(|it| !matches!(it, Variant::Defined(_))).collect();
    let games: Vec<_> = games.into_iter().chain(defined_games()).chain(own).collect();
    let kin = [
        ["gorogoro", "gorogoroplus"],
        ["shogi", "handicap"],
        ["minishogi", "renamed"],
        ["checkshogi", "threechecks"],
    ];
    for &made_for in games.iter().filter(|it| !it.is_classic_3x4()) {
        let network = read(Network::material(made_for).bytes()).unwrap();
        for &played in &games {
            let names = [made_for.name(), played.name()];
            let are_kin = kin.iter().any(|pair| names.iter().all(|name| pair.contains(name)));
            assert_eq!(network.serves(played), made_for == played || are_kin, "{names:?}");
        }
    }
}

/// A change here would orphan the networks that users have made.
#[test]
fn fingerprints_and_shapes_stay_as_they_are() {
    let of = |name| (Fingerprint::of(game(name)).hash, layout(game(name)).len());
    let found = ["gorogoro", "shogi", "minishogi", "checkshogi", "lopsided"].map(of);
    assert_eq!(
        found,
        [
            (3_421_214_409, 2696),
            (3_776_839_507, 4688),
            (446_792_684, 2287),
            (1_012_982_988, 5410),
            (608_998_847, 3008)
        ]
    );
}

#[test]
fn the_untrained_network_counts_any_supply() {
    let variant = game("hoard");
    let value = |sfen| {
        fresh_value(
            &Network::material(variant).into(),
            Game::from_sfen(variant, sfen).unwrap().position(),
        )
    };
    let one = value("4k4/9/9/9/9/9/9/9/4K4 b R 1");
    assert!(one > 0);
    assert_eq!(value("4k4/9/9/9/9/9/9/9/4K4 b 17R7r 1"), 10 * one);
    assert_eq!(value("4k4/9/9/9/9/9/9/9/4K4 w 23G24R 1"), -15_000);
}

#[test]
fn the_untrained_network_counts_material_with_or_without_a_king() {
    let network = Arc::new(Network::material(Variant::Shogi));
    let value = |sfen| fresh_value(&network, Game::from_sfen(GAMES[2], sfen).unwrap().position());
    assert_eq!(value("4k4/9/9/9/9/9/9/1+R7/4K4 b 2Pg 1"), 1220 + 200 - 540);
    assert_eq!(value("4k4/9/9/9/9/9/9/9/9 w 18P2Rb 1"), 760 - 1800 - 1800);
}

#[test]
fn a_network_survives_its_file_and_any_damage_is_noticed() {
    let network = wide_network(Variant::GoroGoro, 200, 128);
    let bytes = network.bytes().to_vec();
    assert!(read(&bytes).unwrap() == *network);

    let mut rng = Rng::with_seed(1);
    for at in (0..40).chain((0..50).map(|_| rng.usize(..bytes.len()))) {
        let mut damaged = bytes.clone();
        damaged[at] ^= 1;
        assert!(read(&damaged).is_err(), "a flip at {at}");
        assert!(read(&bytes[..at]).is_err(), "a cut at {at}");
    }
    assert!(matches!(read(&[&bytes[..], b"\n"].concat()), Err(NetworkError::Damaged)));
}

/// Stored self-play games name their network by it.
#[test]
fn a_network_of_an_older_version_keeps_its_bytes_and_its_checksum() {
    let first = include_bytes!("../../../tests/data/release/2131ee6/gorogoro.nnue");
    let network = read(first).unwrap();
    assert_eq!(Some(&network.checksum().to_le_bytes()), first.last_chunk());
    assert!(network.bytes() == first);
    let checksums = ["shogi", "minishogi"].map(|name| Network::material(game(name)).checksum());
    assert_eq!(checksums, [2_219_778_456, 3_424_897_690]);
}

#[test]
fn a_file_says_which_inputs_it_has() {
    let (shogi, general) = (Variant::Shogi, FeatureSet::General);
    let blocks = vec![Block::zeroed(Layout::of(shogi, general).len())];
    let network = Network::new(shogi, general, blocks, [Unit::default(); HIDDEN], 0);
    let mut bytes = network.bytes().to_vec();
    let copy = read(&bytes).unwrap();
    assert!(copy.features() == general && copy.serves(shogi));
    assert_eq!(built_in(shogi).features(), FeatureSet::Shogi);

    bytes[25 + "shogi".len()] = 9;
    assert!(matches!(read(&bytes), Err(NetworkError::Features(9))));
}

/// That leaves room in a crate of 10 MB.
#[test]
fn every_game_without_a_table_has_a_network_and_all_take_under_six_megabytes() {
    let mut sizes = std::collections::HashMap::new();
    for variant in Variant::built_in().filter(|it| !it.is_classic_3x4()) {
        let network = super::built_in(variant).unwrap();
        assert!(network.serves(variant) && network.is_trained(), "{variant}");
        sizes.insert(network.checksum(), network.bytes().len());
    }
    assert!(sizes.values().sum::<usize>() < 6_000_000);
}
