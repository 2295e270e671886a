//! Options, and how the game is chosen.

use std::fs;
use std::process::Command;

use crate::common::{Process, RAION, field, raion};
use crate::{assert_one_error, best_moves, errors, last_info, run, score, sfens, starting_with};

const DOBUTSU: &str = "gle/1c1/1C1/ELG b - 1";
const SHOGI: &str = "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";
const ENTERED: &str = "position sfen +R+R+B+B1GGGG/SS2K4/9/9/9/9/9/9/4k4 b 2P 1";

/// What a search leaves in the hash table, and how long it takes in nodes.
fn signature(script: &str) -> [String; 2] {
    let lines = run(&format!("{script}\ngo depth 18"));
    ["hashfull", "nodes"].map(|name| field(last_info(&lines), name).unwrap().to_owned())
}

#[test]
fn sending_back_every_default_changes_nothing() {
    let declared = run("usi");
    let options = starting_with(&declared, "option name ");
    assert_eq!(field(options[0], "name"), Some("USI_Variant"));
    let set = |line: &&str| {
        format!(
            "setoption name {} value {}\n",
            field(line, "name").unwrap(),
            field(line, "default").unwrap()
        )
    };
    let script: String = options.iter().map(set).collect();
    assert_eq!(run(&script), [""; 0]);
    assert_eq!(signature(&format!("{script}setoption name Tablebase value off")), signature(""));
}

#[test]
fn a_bad_option_is_explained_and_the_old_value_stays() {
    let small_hash = "setoption name USI_Hash value 1";
    assert_ne!(signature(small_hash), signature(""));
    for (option, cause) in [
        ("name USI_Hash value abc", "USI_Hash cannot be \"abc\""),
        ("name USI_Hash value 1048576", "memory"),
        ("name USI_Hash", "USI_Hash cannot be \"\""),
        ("name Threads value 0", "from 1 to 256"),
        ("name Repetitions value 1", "Repetitions cannot be \"1\""),
        ("name USI_Ponder value maybe", "true, false"),
        ("name Contempt value 3", "there is no option \"Contempt\""),
        ("Threads 2", "expected name"),
    ] {
        let script = format!("{small_hash}\nsetoption {option}");
        assert_one_error(&run(&script), cause);
        assert_eq!(signature(&script), signature(small_hash));
    }
}

#[test]
fn an_unknown_game_gets_no_move_until_a_known_one_is_named() {
    let cause = "USI_Variant cannot be \"chushogi\": choose from auto, dobutsu, twelvejanggi";
    for known in ["dobutsu", "auto"] {
        let mut engine = Process::without_table();
        engine.send("position startpos moves 2c2b");
        let shogi = format!("usinewgame\nposition sfen {SHOGI}");
        for line in ["setoption name USI_Variant value chushogi", "position startpos", &shogi, "d"]
        {
            assert_one_error(&engine.send(line).sync(), cause);
        }
        for (go, answer) in [("movetime 50", "bestmove resign"), ("mate 50", "checkmate timeout")] {
            let lines = engine.send(&format!("go {go}")).until(answer);
            assert_one_error(&lines, cause);
            assert_eq!(lines.len(), 2);
        }
        engine.send(&format!("setoption name USI_Variant value {known}\ngo depth 1"));
        crate::assert_one_start_move(&engine.finish());
    }
}

#[test]
fn the_answer_is_in_the_alphabet_of_the_question_unless_one_is_set() {
    let shown = |script: &str| sfens(&run(&format!("{script}\nd")))[0].to_owned();
    assert_eq!(shown("position sfen rkb/1p1/1P1/BKR b - 1"), "rkb/1p1/1P1/BKR b - 1");
    assert_eq!(shown("position startpos moves 2c2b 2a2b P*1c"), "r1b/1k1/2P/BKR w p 4");
    assert_eq!(shown("position sfen 1l1/H2/3/1L1 w -"), "1l1/+C2/3/1L1 w - 1");
    assert_eq!(shown("setoption name Letters value lishogi"), "rkb/1p1/1P1/BKR b - 1");
    assert_eq!(
        shown("setoption name Letters value animals\nposition sfen rkb/1p1/1P1/BKR b -"),
        DOBUTSU
    );
    assert_eq!(
        best_moves(&run("position sfen 1k1/3/3/1K1 b R 1\ngo depth 1 searchmoves G*1c")),
        ["R*1c"]
    );
}

#[test]
fn multipv_ranks_distinct_moves_and_ends_on_the_best() {
    for name in ["MultiPV", "USI_MultiPV"] {
        let lines = run(&format!("setoption name {name} value 9\ngo depth 6"));
        let last = starting_with(&lines, "info depth 6 ");
        let column = |name| last.iter().map(|line| field(line, name).unwrap()).collect::<Vec<_>>();
        assert_eq!(column("multipv"), ["1", "2", "3", "4", "1"]);
        assert!(column("cp")[..4].iter().map(|cp| -cp.parse::<i32>().unwrap()).is_sorted());
        let mut moves = column("pv");
        assert_eq!(moves.pop(), best_moves(&lines).pop());
        moves.sort();
        assert_eq!(moves, crate::START_MOVES);
    }
}

