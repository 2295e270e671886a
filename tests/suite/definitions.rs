//! Games that users define: what a file means, and how a broken one is refused.

use std::time::{Duration, Instant};

use fastrand::Rng;
use raion::{Color, Decision, Ending, Engine, Game, Limits, Score, Tablebase, Variant, Variants};

use crate::games::{self, result};

const LONG: &str = "[long:dobutsu]
maxRank = 5
startFen = gle/1c1/3/1C1/ELG[-] w
promotionRegionWhite = *5
flagRegionWhite = *5
";

/// Leaps along lines, a limited slide, and left and right apart.
const ODD: &str = "[odd]
maxFile = 5
maxRank = 6
king = k:WfF
customPiece1 = a:DfW
customPiece2 = b:B2lR
shogiPawn = p
gold = g
rook = r
promotedPieceType = p:g a:r
promotionRegionWhite = *5 *6
promotionRegionBlack = *1 *2
pieceDrops = true
capturesToHand = true
dropPromoted = true
pieceDemotion = true
startFen = abk1r/1pp2/5/5/2PP1/R1KBA[] w - - 0 1
";

fn define(text: &str) -> Variant {
    Variants::parse(text).unwrap().sections().last().unwrap().unwrap()
}

fn refusal(text: &str) -> String {
    let variants =
        Variants::parse(text).and_then(|it| it.sections().collect::<Result<Vec<_>, _>>());
    variants.unwrap_err().to_string()
}

fn played(variant: Variant, sfen: &str, moves: &str) -> Game {
    games::after(Game::from_sfen(variant, sfen).unwrap(), moves)
}

fn engine_without_table() -> Engine {
    let mut engine = Engine::new();
    engine.set_option("Tablebase", "off").unwrap();
    engine
}

fn best_score(game: &Game, depth: u32) -> Score {
    let mut limits = Limits::default();
    limits.depth = Some(depth);
    engine_without_table().search(game, &limits).lines[0].score
}

#[test]
fn a_broken_definition_is_refused_by_its_name_line_and_key() {
    let mini = |lines: &str| format!("[mine:minishogi]\n{lines}");
    let rows = [
        (
            mini("startFen = rbsg1/4p/5/P4/1GSBR[-] w"),
            "[mine], line 2, startFen: the start has no king",
        ),
        (mini("startFen = rbsg1/4p/5/P4/KGSBR[-] w"), "line 2, startFen: each player needs a king"),
        (mini("\ncustomPiece1 = s:"), "[mine], line 3, customPiece1: the piece S has no moves"),
        (mini("immobile = s"), "line 2, immobile: the piece S has no moves"),
        ("[a:b]\n[b:c]\n[c:a]".into(), "[a], line 1: it is its own parent, by way of a, b, c, a"),
        ("[a:a]".into(), "[a], line 1: it is its own parent"),
        (mini("maxFile = 30\nmaxRank = 30"), "line 2, maxFile: Raion has no boards past 9x9"),
        (mini("maxRank = 6"), "line 1, startFen: it is 5x5, but maxFile and maxRank say 5x6"),
        (mini("startFen = rbsgk/P3p/5/P4/KGSBR[-] w"), "two unpromoted pawns on file a"),
        (mini("startFen = Pbsgk/4p/5/5/KGSBR[-] w"), "the pawn on a5 could never move"),
        (mini("startFen = rbsgk/5/5/P4/KGSBR[-] w"), "the second player is in check"),
        (mini("startFen = rbsgk/4x/5/P4/KGSBR[-] w"), "no piece has the letter x"),
        (mini("mustCapture = true"), "line 2, mustCapture: Raion has no forced captures"),
        (mini("janggiCannon = r"), "line 2, janggiCannon: Raion has no cannons that spare"),
        (mini("king = k:WgR"), "line 2, king: Raion has no kings that slide or hop"),
        (mini("mobilityRegionWhiteKong = a1"), "mobilityRegionWhiteKong: there is no such key"),
        (mini("maxRank = 1"), "line 2, maxRank: expected 2 to 9, found \"1\""),
        (
            mini("promotionPawnTypes = p\npromotionPieceTypes = rb"),
            "line 2, promotionPawnTypes: Raion has no promotion to a piece of the player's choice",
        ),
        (
            mini("extinctionValue = loss\nextinctionPieceTypes = rb"),
            "line 3, extinctionPieceTypes: Raion has no extinction of several types",
        ),
        ("[mine:janggi]".into(), "[mine], line 1, maxRank: Raion has no boards past 9x9"),
        ("[mine:janggi]\nmaxRank = 9".into(), "[mine], line 1, pass: Raion has no such rule"),
        (mini("pawn = p"), "line 2, pawn: Raion has no"),
        (mini("castling = true"), "line 2, castling: Raion has no castling"),
        (mini("dropNoDoubeld = p"), "line 2, dropNoDoubeld: there is no such key"),
        (mini("pieceDrops = yes"), "line 2, pieceDrops: expected true or false, found \"yes\""),
        (mini("pieceDrops"), "[mine], line 2: expected [name], [name:parent] or key = value"),
        ("[mine:chess]".into(), "its parent \"chess\" is neither built in nor in the file"),
        ("[minishogi:minishogi]\nnFoldValue = draw".into(), "a built-in game has that name"),
        ("[my game:shogi]".into(), "a game's name is"),
        ("#".repeat(Variants::MAX_BYTES + 1), "the file is larger than 1 MiB"),
    ];
    for (text, cause) in rows {
        assert!(refusal(&text).contains(cause), "{cause:?} in {:?}", refusal(&text));
    }
}

