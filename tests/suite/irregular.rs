//! Pieces that hop, are blocked, confined or borrow their moves, and the games that have them.

use raion::{Color, Ending, Game, Record, Variant, Variants};

use crate::common::Process;
use crate::games::{self, result};

fn game(name: &str, sfen: &str, moves: &str) -> Game {
    games::after(Game::from_sfen(name.parse().unwrap(), sfen).unwrap(), moves)
}

fn define(text: &str) -> Variant {
    Variants::parse(text).unwrap().sections().last().unwrap().unwrap()
}

/// The legal moves that begin with `start`, in order.
fn moves(game: &Game, start: &str) -> String {
    let mut texts: Vec<_> = game.legal_moves().into_iter().map(|mv| game.format_move(mv)).collect();
    texts.retain(|text| text.starts_with(start));
    texts.sort();
    texts.join(" ")
}

fn refusal(game: &Game, mv: &str) -> String {
    game.parse_move(mv).unwrap_err().to_string()
}

fn go_mate(name: &str, sfen: &str) -> String {
    let script = format!("setoption name USI_Variant value {name}\nposition sfen {sfen}");
    Process::start().send(&script).send("go mate nodes 200000").expect("checkmate")
}

#[test]
fn in_kkoma_janggi_a_diagonal_ends_with_its_palace() {
    let game = game("kkomajanggi", "p1k1p/5/5/5/3R1/5/P1K1P b - 1", "");
    assert!(moves(&game, "2e").contains("2e3f 2e4e 2e4g") && !moves(&game, "2e").contains("2e4c"));
    assert_eq!(moves(&game, "3g"), "3g2g 3g3f 3g4g");
    assert!(refusal(&game, "3g5f").contains("the whale must keep to its own part of the board"));
    let outside = Game::from_sfen(game.variant(), "p1k1p/5/5/5/3R1/5/PP2K b - 1").unwrap_err();
    assert!(outside.to_string().contains("the whale on 1g is outside"), "{outside}");
}

#[test]
fn in_kkoma_janggi_two_pieces_lose_and_a_capture_that_costs_more_is_found() {
    let sfen = "r1k2/5/p4/5/5/2K2/R3P b - 1";
    let won = game("kkomajanggi", sfen, "5g5c");
    assert_eq!(
        (result(&won), won.legal_moves()),
        (Some((Some(Color::First), Ending::Extinction)), vec![])
    );
    assert_eq!(go_mate("kkomajanggi", sfen), "checkmate 5g5c");
}

#[test]
fn in_annan_shogi_a_capture_can_answer_a_check_or_uncover_one() {
    // The pawn checks as a rook until that is taken.
    let lent = game("annanshogi", "k3r3R/4p4/9/9/9/9/9/9/4K4 b - 1", "");
    assert_eq!(moves(&lent, "1a"), "1a5a 1a5a+");
    // The rook moves as a pawn until that is taken.
    let hidden = game("annanshogi", "4p3R/4r4/k8/9/9/9/9/9/4K4 b - 1", "");
    assert!(!hidden.in_check() && refusal(&hidden, "1a5a").contains("leaves the king in check"));
    assert!(refusal(&Game::new(lent.variant()), "8h7g").contains("moves as the knight behind it"));
}

#[test]
fn in_annan_shogi_the_ban_on_a_pawn_that_mates_holds_in_front_of_the_king() {
    let front = game("annanshogi", "7nk/9/7G1/9/9/9/9/9/K8 b P 1", "");
    assert!(refusal(&front, "P*1b").contains("may not be dropped to give mate"));
    assert_eq!(moves(&front, "P*5a"), "P*5a");
    // The rook moves as a gold, and the pawn as a rook.
    let afar = game("annanshogi", "7lk/7p1/9/9/9/9/8R/8G/K8 b P 1", "P*1f");
    assert_eq!(result(&afar), Some((Some(Color::First), Ending::Checkmate)));
}

#[test]
fn in_cannon_shogi_a_screen_gives_check_and_a_second_one_answers_it() {
    let sfen = "3lkl3/3p1p3/9/9/9/9/9/4U4/K8 b P 1";
    let checked = game("cannonshogi", &sfen.replace(" P ", " Pg "), "P*5e");
    assert_eq!(moves(&checked, "G*"), "G*5b G*5c G*5d G*5f G*5g");
    let unscreened = game("cannonshogi", "4k4/9/9/9/9/9/9/4U4/K8 w g 1", "");
    assert!(refusal(&unscreened, "G*5e").contains("leaves the king in check"));
    assert!(
        go_mate("cannonshogi", "3lkl3/3n1n3/9/9/9/9/9/4U4/K8 b P 1").starts_with("checkmate P*5")
    );
}

#[test]
fn a_record_of_each_game_comes_back_in_kif_and_ki2() {
    let mut rng = fastrand::Rng::with_seed(1);
    for name in ["kkomajanggi", "annanshogi", "cannonshogi", "yarishogi"] {
        let mut game = Game::new(name.parse().unwrap());
        let mut games = Vec::new();
        while game.outcome().is_none() && game.moves().len() < 200 {
            game.play(rng.choice(game.legal_moves()).unwrap()).unwrap();
            games.push(Game::from_sfen(game.variant(), &game.sfen()).unwrap());
        }
        for game in games.into_iter().step_by(25).chain([game]) {
            for file in ["game.kifu", "game.kif", "game.ki2"] {
                let bytes = Record::new(game.clone()).to_bytes(file).unwrap();
                let read = Record::from_bytes(&bytes, None).unwrap();
                let ends = |it: &Game| (it.variant(), it.moves().to_vec(), result(it));
                assert_eq!(ends(read[0].game()), ends(&game), "{file}");
                assert_eq!(
                    read[0].game().pieces().collect::<Vec<_>>(),
                    game.pieces().collect::<Vec<_>>()
                );
            }
        }
    }
}