#[test]
fn repetitions_sets_the_occurrence_that_draws() {
    // The first player is far behind, and 3d3c reaches a position for the second time.
    let position =
        "position sfen gle/3/3/L2 b ge 1 moves 3d3c 2a1b 3c3d 1b2a\ngo depth 1 searchmoves 3d3c";
    assert_ne!(score(&run(position)), "cp 0");
    assert_eq!(score(&run(&format!("setoption name Repetitions value 2\n{position}"))), "cp 0");
}

#[test]
fn the_log_file_holds_the_dialogue_with_times() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("two  spaces.log");
    run(&format!(
        "setoption name LogFile value {}\nisready\nsetoption name LogFile value <empty>\nd",
        path.display()
    ));
    let log = fs::read_to_string(&path).unwrap();
    let entries: Vec<_> = log.lines().map(|line| line.split_once("Z ").unwrap().1).collect();
    assert_eq!(entries, ["> isready", "< readyok", "> setoption name LogFile value <empty>"]);
    assert_one_error(
        &run(&format!("setoption name LogFile value {}", directory.path().display())),
        "cannot write",
    );
}

#[test]
fn positions_choose_the_game_until_one_is_named() {
    let lines = run("d\nposition startpos moves 7g7f\nusinewgame\nposition startpos\nd\n\
                     position sfen 2k2/5/5/5/5/2K2 b N 1\nposition startpos\nd\n\
                     position sfen 1l1/3/3/1L1 b - 1\nposition startpos\nd");
    assert_eq!(sfens(&lines), [DOBUTSU, SHOGI, "sgkgs/5/1ppp1/1PPP1/5/SGKGS b NLnl 1", DOBUTSU]);

    let lines =
        run(&format!("setoption name UCI_Variant value bigforest\nd\nposition sfen {DOBUTSU}"));
    assert_eq!(sfens(&lines), [SHOGI]);
    assert_one_error(&lines, "the board is 3x4, but shogi is played on 9x9");
}

#[test]
fn an_argument_or_the_programs_name_chooses_the_game() {
    let directory = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let link = directory.path().join(format!("raion-shogi{}", std::env::consts::EXE_SUFFIX));
    fs::hard_link(RAION, &link).unwrap();
    for command in [&mut Command::new(link), raion().args(["--variant", "shogi"])] {
        let lines = Process::spawn(command).send("usi\nposition startpos\nd").finish();
        assert_eq!(field(starting_with(&lines, "option")[0], "default"), Some("shogi"));
        assert_eq!(sfens(&lines), [SHOGI]);
    }
}

#[test]
fn an_entering_king_declares_with_enough_points() {
    let declares = |script: &str| best_moves(&run(&format!("{script}\ngo depth 2"))) == ["win"];
    assert!(declares(ENTERED));
    assert!(!declares(&ENTERED.replace("2P", "P")));
    assert!(!declares(&ENTERED.replace("SS2K4", "S3K4").replace("2P", "3P")));
    assert!(declares("position sfen 4K4/9/9/9/9/9/9/ss2k4/+r+r+b+b1gggg w p 1"));
    assert!(!declares(&format!("setoption name EnteringKingRule value NoEnteringKing\n{ENTERED}")));
}

#[test]
fn a_mate_beyond_the_move_limit_is_a_draw() {
    let mate = "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 101\ngo depth 6";
    let limited = |last| {
        score(&run(&format!("{mate}\nsetoption name MaxMovesToDraw value {last}\ngo depth 6")))
    };
    assert_eq!((limited(103), limited(102)), ("mate 3".into(), "cp 0".into()));
}

#[test]
fn resign_value_gives_up_a_hopeless_game() {
    let hopeless = "position sfen sgkgs/5/5/5/5/2K2 b 2g2s 1\ngo depth 2";
    assert_ne!(best_moves(&run(hopeless)), ["resign"]);
    assert_eq!(
        best_moves(&run(&format!("setoption name ResignValue value 2000\n{hopeless}"))),
        ["resign"]
    );
}

#[test]
fn the_command_line_explains_itself() {
    let stdout =
        |argument| String::from_utf8(raion().arg(argument).output().unwrap().stdout).unwrap();
    assert_eq!(stdout("--version"), format!("raion {}\n", env!("CARGO_PKG_VERSION")));
    assert!(stdout("--help").contains("bench"));
    let help = run("help");
    assert_eq!((starting_with(&help, "go perft").len(), errors(&help).len()), (1, 0));
}
