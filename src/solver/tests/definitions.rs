//! Seeded definitions of tiny games.

use std::fmt::Write;

use fastrand::Rng;

use crate::notation::Variants;
use crate::position::Game;
use crate::tablebase::{TableId, bans_quiet_drops};
use crate::types::{PieceKind, Region};
use crate::variant::{Direction, Movement, PieceMoves, Rules, Variant};

const MOST_POSITIONS: f64 = 25_000.0;

/// Every key of docs/variants.md that changes a rule, with `customPiece1` for those of the pieces.
pub const KEYS: [&str; 44] = [
    "maxFile",
    "maxRank",
    "startFen",
    "king",
    "customPiece1",
    "promotedPieceType",
    "promotionRank",
    "promotionRegionWhite",
    "promotionRegionBlack",
    "mandatoryPiecePromotion",
    "pieceDemotion",
    "piecePromotionOnCapture",
    "pieceDrops",
    "capturesToHand",
    "dropPromoted",
    "immobilityIllegal",
    "shogiPawnDropMateIllegal",
    "dropRegionWhite",
    "dropRegionBlack",
    "dropNoDoubled",
    "dropNoDoubledCount",
    "stalemateValue",
    "nFoldValue",
    "nFoldValueAbsolute",
    "nFoldRule",
    "nMoveRule",
    "perpetualCheckIllegal",
    "checkCounting",
    "extinctionValue",
    "extinctionPieceTypes",
    "flagPiece",
    "flagRegionWhite",
    "flagRegionBlack",
    "flagPieceSafe",
    "flagMove",
    "mobilityRegionWhiteKing",
    "mobilityRegionBlackCustomPiece1",
    "diagonalLines",
    "kingType",
    "promotionPawnTypes",
    "promotionPieceTypes",
    "mandatoryPawnPromotion",
    "movesAsPieceBehind",
    "extinctionPieceCount",
];

/// Whether a game has some feature.
type Has = fn(&Rules) -> bool;

/// What the irregular keys and modifiers must come to. A key alone may name a piece that is absent.
pub const IRREGULARITIES: [(&str, Has); 13] = [
    ("hop", |it| has_piece(it, |moves| hops(moves).any(|range| range > Movement::GRASSHOPPER))),
    ("grasshop", |it| {
        has_piece(it, |moves| hops(moves).any(|range| range == Movement::GRASSHOPPER))
    }),
    ("lame leap", |it| has_piece(it, |moves| moves.either().has_lame_leaps())),
    ("divergent piece", |it| has_piece(it, PieceMoves::is_divergent)),
    ("diagonal line", |it| it.diagonal_lines != Region::default()),
    ("lame king", |it| it.movement(PieceKind::KING).has_lame_leaps()),
    ("divergent king", |it| it.moves(PieceKind::KING).is_divergent()),
    ("confined king", |it| it.confines(PieceKind::KING)),
    ("confined drop", |it| {
        it.has_drops() && PieceKind::IN_HAND.iter().any(|&kind| it.confines(kind))
    }),
    ("pawn's drop without check", bans_quiet_drops),
    ("piece that must promote", |it| it.pieces.iter().any(|(_, piece)| piece.must_promote)),
    ("extinction", |it| it.extinction.is_some()),
    ("borrowed move", |it| it.borrows_moves),
];

fn has_piece(rules: &Rules, moves: impl Fn(PieceMoves) -> bool) -> bool {
    rules.pieces.iter().any(|(kind, piece)| kind != PieceKind::KING && moves(piece.moves))
}

fn hops(moves: PieceMoves) -> impl Iterator<Item = u8> {
    Direction::ALL.into_iter().map(move |direction| moves.either().hop_range(direction))
}

const MOVES: [&str; 20] = [
    "W", "F", "K", "R", "B", "fR", "FfW", "WfF", "fsW", "fF", "N", "fN", "D", "WD", "R2", "fRbF",
    "lWfF", "frFbW", "rRfW", "vRvD",
];

const IRREGULAR_MOVES: [&str; 20] = [
    "pR", "pQ", "mRcpR", "mBcpB", "WpR2", "gQ", "FgR", "mWcgQ", "fgRfW", "lpRF", "nN", "WnD",
    "nAfW", "nH", "fnNbW", "mWcF", "mfWcfF", "cK", "mRcN", "mDcnDF",
];

