//! No rule of a game may undo a mate that the engine claims.

use crate::common::{Process, field};
use crate::{best_moves, errors, last_info, run, score, starting_with};

const ROOKS: &str = "[game]\nking = k\nrook = r\nstartFen = 8/6k1/R7/1R6/8/8/8/4K3 w\n";
const LIONS: &str = "[game:dobutsu]\nflagRegion = -\nnFoldRule = 3\n";

/// What the engine says to `script` in the one game of `definition`.
fn run_in(definition: &str, script: &str) -> Vec<String> {
    let lines = run(&format!(
        "load <<END\n{definition}\nEND\nsetoption name USI_Variant value game\n{script}"
    ));
    assert_eq!(errors(&lines), [""; 0]);
    lines
}

/// The score of a search, and the answer of the mate solver.
fn claims(definition: &str, position: &str) -> (String, String) {
    let lines =
        run_in(definition, &format!("position {position}\ngo depth 8\ngo mate nodes 200000"));
    (score(&lines), lines.last().unwrap().replace("checkmate ", ""))
}

#[test]
fn the_limit_of_quiet_moves_comes_before_a_mate() {
    let limited = |moves| claims(&format!("{ROOKS}nMoveRule = {moves}"), "startpos");
    assert_eq!(limited(1), ("cp 0".into(), "nomate".into()));
    assert_eq!(limited(2).0, "mate 3");

    // A mate on the last ply stands.
    let after = |plies| claims(ROOKS, &format!("sfen 8/6k1/R7/1R6/8/8/8/4K3 w - - {plies} 80"));
    assert_eq!((after(97).0, after(97).1.split(' ').count()), ("mate 3".into(), 3));
    assert_eq!(after(98), ("cp 0".into(), "nomate".into()));
}

#[test]
fn a_capture_on_the_way_lets_a_mate_outlast_the_limit() {
    let definition = ROOKS.replace("8/6k1/R7/1R6", "8/1r4k1/R7/1R6");
    let (score, line) = claims(&definition, "sfen 8/1r4k1/R7/1R6/8/8/8/4K3 w - - 99 80");
    assert_eq!((&*score, &line[..4]), ("mate 3", "7d7b"));
}

#[test]
fn a_mate_in_the_table_is_not_believed_with_a_later_clock() {
    let go = |plies| format!("position sfen 8/6k1/R7/1R6/8/8/8/4K3 w - - {plies} 80\ngo depth 8\n");
    assert_eq!(score(&run_in(ROOKS, &[go(0), go(98)].concat())), "cp 0");
    assert_eq!(score(&run_in(ROOKS, &[go(98), go(0)].concat())), "mate 3");
}

#[test]
fn a_game_that_a_fens_clock_has_drawn_never_shows_a_mate() {
    let position = "position fen 4k3/8/8/8/8/8/R7/1R2K3 w - - 98 80 moves e1d1 e8d8";
    let lines = Process::start()
        .send(&format!("uci\nload <<END\n{ROOKS}END\nsetoption name UCI_Variant value game"))
        .send(&format!("{position}\nd\ngo depth 8"))
        .finish();
    assert_eq!(starting_with(&lines, "Fen"), ["Fen: 3k4/8/8/8/8/8/R7/1R1K4[-] w - - 100 81"]);
    let infos = starting_with(&lines, "info depth");
    assert!(infos.len() > 1 && infos.iter().all(|it| it.contains("score cp 0 ")), "{infos:#?}");
}

#[test]
fn a_piece_that_may_not_capture_the_lion_does_not_threaten_it() {
    let game = "[game:dobutsu]\npromotedPieceType = c:-\nimmobilityIllegal = true";
    let lines = run_in(game, "position sfen l2/3/1L1/3 b C 1\ngo depth 3 searchmoves C*3b");
    assert!(!score(&lines).starts_with("mate"), "{lines:#?}");
    // The lion may stay in front of the chick, and even step there.
    let lines = run_in(game, "position sfen 1l1/C2/3/2L w - 1\ngo depth 2 searchmoves 2a3a");
    assert!(!score(&lines).starts_with("mate"), "{lines:#?}");
}

