//! Seeded definitions of tiny games.

use std::fmt::Write;

use fastrand::Rng;

use crate::notation::Variants;
use crate::tablebase::TableId;
use crate::variant::Variant;

const MOST_POSITIONS: f64 = 25_000.0;

/// Every key of docs/variants.md that changes a rule, with `customPiece1` for those of the pieces.
pub const KEYS: [&str; 35] = [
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
];

const MOVES: [&str; 20] = [
    "W", "F", "K", "R", "B", "fR", "FfW", "WfF", "fsW", "fF", "N", "fN", "D", "WD", "R2", "fRbF",
    "lWfF", "frFbW", "rRfW", "vRvD",
];

/// Each with its text.
pub fn random(seed: u64) -> impl Iterator<Item = (Variant, String)> {
    let mut rng = Rng::with_seed(seed);
    std::iter::repeat_with(move || definition(&mut rng)).filter_map(|text| {
        let variant = Variants::parse(&text).ok()?.get("tiny").ok()?;
        let id = TableId::of_game(variant).ok()?;
        (id.material.positions(variant.rules()) < MOST_POSITIONS).then_some((variant, text))
    })
}

fn definition(rng: &mut Rng) -> String {
    let sizes = [(1, 5), (2, 3), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (4, 2), (3, 4)];
    let (files, ranks) = rng.choice(sizes).unwrap();
    let mut text =
        format!("[tiny]\nmaxFile = {files}\nmaxRank = {ranks}\nshogiPawn = p\ngold = g\n");
    let mut set = |key: &str, value: &str| writeln!(text, "{key} = {value}").unwrap();
    let mut pick = |values: &[&'static str]| *rng.choice(values).unwrap();

    let king = pick(&["K", "K", "K", "W", "WfF", "FfW", "fKlW", "fWfF", "WN"]);
    if pick(&["king", "lion"]) == "king" {
        set("king", &format!("k:{king}"));
        set("checkCounting", pick(&["false", "false", "false", "false", "false", "true"]));
    } else {
        set("customPiece4", &format!("k:{king}"));
        set("extinctionValue", "loss");
        set("extinctionPieceTypes", "k");
        set("flagMove", pick(&["false", "true"]));
    }
    for (number, letter) in [(1, 'a'), (2, 'b'), (3, 'c')] {
        set(&format!("customPiece{number}"), &format!("{letter}:{}", pick(&MOVES)));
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
    set("startFen", &start(rng, files.into(), ranks.into()));
    text
}

fn start(rng: &mut Rng, files: usize, ranks: usize) -> String {
    let (mut cells, mut hands) = (vec!['1'; files * ranks], String::new());
    (cells[rng.usize(..files)], cells[files * ranks - 1 - rng.usize(..files)]) = ('k', 'K');
    let letters = rng.choice(["pPaAbBgG", "pP", "pPaA", "aAbB"]).unwrap();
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