#[test]
fn a_slip_in_a_position_of_shogi_is_not_taken_for_another_game() {
    let doubled = "position sfen 4k4/9/9/9/9/9/4P4/9/4K4 b P 1 moves P*5e";
    assert!(Record::parse(doubled, None).is_err());
    let annan = Game::new("annanshogi".parse().unwrap());
    let borrowed = Record::parse(&format!("position sfen {} moves 8h7f", annan.sfen()), None);
    assert_eq!(borrowed.unwrap()[0].game().variant(), annan.variant());
}

#[test]
fn a_section_with_a_newer_built_in_name_keeps_its_rules_and_its_children() {
    for name in ["kkomajanggi", "annanshogi", "cannonshogi", "yarishogi"] {
        let variants = Variants::parse(&format!("[{name}:minishogi]\n[child:{name}]")).unwrap();
        assert_eq!(variants.names().iter().filter(|&&it| it == name).count(), 1);
        for own in [name, "child"].map(|it| variants.get(it).unwrap()) {
            let saved =
                Record::new(games::after(Game::new(own), "1e1b")).to_bytes("a.kifu").unwrap();
            assert_eq!(Record::from_bytes(&saved, None).unwrap()[0].game().variant(), own);
            assert_eq!(own.size(), (5, 5));
        }
        assert_eq!(
            define(&format!("[child:{name}]")).size(),
            name.parse::<Variant>().unwrap().size()
        );
        assert_eq!(define(&format!("[{name}:{name}]")), name.parse().unwrap());
    }
    let renamed = define("[yarishogi:yarishogi]\njapanesePieceNames = p:兵");
    assert_ne!(renamed, "yarishogi".parse().unwrap());
}

#[test]
fn the_parents_that_fairy_stockfish_has_are_known() {
    assert_eq!(define("[x:mini]").size(), (5, 5));
    assert_eq!(define("[mini:dobutsu]\n[x:mini]").size(), (3, 4));
    let kkoma = "[kkomajanggi:janggi]\nmaxFile = 5\nmaxRank = 7\npass = false\nbikjangRule = false
        materialCounting = none\nnMoveRule = 0\nstartFen = rn1nr/2k2/p1p1p/5/P1P1P/2K2/RN1NR w
        mobilityRegionWhiteKing = b1 c1 d1 b2 c2 d2 b3 c3 d3
        mobilityRegionBlackKing = b5 c5 d5 b6 c6 d6 b7 c7 d7
        diagonalLines = b1 d1 c2 b3 d3 b5 d5 c6 b7 d7
        extinctionValue = loss\nextinctionPieceTypes = *\nextinctionPieceCount = 2";
    assert_eq!(define(kkoma), "kkomajanggi".parse().unwrap());
}

#[test]
fn a_piece_may_promote_to_one_that_promotes_and_then_goes_no_further() {
    let variant = define("[x:minishogi]\npromotedPieceType = s:r");
    let game = games::after(Game::from_sfen(variant, "5/S4/4k/5/K4 b - 1").unwrap(), "5b5a+ 1c1d");
    assert_eq!(moves(&game, "5a"), "5a1a 5a2a 5a3a 5a4a 5a5b 5a5c 5a5d");
}

#[test]
fn a_piece_that_promotes_as_a_pawn_does_may_be_dropped_in_the_zone_but_not_stay_there() {
    let moves_under = |keys: &str, start| {
        let variant = define(&format!("[x:minishogi]\n{keys}"));
        moves(&Game::from_sfen(variant, "5/S4/4k/5/K4 b S 1").unwrap(), start)
    };
    assert_eq!(moves_under("promotionPawnTypes = s", "5b"), "5b4a+ 5b4c 5b5a+");
    assert_eq!(moves_under("promotionPawnTypes = s", "S*5a"), "S*5a");
    for idle in [
        "mandatoryPawnPromotion = no",
        "promotionPawnTypes = p",
        "promotionPawnTypes = s\nmandatoryPawnPromotion = false",
    ] {
        assert_eq!(moves_under(idle, ""), moves_under("", ""));
    }
}

#[test]
fn every_face_may_move_in_a_way_of_its_own() {
    let letters = ["abcdefghij", "lmnopqrstu"].map(|it| it.chars().collect::<Vec<_>>());
    let atoms = ["W", "F", "D", "N", "A", "H", "C", "Z", "G", "R"];
    let mut text = "[x]\nmaxFile = 6\nmaxRank = 6\nking = k\npromotionRank = 4\n".to_owned();
    let mut promotions = String::new();
    for (index, atom) in atoms.iter().enumerate() {
        let (base, promoted) = (letters[0][index], letters[1][index]);
        text += &format!("customPiece{} = {base}:f{atom}\n", index + 1);
        text += &format!("customPiece{} = {promoted}:{atom}\n", index + 11);
        promotions += &format!(" {base}:{promoted}");
    }
    text += &format!("promotedPieceType ={promotions}\nstartFen = k5/6/6/6/FGHIJ1/ABCDEK w");
    let game = games::after(Game::new(define(&text.replace("k5/", "5k/"))), "2e2c+");
    assert_eq!(moves(&games::after(game, "1a1b"), "2c").split(' ').count(), 9);
}