#[test]
fn a_lion_may_step_into_an_attack_to_end_the_game() {
    // After 2c2b every move of the second player leaves its lion to be taken.
    let (position, cornered) = ("sfen l2/3/1GG/2L b - 1", "sfen l2/1G1/1G1/2L w - 1");
    assert_eq!(claims(LIONS, cornered).0, "mate -2");
    assert_eq!(claims(&format!("{LIONS}nMoveRule = 1"), position).0, "cp 0");

    let cycle = " 3a2a 1d2d 2a3a 2d1d";
    let repeated = format!("sfen 1l1/1G1/1G1/2L b - 1 moves 1d2d 2a3a 2d1d{cycle}");
    assert_eq!(claims(LIONS, &repeated).0, "cp 0");
}

#[test]
fn a_try_that_must_last_can_be_undone_by_the_reply() {
    let game = |rule| format!("[game:twelvejanggi]\n{rule}");
    let position = "sfen 3/2L/l2/3[] w - - 1 9";
    assert_eq!(claims(&game("nMoveRule = 2"), position).0, "mate 1");
    assert_eq!(claims(&game("nMoveRule = 1"), position).0, "cp 0");

    let limited = |last| {
        let limit = format!("setoption name MaxMovesToDraw value {last}");
        score(&run_in(&game(""), &format!("{limit}\nposition sfen 3/2L/l2/3 b - 1\ngo depth 4")))
    };
    assert_eq!([limited(1), limited(2)], ["cp 0", "mate 1"]);
}

#[test]
fn go_mate_keeps_to_its_moves_and_to_the_options() {
    let answer = |script: &str| run(script).pop().unwrap();
    for mv in ["G*5b", "S*5b"] {
        let script =
            format!("position sfen 4k4/9/4G4/9/9/9/9/9/9 b GS 1\ngo mate 9000 searchmoves {mv}");
        assert_eq!(answer(&script), format!("checkmate {mv}"));
    }
    let script = "position sfen 4k4/9/4G4/9/9/9/9/9/9 b GS 1\ngo mate searchmoves 5c5d nodes 9000";
    assert_eq!(answer(script), "checkmate nomate");

    // The king can answer the first check with a step on the square of a try.
    let problem =
        "position sfen 9/9/9/9/9/9/3+P+P+P+P+P1/9/5k3 b RB 1\ngo mate nodes 9000 searchmoves B*3h";
    assert!(answer(problem).starts_with("checkmate B*3h 4i"));
    for option in ["EnteringKingRule value TryRule", "MaxMovesToDraw value 2"] {
        assert_eq!(answer(&format!("setoption name {option}\n{problem}")), "checkmate nomate");
    }
}

#[test]
fn two_bare_lions_have_no_forced_win() {
    assert_eq!(claims(LIONS, "sfen 1l1/3/3/1L1 b - 1").1, "nomate");
}

#[test]
fn quiescence_is_bounded_on_a_board_full_of_queens() {
    let rows = ["qqqqkqqqq", "qqqqqqqqq", "qqqqqqqqq", "qqqqqqqqq"].join("/");
    let start = format!("{rows}/9/{}", rows.chars().rev().collect::<String>().to_uppercase());
    let game =
        format!("[game]\nmaxFile = 9\nmaxRank = 9\nking = k\nqueen = q\nstartFen = {start} w");
    let lines = run_in(&game, "position startpos\ngo depth 1");
    let nodes: u64 = field(last_info(&lines), "nodes").unwrap().parse().unwrap();
    assert!(nodes < 50_000, "{nodes}");
}

#[test]
fn a_level_plays_each_new_game_differently_and_each_run_alike() {
    for game in ["dobutsu", "shogi"] {
        let games = "usinewgame\nposition startpos\ngo depth 10\n".repeat(12);
        let options = format!("USI_Variant value {game}\nsetoption name Skill_Level value 0");
        let [one, other] = [(); 2].map(|()| run(&format!("setoption name {options}\n{games}")));
        let mut moves = best_moves(&one);
        assert_eq!(moves, best_moves(&other));
        moves.sort_unstable();
        moves.dedup();
        assert!(moves.len() > 2, "{moves:?}");
    }
}
