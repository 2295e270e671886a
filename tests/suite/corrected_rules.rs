//! Rules that are as Fairy-Stockfish has them, and what was stored before they were.

use raion::{Color, Ending, Game, Record, Variant, Variants};

use crate::common::{Process, field};
use crate::games::{self, result};

const OLD_RULES: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/release/17ec11c/old-rules");

fn define(text: &str) -> Variant {
    Variants::parse(text).unwrap().sections().last().unwrap().unwrap()
}

fn moves_from(variant: Variant, sfen: &str, square: &str) -> String {
    let game = Game::from_sfen(variant, sfen).unwrap();
    let mut moves: Vec<_> = game.legal_moves().into_iter().map(|mv| game.format_move(mv)).collect();
    moves.retain(|mv| mv.starts_with(square));
    moves.sort();
    moves.join(" ")
}

#[test]
fn a_pawn_may_be_dropped_to_give_the_last_check_even_if_it_mates() {
    let start = Game::from_sfen("checkshogi".parse().unwrap(), "7nk/9/7K1/9/9/9/9/9/9 b P 1");
    let game = games::after(start.unwrap(), "P*1b");
    assert_eq!(result(&game), Some((Some(Color::First), Ending::Check)));

    let two_left = Game::from_sfen(game.variant(), "7nk/9/7K1/9/9/9/9/9/9[P] w - - 2+1 0 1");
    let refusal = two_left.unwrap().parse_move("P*1b").unwrap_err();
    assert_eq!(refusal.to_string(), "a pawn may not be dropped to give mate");
}

#[test]
fn dobutsu_hands_down_the_promotions_of_minishogi() {
    let child = |keys| {
        let start = "startFen = sl1/3/3/1LS[RBrb] w";
        define(&format!("[x:dobutsu]\nsilver = s\nrook = r\nbishop = b\n{start}\n{keys}"))
    };
    let moves = |keys, piece| moves_from(child(keys), &format!("3/{piece}2/2l/L2 b - 1"), "3b");
    assert_eq!(moves("", "S"), "3b2a+ 3b2c 3b3a+");
    assert_eq!(moves("", "+S"), "3b2a 3b2b 3b3a 3b3c");
    assert_eq!(moves("", "+B"), "3b1d 3b2a 3b2b 3b2c 3b3a 3b3c");
    assert_eq!(moves("", "+R"), "3b1b 3b2a 3b2b 3b2c 3b3a 3b3c");
    for keys in ["promotedPieceType = s:-", "rulesVersion = 1"] {
        assert_eq!(moves(keys, "S"), "3b2a 3b2c 3b3a");
    }
    // The chick's silver promotes no further, so the game is not refused.
    define("[x:dobutsu]\nsilver = s\npromotedPieceType = c:s");
}

#[test]
fn the_ban_on_dead_pieces_holds_for_a_lion_but_not_for_a_king() {
    let lion = "[x:dobutsu]\ncustomPiece1 = l:fWfF\nextinctionPieceTypes = l\nflagRegion = -\n\
                immobilityIllegal = true\n";
    assert_eq!(moves_from(define(lion), "2l/L2/3/3 b - 1", "3b"), "");
    let earlier = define(&format!("{lion}rulesVersion = 1"));
    assert_eq!(moves_from(earlier, "2l/L2/3/3 b - 1", "3b"), "3b2a 3b3a");
    let king = define("[x:minishogi]\nking = k:fWfF");
    assert_eq!(moves_from(king, "4k/K4/5/5/5 b - 1", "5b"), "5b4a 5b5a");
}

#[test]
fn the_limit_of_quiet_moves_overrules_all_but_a_win() {
    let drawn = Some((None, Ending::NoProgress));
    let rules = "[x:minishogi]\nnFoldRule = 2\nnMoveRule = 2";
    assert_eq!(result(&games::after(Game::new(define(rules)), "1e1d 5a5b 1d1e 5b5a")), drawn);

    let after = |fen, mv| result(&games::after(Game::from_sfen(define(rules), fen).unwrap(), mv));
    assert_eq!(after("4k/2K2/5/3G1/5[] w - - 3 9", "2d2c"), drawn);
    let mate = Some((Some(Color::First), Ending::Checkmate));
    assert_eq!(after("4k/2K2/3G1/5/5[] w - - 3 9", "2c2b"), mate);
}

#[test]
fn a_record_keeps_the_halfmove_clock_of_its_start() {
    let start = Game::from_sfen(define("[x:minishogi]\nnMoveRule = 2"), "4k/5/5/5/K4[] w - - 3 9");
    let saved = Record::new(games::after(start.unwrap(), "5e5d")).to_bytes("game.kifu").unwrap();
    let read = Record::from_bytes(&saved, None).unwrap();
    assert_eq!(result(read[0].game()), Some((None, Ending::NoProgress)));
}

/// The score of a shallow search with the game's stored network.
fn score_by_stored_network(file: &str, game: &str, position: &str) -> String {
    let lines = Process::start()
        .send(&format!("load <<END\n{file}\nEND\nsetoption name USI_Variant value {game}"))
        .send(&format!("setoption name EvalFile value {OLD_RULES}/{game}.nnue"))
        .send(&format!("position {position}\ngo depth 1"))
        .finish();
    assert!(lines.iter().all(|line| !line.starts_with("info string")), "{lines:#?}");
    field(&lines[lines.len() - 2], "cp").unwrap().to_owned()
}

#[test]
fn a_stored_network_serves_its_game_under_the_corrected_rules() {
    score_by_stored_network("", "checkshogi", "startpos");

    let cat = include_str!("../data/release/17ec11c/old-rules/variants.ini");
    let as_it_was = format!("{cat}rulesVersion = 1");
    for position in ["startpos", "sfen 1le/1c1/3/EL1 b CSs 1", "sfen 1l1/c2/3/S1L w sE 1"] {
        assert_eq!(
            score_by_stored_network(cat, "cat", position),
            score_by_stored_network(&as_it_was, "cat", position)
        );
    }
    score_by_stored_network(cat, "cat", "sfen 1le/3/+S2/1L1 b - 1");
}

#[test]
fn children_share_what_their_parents_say() {
    let mut file = String::from("[a0:minishogi]\n");
    file.extend((1..20).map(|it| format!("[a{it}:a{}]\nnMoveRule = {it}\n", it - 1)));
    file += "[one:a19]\nstalemateValue = draw\n[bad:a19]\nmaxRank = 99\n[other:a19]\n[worse:bad]";
    let variants = Variants::parse(&file).unwrap();
    let stalemate = |name| {
        let game = Game::from_sfen(variants.get(name).unwrap(), "4k/2K2/3G1/5/5 w - 1").unwrap();
        game.outcome().unwrap().winner
    };
    assert_eq!([stalemate("one"), stalemate("other")], [None, Some(Color::First)]);
    assert!(
        variants.get("worse").unwrap_err().to_string().starts_with("[worse], line 43, maxRank")
    );
}
