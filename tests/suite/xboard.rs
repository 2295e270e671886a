//! XBoard's protocol, through the real program. `guis/xboard_match.py` has the real XBoard.

use crate::common::Process;

const FIRST_MOVES: [&str; 4] = ["move b2b3", "move b1a2", "move b1c2", "move c1c2"];
const CYCLE: &str = "c1c2 a4a3 c2c1 a3a4 ";
/// A share of this clock would outlast the tests' patience.
const ENDLESS: &str = "level 0 99999 0";

/// An engine in force mode, that searches on 3x4 too.
fn engine(variant: &str) -> Process {
    let mut engine = Process::start();
    ask(&mut engine, &format!("xboard\noption Tablebase=off\nnew\nvariant {variant}\nforce"));
    engine
}

/// All that the engine says to `lines`.
fn ask(engine: &mut Process, lines: &str) -> Vec<String> {
    let mut answer = engine.send(lines).send("ping 7").until("pong 7");
    answer.pop();
    answer
}

fn play(engine: &mut Process, moves: &str) -> Vec<String> {
    let lines: Vec<_> = moves.split_whitespace().map(|mv| format!("usermove {mv}")).collect();
    ask(engine, &lines.join("\n"))
}

fn assert_one(lines: &[String], prefix: &str) {
    assert!(lines.len() == 1 && lines[0].starts_with(prefix), "not one {prefix:?}: {lines:?}");
}

fn assert_first_move(lines: &[String]) {
    assert!(lines.len() == 1 && FIRST_MOVES.contains(&lines[0].as_str()), "{lines:?}");
}

#[test]
fn the_features_list_the_games_and_options_that_take_their_own_defaults() {
    let mut engine = Process::start();
    let lines = engine.send("xboard\nprotover 2").until("feature done=1");
    assert!(
        lines[0].ends_with(&format!("variants=\"{}\"", crate::common::variant_names().join(",")))
    );
    let options: Vec<_> =
        lines.iter().filter_map(|line| line.strip_prefix("feature option=")).collect();
    let rule = "\"EnteringKingRule -combo CSARule27 /// *NoEnteringKing /// ";
    assert!(options.iter().any(|option| option.starts_with(rule)));
    assert!(options.contains(&"\"Tablebase -file auto\""));
    for option in options {
        let words: Vec<_> = option.trim_matches('"').split(' ').collect();
        let default = words.iter().find_map(|word| word.strip_prefix('*')).unwrap_or(words[2]);
        engine.send(&format!("option {}={default}", words[0]));
    }
    engine.send("accepted ping\nmemory 20\ncores 2\nnew\nrandom\ncomputer\nhard\neasy\notim 5");
    assert_eq!(engine.finish(), [""; 0]);
}

#[test]
fn each_game_is_described_and_its_start_can_be_sent_back() {
    let games = [
        ("dobutsu", "3x4+4_shogi", 5),
        ("twelvejanggi", "3x4+4_shogi", 5),
        ("gorogoro", "5x6+3_shogi", 6),
        ("gorogoroplus", "5x6+5_shogi", 10),
        ("shogi", "9x9+7_shogi", 14),
        ("minishogi", "5x5+5_shogi", 10),
        ("judkins", "6x6+6_shogi", 12),
        ("checkshogi", "9x9+7_shogi", 14),
        ("kyotoshogi", "5x5+5_chu", 9),
        ("micro", "4x5+5_chu", 9),
        ("torishogi", "7x7+7_chu", 9),
        ("euroshogi", "8x8+6_chu", 10),
    ];
    let mut engine = engine("dobutsu");
    for (variant, board, kinds) in games {
        let lines = ask(&mut engine, &format!("new\nvariant {variant}"));
        let setup: Vec<_> = lines[0].splitn(4, ' ').collect();
        assert_eq!((setup[0], setup[2], lines.len() - 1), ("setup", board, kinds));
        assert_one(&ask(&mut engine, &format!("setboard {}\nsd 2\ngo", setup[3])), "move ");
    }
}

#[test]
fn a_files_games_are_listed_and_described_and_leave_with_it() {
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants.ini");
    let mut engine = engine("dobutsu");
    let lines = ask(&mut engine, &format!("option VariantPath={games}\nvariant menagerie"));
    assert!(lines[0].starts_with("feature variants=") && lines[0].ends_with(",menagerie\""));
    assert!(lines[1].contains(" 6x5+11_chu ") && lines.contains(&"piece X& fRblF".into()));
    assert_one(&ask(&mut engine, "variant riders"), "Error ([riders], line 25, customPiece1: ");
    let lines = ask(&mut engine, "variant menagerie\noption VariantPath=\nnew\ngo");
    assert_eq!(lines.last().unwrap(), "resign");
}

