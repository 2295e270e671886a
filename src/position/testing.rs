//! Positions for tests, the same on every run.

use super::{Game, Position, with_board};
use crate::notation::Variants;
use crate::variant::Variant;

/// The positions of random games of `variant`, without end. Each is checked for consistency.
pub fn random_play(variant: Variant, seed: u64) -> impl Iterator<Item = Position> {
    const MAX_PLIES: usize = 300;
    let mut rng = fastrand::Rng::with_seed(seed);
    let start = *Game::new(variant).position();
    std::iter::repeat_with(move || {
        let next = |position: &Position| {
            with_board!(position, |board| board.assert_consistent());
            Some(position.after(rng.choice(position.legal_moves())?))
        };
        std::iter::successors(Some(start), next).take(MAX_PLIES).collect::<Vec<_>>()
    })
    .flatten()
}

/// `count` positions of each game.
pub fn random_positions(count: usize) -> impl Iterator<Item = Position> {
    Variant::built_in().flat_map(move |variant| random_play(variant, 1).take(count))
}

/// `count` positions of each built-in irregular game, and of a hundred random ones.
pub fn random_irregular_positions(count: usize) -> impl Iterator<Item = Position> {
    let mut rng = fastrand::Rng::with_seed(1);
    let define = move || Variants::parse(&irregular_definition(&mut rng)).unwrap().get("game").ok();
    let games = Variant::built_in().chain(std::iter::repeat_with(define).flatten().take(100));
    let games = games.filter(|game| game.rules().is_irregular());
    games.flat_map(move |game| random_play(game, 1).take(count))
}

/// Its start may be illegal.
fn irregular_definition(rng: &mut fastrand::Rng) -> String {
    let mut pick = |options: &[&'static str]| options[rng.usize(..options.len())];
    let mut text = "[game]\nmaxFile = 5\nmaxRank = 6\nshogiPawn = p\nsoldier = s\nrook = r\n\
        wazir = w\npromotedPieceType = p:d a:d b:r\npromotionRank = 5\ndropNoDoubled = p\n\
        startFen = rbkca/spwp1/5/5/1PWPS/ACKBR[] w\nnMoveRule = 0\n"
        .to_owned();
    for (number, letter) in (1..).zip("abcd".chars()) {
        let mut term = || {
            let atom = pick(&[
                "W", "F", "R", "B", "N", "D", "R2", "pR", "pB", "pQ3", "gR", "gB", "nN", "nA",
                "nD", "nZ", "nH",
            ]);
            [pick(&["", "", "m", "c"]), pick(&["", "", "", "f", "v", "l"]), atom].concat()
        };
        text += &format!("customPiece{number} = {letter}:{}{}\n", term(), term());
    }
    let choices: [&[&str]; 9] = [
        &[
            "king = k",
            "king = k\nkingType = w",
            "king = k:mWcFnD",
            "commoner = k\nextinctionValue = loss\nextinctionPieceTypes = k",
            "king = k\nextinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 5",
            "king = k\nextinctionValue = win\nextinctionPieceTypes = p",
        ],
        &[
            "",
            "pieceDrops = true\ncapturesToHand = true",
            "pieceDrops = true\ncapturesToHand = true",
        ],
        &["", "", "movesAsPieceBehind = true"],
        &["", "immobilityIllegal = true"],
        &["", "shogiPawnDropMateIllegal = true"],
        &["", "", "mandatoryPiecePromotion = true", "promotionPawnTypes = ap"],
        &["", "diagonalLines = b1 d1 c2 b3 d3 b4 d4 c5 b6 d6"],
        &["", "", "mobilityRegionWhiteKing = *1 *2 c3", "mobilityRegionBlackKing = b* c* d*"],
        &["", "mobilityRegionWhiteCustomPiece3 = *2 *3 *4", "mobilityRegionBlackRook = a* b* c*"],
    ];
    text + &choices.map(pick).join("\n")
}