const IRREGULAR_KINGS: [&str; 8] =
    ["mWcF", "mFcW", "WnD", "WnN", "mKcfW", "mWcK", "mnDcDF", "mDcnDW"];

/// Each with its text. About half of them are irregular.
pub fn random(seed: u64) -> impl Iterator<Item = (Variant, String)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || definition(&mut rng)).filter_map(|text| {
        let variant = Variants::parse(&text).ok()?.get("tiny").ok()?;
        let (id, rules) = (TableId::of(Game::new(variant).position()).ok()?, variant.rules());
        // The plain solver also tries the kings outside their regions.
        let area = rules.geometry.area();
        let positions = (area * (area - 1)) as f64 * id.material.placements(rules, area - 2);
        (positions < MOST_POSITIONS).then_some((variant, text))
    })
}

fn definition(rng: &mut Rng) -> String {
    let sizes = [(1, 5), (1, 7), (2, 3), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (4, 2), (3, 4)];
    let ((files, ranks), is_irregular) = (rng.choice(sizes).unwrap(), rng.u8(..3) > 0);
    let (kings, moves) = (["K", "K", "K", "W", "WfF", "FfW", "fKlW", "fWfF", "WN"], MOVES);
    let kings = if is_irregular && rng.u8(..3) == 0 { &IRREGULAR_KINGS[..] } else { &kings };
    let moves = if is_irregular && rng.u8(..4) > 0 { IRREGULAR_MOVES } else { moves };
    let mut text =
        format!("[tiny]\nmaxFile = {files}\nmaxRank = {ranks}\nshogiPawn = p\ngold = g\n");
    let mut set = |key: &str, value: &str| writeln!(text, "{key} = {value}").unwrap();
    let mut pick = |values: &[&'static str]| *rng.choice(values).unwrap();

    let king = pick(kings);
    let is_royal = pick(&["king", "lion"]) == "king";
    if is_royal {
        set("king", &format!("k:{king}"));
        set("checkCounting", pick(&["false", "false", "false", "false", "false", "true"]));
    } else {
        set("customPiece4", &format!("k:{king}"));
        set("extinctionValue", "loss");
        set("extinctionPieceTypes", "k");
        set("flagMove", pick(&["false", "true"]));
    }
    for (number, letter) in [(1, 'a'), (2, 'b'), (3, 'c')] {
        set(&format!("customPiece{number}"), &format!("{letter}:{}", pick(&moves)));
    }
    set("promotedPieceType", pick(&["p:g", "p:g a:c", "p:c b:g", "a:g"]));
    let (often, seldom) = (["true", "true", "true", "false"], ["false", "false", "false", "true"]);
    for key in ["pieceDrops", "capturesToHand", "shogiPawnDropMateIllegal", "perpetualCheckIllegal"]
    {
        set(key, pick(&often));
    }
    for key in ["pieceDemotion", "piecePromotionOnCapture", "dropPromoted", "nFoldValueAbsolute"] {
        set(key, pick(&seldom));
    }
    for key in ["mandatoryPiecePromotion", "immobilityIllegal", "flagPieceSafe"] {
        set(key, pick(&["false", "true"]));
    }
    set("promotionPawnTypes", pick(&["p", "a", "b"]));
    set("promotionPieceTypes", "-");
    set("mandatoryPawnPromotion", pick(&seldom));
    set("dropNoDoubled", pick(&["p", "p", "a", "-"]));
    set("dropNoDoubledCount", pick(&["1", "1", "2"]));
    set("stalemateValue", pick(&["loss", "loss", "draw", "win"]));
    set("nFoldValue", pick(&["draw", "loss", "win"]));
    set("nFoldRule", pick(&["4", "4", "3", "2", "0"]));
    set("nMoveRule", pick(&["0", "1", "50"]));

    let mut regions = |rng: &mut Rng, key: &str, [white, black]: [String; 2]| {
        let is_uneven = rng.u8(..5) == 0;
        let mut square = || format!("{}{}", char::from(b'a' + rng.u8(..files)), rng.u8(1..=ranks));
        set(
            &format!("{key}White"),
            &if is_uneven { format!("{} {}", square(), square()) } else { white },
        );
        set(&format!("{key}Black"), &black);
    };
    let far_ranks = || [format!("*{ranks}"), "*1".into()];
    if rng.bool() {
        regions(rng, "flagRegion", far_ranks());
    }
    if rng.u8(..3) == 0 {
        let near = |ranks: std::ops::Range<u8>| ranks.map(|rank| format!("*{rank} ")).collect();
        regions(rng, "dropRegion", [near(1..ranks), near(2..ranks + 1)]);
    }
    if rng.u8(..4) == 0 {
        set("promotionRank", &rng.u8(2..=ranks).to_string());
    } else {
        regions(rng, "promotionRegion", far_ranks());
    }
    set("flagPiece", "k");
    set("startFen", &start(rng, files.into(), ranks.into(), is_irregular));
    if is_irregular {
        text += &irregular_keys(rng, files, ranks, is_royal);
    }
    text
}

fn irregular_keys(rng: &mut Rng, files: u8, ranks: u8, is_royal: bool) -> String {
    let mut text = "wazir = w\nrook = r\nsoldier = s\n".to_owned();
    let mut set = |key: &str, value: &str| writeln!(text, "{key} = {value}").unwrap();
    // Three quarters of the squares, for each player. They often leave the game its symmetries.
    let regions = |rng: &mut Rng| {
        let (is_mirrored, is_even, bits) =
            (rng.bool(), rng.bool(), [(); 2].map(|()| rng.u64(..) | rng.u64(..)));
        [false, true].map(|is_black| {
            let has = |&(file, rank): &(u8, u8)| {
                let (file, rank) =
                    if is_black { (files - 1 - file, ranks - 1 - rank) } else { (file, rank) };
                let file = if is_mirrored { file.min(files - 1 - file) } else { file };
                bits[usize::from(is_black && !is_even)] >> (8 * file + rank) & 1 != 0
            };
            let squares = (0..files).flat_map(|file| (0..ranks).map(move |rank| (file, rank)));
            let name = |(file, rank): (u8, u8)| format!("{}{} ", char::from(b'a' + file), rank + 1);
            squares.filter(has).map(name).collect::<String>()
        })
    };
    let king = if is_royal { "King" } else { "CustomPiece4" };
    for piece in [king, "CustomPiece1", "CustomPiece3", "ShogiPawn", "Gold"] {
        if rng.u8(..4) == 0 {
            let [white, black] = regions(rng);
            set(&format!("mobilityRegionWhite{piece}"), &white);
            set(&format!("mobilityRegionBlack{piece}"), &black);
        }
    }
    if rng.bool() {
        set("diagonalLines", &regions(rng)[0]);
    }
    if is_royal && rng.u8(..4) == 0 {
        set("kingType", "w");
    }
    if is_royal && rng.u8(..4) > 0 {
        let (kinds, most) = rng.choice([("*", 2), ("*", 1), ("p", 0), ("a", 1), ("g", 0)]).unwrap();
        set("extinctionValue", rng.choice(["loss", "loss", "win"]).unwrap());
        set("extinctionPieceTypes", kinds);
        set("extinctionPieceCount", &rng.u8(u8::from(kinds == "*")..=most).to_string());
    }
    if rng.u8(..4) == 0 {
        set("movesAsPieceBehind", "true");
    }
    text
}

fn start(rng: &mut Rng, files: usize, ranks: usize, is_irregular: bool) -> String {
    let (mut cells, mut hands) = (vec!['1'; files * ranks], String::new());
    (cells[rng.usize(..files)], cells[files * ranks - 1 - rng.usize(..files)]) = ('k', 'K');
    let letters = ["pPaAbBgG", "pP", "pPaA", "aAbB", "aAwWrRsS"];
    let letters = rng.choice(&letters[..4 + usize::from(is_irregular)]).unwrap();
    for _ in 0..rng.usize(1..=5) {
        let letter = rng.choice(letters.chars().collect::<Vec<_>>()).unwrap();
        match &mut cells[rng.usize(..files * ranks)] {
            cell @ '1' => *cell = letter,
            _ => hands.push(letter),
        }
    }
    let rows: Vec<String> = cells.chunks(files).map(|row| row.iter().collect()).collect();
    format!("{}[{hands}] {}", rows.join("/"), rng.choice(["w", "w", "b"]).unwrap())
}