#[test]
fn xboard_itself_gets_a_plus_for_every_turn_and_no_turned_drop() {
    // Only a gold's drop mates.
    let mate = "force\nsetboard 4k/5/3K1/5/5[Lp] w\nsd 3\ngo";
    let turn = "force\nsetboard 4k/5/5/pp3/+L3K[] w\n";
    let mut engine = engine("kyotoshogi");
    assert_eq!(ask(&mut engine, mate)[0].get(..8), Some("move +L@"));
    assert_eq!(ask(&mut engine, &format!("{turn}a1a2")), [""; 0]);

    engine.send("accepted highlight");
    assert!(!ask(&mut engine, mate)[0].starts_with("move +"));
    assert_one(&ask(&mut engine, &format!("{turn}a1a2")), "Illegal move (the piece must turn");
    assert_eq!(ask(&mut engine, "a1a2+"), [""; 0]);
    let lines = ask(&mut engine, "setboard 4k/1+p3/+p4/+n4/K+L3[] w\nsd 1\ngo");
    assert_eq!(lines, ["move b1a2+"]);
}

#[test]
fn after_new_it_plays_black_and_after_force_nothing() {
    let mut engine = engine("dobutsu");
    assert_one(&ask(&mut engine, "new\nsd 3\nusermove b2b3"), "move ");
    assert_eq!(ask(&mut engine, "new\nforce\nusermove c1c2\na4a3"), [""; 0]);
    assert_one(&ask(&mut engine, "sd 3\nplayother\nusermove c2c1"), "move ");
    assert_eq!(ask(&mut engine, "new\nresult * {stopped}\nusermove c1c2"), [""; 0]);
}

#[test]
fn moves_are_taken_back() {
    let mut engine = engine("dobutsu");
    assert_eq!(ask(&mut engine, "undo"), ["Error (no move to take back): undo"]);
    assert_eq!(ask(&mut engine, "usermove b2b3\nundo\nusermove b2b3\nundo"), [""; 0]);
    let reply = ask(&mut engine, "new\nsd 1\nusermove b2b3");
    assert_eq!(ask(&mut engine, "remove"), [""; 0]);
    assert_one(&ask(&mut engine, "usermove b2b3"), &reply[0]);
}

#[test]
fn an_illegal_move_is_refused_with_its_reason() {
    let mut engine = engine("dobutsu");
    assert_eq!(
        play(&mut engine, "a1a2 a2a3 C@a2 d1d2 hello b2b3"),
        [
            "Illegal move (an elephant steps diagonally): a1a2",
            "Illegal move (there is no piece on a2): a2a3",
            "Illegal move (there is no chick in hand): C@a2",
            "Illegal move (d1 is not on the 3x4 board): d1d2",
            "Illegal move (a move is written like b2b3, b3b4+ or C@a2): hello",
        ]
    );
}

#[test]
fn every_ending_is_claimed() {
    let checks = "h1i1 i9h9 i1h1 h9i9 ".repeat(3);
    let cases = [
        ("dobutsu", "3/3/L1l/3[] b", "c2c1", "0-1 {try}"),
        ("dobutsu", "lg1/2L/3/3[] w", "c3c4 b4c4", "0-1 {lion captured}"),
        ("dobutsu", "lg1/2L/3/3[] w", "c3c4 a4a3", "1-0 {try}"),
        ("twelvejanggi", "3/3/L1l/3[] b", "c2c1 a2a3", "0-1 {try}"),
        ("dobutsu", "gle/1c1/1C1/ELG[] w", &CYCLE.repeat(2), "1/2-1/2 {repetition}"),
        ("gorogoro", "4k/2G2/4G/5/5/K4[G] w", "G@e5", "1-0 {checkmate}"),
        ("shogi", "8k/9/9/9/9/9/9/9/K6R1[] w", &checks, "0-1 {perpetual check}"),
        ("checkshogi", "4k4/9/9/9/9/9/9/9/3K5[R] w - - 1+1 0 1", "R@e5", "1-0 {check}"),
        ("minishogi", "4k/5/5/5/K4[] w", &"a1a2 e5e4 a2a1 e4e5 ".repeat(3), "0-1 {repetition}"),
        ("torishogi", "6k/7/7/7/7/7/K6[] w", &"a1a2 g7g6 a2a1 g6g7 ".repeat(3), "1-0 {repetition}"),
    ];
    for (variant, fen, moves, claim) in cases {
        let mut engine = engine(variant);
        let (earlier, last) = moves.trim().rsplit_once(' ').unwrap_or(("", moves));
        engine.send(&format!("setboard {fen}"));
        assert_eq!(play(&mut engine, earlier), [""; 0], "{fen}");
        assert_eq!(play(&mut engine, last), [claim]);
    }
}