#[test]
fn the_other_sections_load_and_a_built_in_game_may_be_defined_again() {
    let plus = "[gorogoroplus:gorogoro]\nstartFen = sgkgs/5/1ppp1/1PPP1/5/SGKGS[LNln] w 0 1\n\
                lance = l\nshogiKnight = n\npromotedPieceType = l:g n:g\n";
    let variants =
        Variants::parse(&format!("[anti:chess]\nmustCapture = true\n{plus}{LONG}")).unwrap();
    assert_eq!(variants.get("gorogoroplus"), Ok(Variant::GoroGoroPlus));
    assert_eq!(variants.get("LONG").unwrap().size(), (3, 5));
    assert!(variants.get("anti").unwrap_err().to_string().starts_with("[anti], line 1"));
    assert_eq!(variants.names().len(), Variant::built_in().count() + 1);
}

#[test]
fn a_file_as_people_save_it_defines_the_same_game() {
    let indented = LONG.replace('\n', "  # a remark\r\n\t").replace(" = ", "=");
    for text in
        [format!("\u{feff}{indented}"), LONG.replace('\n', "\r"), format!("; mine\n\n{LONG}")]
    {
        assert_eq!(define(&text), define(LONG));
    }
}

#[test]
fn only_a_game_with_dobutsus_rules_gets_its_table() {
    let small = "[small:dobutsu]\nstartFen = 1l1/1c1/1C1/ELG[-] w\n";
    let game = Game::new(define(small));
    assert_eq!(
        (game.variant().to_string(), game.sfen()),
        ("small".into(), "1l1/1c1/1C1/ELG b - 1".into())
    );
    let tablebase = Tablebase::open(crate::tablebase::VERSION_1).unwrap();
    assert_eq!(tablebase.value(&game).unwrap(), Score::Win(11));
    let file = tempfile::NamedTempFile::new().unwrap();
    let probe = |other: &str| {
        std::fs::write(&file, format!("{small}{other}")).unwrap();
        let mut raion = crate::common::raion();
        raion.args(["probe", "startpos", "--tablebase", crate::tablebase::VERSION_1]);
        let output = raion.arg("--variant-file").arg(file.path()).output().unwrap();
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    for other in
        ["dropNoDoubled = c", "flagPieceSafe = false", "customPiece1 = e:FfW", "nFoldValue = loss"]
    {
        assert!(probe(other).contains("not of small"), "{other}: {}", probe(other));
    }
}

#[test]
fn each_kind_of_try_ends_the_game_in_its_own_way() {
    // The lion arrives under attack, and is left there.
    let after = |keys: &str, moves| {
        result(&played(define(&format!("{LONG}{keys}")), "1g1/L2/2l/3/3 b - 1", moves))
    };
    let won = Some((Some(Color::First), Ending::Try));
    assert_eq!(after("flagPieceSafe = false", "3b3a"), won);
    assert_eq!(after("flagMove = true", "3b3a 1c1d"), won);
    assert_eq!(after("", "3b3a 1c1d"), None);
    assert_eq!(after("", "3b3a 2a1a"), won);
}

#[test]
fn stalemate_checks_and_quiet_moves_end_the_game_as_the_file_says() {
    let mini = |keys: &str| define(&format!("[mine:minishogi]\n{keys}"));
    for (value, winner) in
        [("draw", None), ("win", Some(Color::Second)), ("loss", Some(Color::First))]
    {
        let game =
            played(mini(&format!("stalemateValue = {value}")), "4k/5/2G1K/5/5 b - 1", "3c3b");
        assert_eq!(result(&game), Some((winner, Ending::NoMove)));
    }
    let twice = mini("checkCounting = true\nstartFen = rbsgk/4p/5/P4/KGSBR[-] w - - 2+2 0 1");
    let sfen = "4k/5/5/5/KR3 b - 1";
    assert_eq!(
        result(&played(twice, sfen, "4e4a 1a1b 4a4b")),
        Some((Some(Color::First), Ending::Check))
    );
    assert_eq!(best_score(&played(twice, sfen, ""), 4), Score::Win(3));
    let quiet = played(mini("nMoveRule = 2"), sfen, "4e3e 1a1b 3e4e 1b1c");
    assert_eq!(result(&quiet), Some((None, Ending::NoProgress)));
}

#[test]
fn a_leap_neither_is_blocked_nor_passes_the_piece_that_pins_it() {
    let moves = |sfen| {
        let game = played(define(ODD), sfen, "");
        game.legal_moves().into_iter().map(|mv| game.format_move(mv)).collect::<Vec<_>>()
    };
    assert!(moves("k4/5/5/2a2/5/2K2 b P 1").iter().all(|mv| mv.starts_with("3f")));
    let pinned = moves("k4/5/5/2r2/2A2/2K2 b - 1");
    assert_eq!(pinned.iter().filter(|mv| mv.starts_with("3e")).collect::<Vec<_>>(), ["3e3d"]);
}

#[test]
fn a_game_with_more_moves_than_shogi_is_searched() {
    let kinds = "abcdefghijlmn";
    let pieces = kinds
        .chars()
        .zip(1..)
        .map(|(letter, number)| format!("customPiece{number} = {letter}:W\n"));
    let variant = define(&format!(
        "[crowd]\nmaxFile = 9\nmaxRank = 9\nking = k\npieceDrops = true\ncapturesToHand = true\n{}\
         startFen = 4k4/9/9/9/9/9/9/9/4K4[{}{kinds}] w",
        pieces.collect::<String>(),
        kinds.to_uppercase()
    ));
    assert_eq!(Game::new(variant).legal_moves().len(), 13 * 79 + 5);
    assert!(matches!(best_score(&Game::new(variant), 3), Score::Estimate(_)));
}

fn mutated(text: &str, rng: &mut Rng) -> String {
    const WORDS: &str = "* ** - : + / [ ] = 0 1 2 9 10 255 256 65535 a i k K p +p W F R B N D Q NN R3 f b l r s v h \
        m c p g n true false win loss draw none 1+1 é \0 [x:odd] [y:long] [z] king commoner customPiece1 startFen maxFile \
        maxRank promotedPieceType promotionRank pieceDemotion dropPromoted checkCounting flagPiece flagRegion \
        flagMove extinctionValue extinctionPieceTypes dropNoDoubled dropNoDoubledCount nFoldRule stalemateValue \
        movesAsPieceBehind kingType diagonalLines mobilityRegionWhiteKing mobilityRegionBlackRook cannon horse \
        extinctionPieceCount promotionPawnTypes capturesToHand immobilityIllegal pieceNames japanesePieceNames animals lishogiLetters";
    let words: Vec<_> = WORDS.split(' ').chain([" ", "\n"]).collect();
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..rng.usize(1..4) {
        let (at, word) = (rng.usize(..chars.len()), words[rng.usize(..words.len())]);
        let end = chars.len().min(at + rng.usize(..3));
        match rng.u8(..3) {
            0 => chars.extend(format!("\n{word} = {}", words[rng.usize(..words.len())]).chars()),
            1 => chars.extend(
                format!(
                    "\ncustomPiece2 = b:{}",
                    String::from_iter((0..4).map(|_| words[rng.usize(22..44)]))
                )
                .chars(),
            ),
            _ => drop(chars.splice(at..end, word.chars())),
        }
    }
    chars.into_iter().collect()
}

/// `RAION_FUZZ_SECONDS` makes it go on for so long.
#[test]
fn no_text_makes_the_reader_or_a_game_that_it_accepts_panic() {
    let seconds = std::env::var("RAION_FUZZ_SECONDS").map_or(0, |it| it.parse().unwrap());
    let (mut rng, started, mut engine) =
        (Rng::with_seed(seconds), Instant::now(), engine_without_table());
    engine.set_option("Tablebase", "off").unwrap();
    let (mut texts, mut games) = (0, 0);
    while texts < 900 || started.elapsed() < Duration::from_secs(seconds) {
        let text = mutated([LONG, ODD][texts % 2], &mut rng);
        texts += 1;
        let variants = Variants::parse(&text).unwrap_or_default();
        for variant in variants.sections().flatten() {
            let (mut game, mut limits) = (Game::new(variant), Limits::default());
            limits.nodes = Some(100);
            while game.outcome().is_none() && game.moves().len() < 40 {
                let choice = match rng.u8(..8) {
                    0 => engine.search(&game, &limits).decision,
                    _ => Decision::Play(rng.choice(game.legal_moves()).unwrap()),
                };
                let Decision::Play(mv) = choice else { panic!("{choice:?} in {text}") };
                assert_eq!(game.parse_move(&game.format_move(mv)), Ok(mv), "{text}");
                game.play(mv).unwrap();
            }
            games += 1;
        }
    }
    println!("{texts} texts, {games} games");
    assert!(games > 30, "only {games} texts defined a game");
}