#[test]
fn a_winning_move_comes_with_its_claim_and_a_lost_game_has_no_move() {
    let mut engine = engine("dobutsu");
    let lines = ask(&mut engine, "setboard lg1/2L/3/3[] w\nusermove c3c4\nsd 3\ngo");
    assert_eq!(lines, ["move b4c4", "0-1 {lion captured}"]);
    assert_eq!(ask(&mut engine, "go"), ["0-1 {lion captured}"]);
    assert_eq!(ask(&mut engine, "new\nsetboard 3/3/L2/2l[] w\ngo"), ["0-1 {try}"]);
}

#[test]
fn a_client_that_overrules_a_draw_gets_a_move() {
    let mut engine = engine("dobutsu");
    assert_eq!(play(&mut engine, &CYCLE.repeat(1250)), ["1/2-1/2 {repetition}"]);
    assert_first_move(&ask(&mut engine, "sd 3\ngo")[..1]);
}

#[test]
fn the_option_repetitions_says_when_to_claim() {
    let mut engine = engine("dobutsu");
    engine.send("option Repetitions=4\nnew\nforce");
    assert_eq!(play(&mut engine, &CYCLE.repeat(2)), [""; 0]);
    assert_eq!(play(&mut engine, CYCLE), ["1/2-1/2 {repetition}"]);
}

#[test]
fn a_repetition_too_slow_for_xboard_to_check_is_offered_as_a_draw() {
    // The kings walk rounds of 16 and 6 moves, so the start comes again every 96 plies.
    let walk = |round: &str| {
        let squares: Vec<_> = round.split(' ').map(String::from).collect();
        (0..).map(move |step| [step, step + 1].map(|at| &squares[at % squares.len()][..]).concat())
    };
    let white = walk("a1 b1 c1 d1 e1 f1 g1 h1 h2 g2 f2 e2 d2 c2 b2 a2");
    let plies = white.zip(walk("a9 b9 c9 c8 b8 a8")).flat_map(<[String; 2]>::from);
    let plies: Vec<_> = plies.take(3 * 96).collect();

    let mut engine = engine("shogi");
    engine.send("setboard k8/9/9/9/9/9/9/9/K8[] w");
    assert_eq!(play(&mut engine, &plies[..plies.len() - 1].join(" ")), [""; 0]);
    let lines = ask(&mut engine, &format!("sd 1\nplayother\nusermove {}", plies.last().unwrap()));
    assert!(lines[0] == "offer draw" && lines.last().unwrap().starts_with("move "), "{lines:?}");
}

#[test]
fn a_draw_is_accepted_in_a_drawn_or_lost_game_and_declined_in_a_won_one() {
    let mut engine = Process::start();
    engine.send("xboard");
    // The second player wins Dōbutsu, and Twelve Janggi is drawn. `sd` waits for the table.
    for (variant, side, accepts) in
        [("dobutsu", "go", true), ("dobutsu", "usermove b2b3", false), ("twelvejanggi", "go", true)]
    {
        ask(&mut engine, &format!("new\nvariant {variant}\nsd 1\n{side}"));
        let answer = if accepts { &["offer draw"][..] } else { &[] };
        assert_eq!(ask(&mut engine, "draw"), answer, "{variant} {side}");
    }
    // Before its first move Raion has no score to go by.
    for (lines, accepts) in [("", false), ("force\nb2b3\nplayother", true), ("force", false)] {
        ask(&mut engine, &format!("new\nvariant dobutsu\n{lines}"));
        assert_eq!(ask(&mut engine, "draw") == ["offer draw"], accepts, "{lines}");
    }
}

#[test]
fn a_draw_is_offered_after_fifty_drawn_moves() {
    let mut engine = Process::start();
    ask(&mut engine, "xboard\noption Repetitions=100\nnew\nvariant twelvejanggi\nsd 1");
    let offers: Vec<_> = (1..=60).filter(|_| ask(&mut engine, "go")[0] == "offer draw").collect();
    assert_eq!(offers, [50, 60]);
}

#[test]
fn an_unknown_game_gets_no_move_until_a_known_one_is_named() {
    let mut engine = engine("dobutsu");
    let lines = ask(&mut engine, "variant chushogi\nnew\ngo");
    assert!(lines[0].starts_with("Error (the variants are dobutsu, twelvejanggi, gorogoro"));
    assert_eq!(lines[1..], [&lines[0], "resign"]);
    ask(&mut engine, "variant dobutsu");
    assert_first_move(&ask(&mut engine, "sd 1\ngo"));
}

#[test]
fn a_declaration_is_claimed_only_if_its_rule_was_set() {
    let mut engine = engine("shogi");
    let go = "force\nsetboard RBRBKGGGG/SS7/9/9/9/9/9/9/4k4[PPPP] w\nsd 1\ngo";
    assert!(ask(&mut engine, go)[0].starts_with("move "));
    engine.send("option EnteringKingRule=CSARule27");
    assert_eq!(ask(&mut engine, go), ["1-0 {declaration}"]);
}

#[test]
fn legal_targets_are_highlighted_for_pieces_on_the_board_and_in_hand() {
    let mut engine = engine("dobutsu");
    let lines = ask(&mut engine, "lift b1\nlift b2\nlift a1\nlift b4\nput a2");
    assert_eq!(
        lines,
        ["3/3/Y1Y/3", "3/1R1/3/3", "3/3/3/3", "3/3/3/3"].map(|marks| format!("highlight {marks}"))
    );
    assert_eq!(ask(&mut engine, "b2b3\nc4b3\nlift e3"), ["highlight 2Y/Y1Y/YYY/3"]);
    assert_eq!(ask(&mut engine, "c1c2\nlift _2"), ["highlight 2Y/Y1Y/YY1/2Y"]);
}

#[test]
fn thinking_is_posted_on_request_with_mates_in_moves() {
    let mut engine = engine("dobutsu");
    let lines = ask(&mut engine, "setboard lg1/1GL/C2/3[] w\npost\nsd 6\ngo");
    let [.., thinking, mv] = &lines[..] else { panic!("{lines:?}") };
    let words: Vec<_> = thinking.split(' ').collect();
    assert_eq!((words[1], &format!("move {}", words[4])), ("100002", mv));
    assert_first_move(&ask(&mut engine, "nopost\nnew\nsd 4\ngo"));
}

#[test]
fn every_time_control_ends_the_search() {
    let mut engine = engine("shogi");
    let short = format!("{ENDLESS}\ntime 20\notim 99999999");
    let negative = format!("{ENDLESS}\ntime -3");
    for control in ["st 0", "st 0.05", "level 40 0:01 0", "level 0 0 0", &short, &negative] {
        assert_one(&ask(&mut engine, &format!("new\n{control}\ngo")), "move ");
    }
}

#[test]
fn move_now_hastens_the_move_and_ping_waits_for_it() {
    let mut engine = engine("shogi");
    let lines = ask(&mut engine, &format!("{ENDLESS}\ngo\nping 1\n?"));
    assert!(lines.len() == 2 && lines[0].starts_with("move ") && lines[1] == "pong 1");
    assert_eq!(ask(&mut engine, "?"), [""; 0]);
}

#[test]
fn a_search_that_is_called_off_gives_no_move() {
    let mut engine = engine("shogi");
    for interruption in ["force", "new", "result 1-0 {time}"] {
        let lines = format!("{ENDLESS}\n{}", format!("go\n{interruption}\n").repeat(300));
        assert_eq!(ask(&mut engine, &lines), [""; 0]);
    }
    assert_eq!(engine.send("go\nquit").finish(), [""; 0]);
}

#[test]
fn it_ponders_on_the_expected_move_and_answers_either_one() {
    for plays_expected in [true, false] {
        let mut engine = engine("shogi");
        engine.send("hard\npost\nsd 4\ngo").expect("move ");
        let pondered = engine.next_line().unwrap().split(' ').nth(4).unwrap().to_owned();
        let lines = ask(&mut engine, "nopost\nhint");
        assert_eq!(lines.last(), Some(&format!("Hint: {pondered}")));
        assert!(!lines.iter().any(|line| line.starts_with("move ")));

        let other = if pondered == "a7a6" { "i7i6" } else { "a7a6" };
        assert_one(&play(&mut engine, if plays_expected { &pondered } else { other }), "move ");
        assert_eq!(engine.finish(), [""; 0]);
    }
}

#[test]
fn a_hint_is_searched_for_if_none_is_known() {
    let mut engine = engine("dobutsu");
    assert_eq!(ask(&mut engine, "setboard lg1/2L/3/3[] w\nc3c4\nhint"), ["Hint: b4c4"]);
    assert_eq!(ask(&mut engine, "b4c4"), ["0-1 {lion captured}"]);
}

#[test]
fn analysis_follows_the_board_and_never_moves() {
    let mut engine = engine("dobutsu");
    let mut lines = engine.send("setboard lg1/2L/3/3[] w\nanalyze").until("1 ");
    lines.extend(ask(&mut engine, "usermove c3c4"));
    engine.send("undo\nusermove c3c4");
    while !lines.last().unwrap().ends_with(" b4c4") {
        lines.extend(engine.next_line());
    }
    lines.extend(engine.send(".").until("stat01: "));
    lines.extend(ask(&mut engine, "new\nexit"));
    assert!(
        lines.iter().all(|line| line.starts_with(char::is_numeric) || line.starts_with("stat01"))
    );
    assert!(!engine.send("analyze").finish().iter().any(|line| line.starts_with("move")));
}

#[test]
fn an_option_takes_effect_during_analysis() {
    let mut engine = engine("gorogoro");
    engine.send("analyze").expect("2 ");
    let first = engine.send("option MultiPV=2").expect("1 ");
    let second = engine.next_line().unwrap();
    assert!(second.starts_with("1 ") && second != first, "{second}");
}

#[test]
fn a_refused_position_names_its_fault_and_is_never_played() {
    let overlong = "gle/1c1/1C1/ELG[] w ".repeat(60_000);
    let cases = [
        ("dobutsu", "hello", "has 1 rank"),
        ("dobutsu", "gle/1c1/ELG[] w", "the board is 3x3"),
        ("dobutsu", "gle/1c11/1C1/ELG[] w", "rank 3 has 4 squares"),
        ("dobutsu", "gle/1c1/1C1/ELG[] x", "the side to move is \"x\""),
        ("dobutsu", "g1e/1c1/1C1/ELG[] w", "has no lion"),
        ("dobutsu", "gle/1c1/1C1/ELG[GGG] w", "found 5 giraffes"),
        ("gorogoro", "2k2/2G2/5/5/5/2K2[] w", "in check, but is not the side to move"),
        ("gorogoro", "P1k2/5/5/5/5/2K2[] w", "the chick on a6 could never move"),
        ("dobutsu", &overlong, "longer than 1 MiB"),
    ];
    for (variant, fen, cause) in cases {
        let mut engine = engine(variant);
        let lines = ask(&mut engine, &format!("setboard {fen}\nusermove b2b3\ngo"));
        let message = lines[0].as_str();
        assert!(message.starts_with("tellusererror Illegal position: ") && message.contains(cause));
        assert_eq!(
            lines[1..],
            ["Illegal move (the position was refused): b2b3", message, "resign"]
        );
        assert_one(&ask(&mut engine, "new\nsd 1\ngo"), "move ");
    }
}

#[test]
fn a_bad_line_gets_one_message_and_changes_nothing() {
    let mut engine = engine("dobutsu");
    let long = vec![b'x'; 10 << 20];
    let cases: [(&[u8], _); 10] = [
        (b"frobnicate 3", "Error (unknown command): frobnicate 3"),
        (b"sd abc", "Error (expected a whole number): sd abc"),
        (b"st NaN", "Error (expected seconds): st NaN"),
        (b"level 40", "Error (expected MOVES MIN[:SEC] SECONDS): level 40"),
        (b"memory abc", "Error (expected a whole number): memory abc"),
        (b"memory 1000000", "tellusererror USI_Hash cannot be \"1000000\""),
        (b"option Repetitions=1", "tellusererror Repetitions cannot be \"1\""),
        (b"option Colour=red", "tellusererror there is no option \"Colour\""),
        (b"\xc3\x28 \xff", "Error (the line is not UTF-8"),
        (&long, "Error (the line is longer than 1 MiB): xxx"),
    ];
    for (line, message) in cases {
        assert_one(&ask(engine.send_bytes(line), ""), message);
    }
    assert_first_move(&ask(&mut engine, "go"));
}

#[test]
fn piped_searches_are_each_answered_in_full() {
    let mut engine = Process::start();
    engine.send("\u{feff}xboard \r\n\r\noption\tTablebase=off\r\nhard\npost\nsd 9\ngo");
    engine.send("setboard lg1/2L/3/3[] w\nusermove c3c4\nsd 1\ngo");
    let lines = engine.finish();
    let first = lines.iter().position(|line| line.starts_with("move ")).unwrap();
    assert!(lines[first - 1].starts_with("9 "), "{lines:?}");
    assert_eq!(lines[lines.len() - 2..], ["move b4c4", "0-1 {lion captured}"]);
}

#[test]
fn a_flood_during_a_search_is_answered_after_it() {
    let mut engine = engine("dobutsu");
    let lines = engine.send(&format!("st 0.3\ngo\n{}", "ping 1\n".repeat(50_000))).finish();
    assert_first_move(&lines[..1]);
    assert_eq!(lines.len(), 50_001);
}
