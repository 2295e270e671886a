//! `raion solve`, `raion probe` and the library's probe, when all is well.

use std::collections::BTreeSet;
use std::process::Output;
use std::sync::Arc;

use raion::{Game, NativeHost, Score, TableError, Tablebase, Variant, Variants};
use serde_json::json;

const DOBUTSU: &str = include_str!("../data/values-dobutsu.tsv");
const JANGGI: &str = include_str!("../data/values-janggi.tsv");
const SMALL_GAMES: &str = include_str!("../data/values-small.tsv");

pub const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/small-games.ini");
pub const VERSION_1: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/release/2131ee6/handicap.tb");

const START: &str = "gle/1c1/1C1/ELG b - 1\t-78\t2c2b=-76 2d3c=-78 2d1c=-78 1d1c=-78\n";

fn run(arguments: &[&str], input: impl Into<Vec<u8>>) -> Output {
    let mut command = assert_cmd::Command::from_std(crate::common::raion());
    command.args(arguments).write_stdin(input).output().unwrap()
}

fn printed(arguments: &[&str], input: &str) -> String {
    let output = run(arguments, input);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn probe_gives_every_reference_row() {
    for (variant, reference) in [("dobutsu", DOBUTSU), ("twelvejanggi", JANGGI)] {
        // So many lines that the later ones are answered from decoded blocks.
        let reference = &reference.repeat(6);
        let answers = printed(&["probe", "--variant", variant], reference);
        assert_eq!(crate::common::rows(&answers).count(), crate::common::rows(reference).count());
        for (answer, row) in crate::common::rows(&answers).zip(crate::common::rows(reference)) {
            assert_eq!(answer, row);
        }
    }
}

#[test]
fn the_library_gives_every_reference_row() {
    for (variant, reference) in [(Variant::Dobutsu, DOBUTSU), (Variant::TwelveJanggi, JANGGI)] {
        let report = printed(&["solve", "--variant", &variant.to_string()], "");
        let table = report.lines().find_map(|line| line.strip_prefix("table: ")).unwrap();
        let path = table.rsplit_once(" (").unwrap().0;
        assert!(std::fs::metadata(path).unwrap().len() < 27_730_596);
        let tablebase = Tablebase::open(path).unwrap();
        for row in crate::common::rows(reference) {
            let game = Game::from_sfen(variant, row[0]).unwrap();
            assert_eq!(tablebase.value(&game).unwrap().to_string(), row[1], "{}", row[0]);
            let moves = tablebase.moves(&game).unwrap();
            assert_eq!(moves.len(), row[2].split(' ').count());
            for (mv, value) in moves {
                let pair = format!("{}={value}", game.format_move(mv));
                assert!(row[2].split(' ').any(|known| known == pair), "{}: {pair}", row[0]);
            }
        }
        let refusal = tablebase.value(&Game::new(Variant::Shogi));
        assert!(matches!(refusal, Err::<Score, _>(TableError::Unsolved(Variant::Shogi))));
    }
}

fn rows_of(variant: &str) -> Vec<Vec<&'static str>> {
    crate::common::rows(SMALL_GAMES).filter(|row| row[0] == variant).collect()
}

#[test]
fn probe_gives_every_row_of_the_small_games() {
    let variants: BTreeSet<_> = crate::common::rows(SMALL_GAMES).map(|row| row[0]).collect();
    assert_eq!(variants.len(), 5);
    for variant in variants {
        let rows = rows_of(variant);
        let input: String = rows.iter().map(|row| format!("{}\n", row[1])).collect();
        let answers = printed(&["probe", "--variant-file", GAMES, "--variant", variant], &input);
        assert_eq!(answers.lines().count(), rows.len());
        for (answer, row) in crate::common::rows(&answers).zip(rows) {
            assert_eq!(answer[..2], row[1..3], "{variant}");
            let [mut found, mut known] =
                [answer[2], row[3]].map(|it| Vec::from_iter(it.split(' ')));
            found.sort_unstable();
            known.sort_unstable();
            assert_eq!(found, known, "{variant}: {}", row[1]);
        }
    }
}

#[test]
fn one_tablebase_serves_many_games_at_once() {
    let variants = Variants::parse(&std::fs::read_to_string(GAMES).unwrap()).unwrap();
    let cache = tempfile::tempdir().unwrap();
    let tablebase = Tablebase::with_host(Arc::new(NativeHost::with_cache(cache.path())));
    let check = |name: &str| {
        for row in rows_of(name) {
            let game = Game::from_sfen(variants.get(name).unwrap(), row[1]).unwrap();
            assert_eq!(tablebase.value(&game).unwrap().to_string(), row[2], "{row:?}");
        }
    };
    std::thread::scope(|scope| {
        for name in ["cats", "nodrops", "nine_lance"] {
            scope.spawn(move || check(name));
        }
    });
    let refusal = tablebase.value(&Game::new(Variant::GoroGoro));
    assert!(matches!(refusal, Err(TableError::Unsolved(Variant::GoroGoro))), "{refusal:?}");
}

#[test]
fn json_gives_an_endless_value_a_result_and_no_plies() {
    for (value, result) in [("+?", "win"), ("-?", "loss")] {
        let sfen = rows_of("nine_lance").iter().find(|row| row[2] == value).unwrap()[1];
        let flags = ["probe", "--json", "--variant-file", GAMES, "--variant", "nine_lance"];
        let answer: serde_json::Value = serde_json::from_str(&printed(&flags, sfen)).unwrap();
        let fields = ["value", "result", "plies"].map(|name| answer[name].clone());
        assert_eq!(fields, [json!(value), json!(result), json!(null)]);
    }
}

#[test]
fn an_ignored_rule_is_named_and_the_halfmove_clock_changes_no_value() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "[short:dobutsu]\nnMoveRule = 5\n").unwrap();
    let flags = ["--variant-file", file.path().to_str().unwrap()];
    let clocks = [0, 9, 10].map(|clock| format!("1l1/1c1/1C1/ELG[] w - - {clock} 1\n")).concat();
    let output = run(&[&["probe"], &flags[..]].concat(), clocks.as_str());
    assert_eq!(output.stderr, b"raion: these values ignore nMoveRule\n");
    assert_eq!(
        output.stdout,
        printed(&["probe", "1l1/1c1/1C1/ELG b - 1"], "").repeat(3).as_bytes()
    );

    let answer = printed(&[&["probe", "--json"], &flags[..]].concat(), "1l1/3/3/1L1 b C 1");
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert_eq!(answer["ignored_rules"], json!(["nMoveRule"]));
    let report = printed(&[&["solve", "--sfen", "1l1/3/3/1L1 b C 1"], &flags[..]].concat(), "");
    assert!(report.contains("\nignored rules: nMoveRule\n"), "{report}");
}

#[test]
fn a_position_without_a_table_is_a_bad_line() {
    let output = run(&["probe", "--variant", "gorogoro"], "startpos\n2k2/5/5/5/5/2K2 b G 1\n");
    assert!(output.stderr.starts_with(b"raion: line 1: gorogoro has no table: its "), "{output:?}");
    assert!(output.stdout.starts_with(b"2k2/5/5/5/5/2K2 b G 1\t") && !output.status.success());
}

#[test]
fn probe_writes_moves_as_the_library_does_where_pieces_turn_over() {
    let kyoto = Variants::default().get("kyotoshogi").unwrap();
    for (variant, sfen) in [(kyoto, "4k/5/5/5/K4 b S 1"), (kyoto, "4k/5/5/2+S2/K4 b - 1")] {
        let game = Game::from_sfen(variant, sfen).unwrap();
        let answer = printed(&["probe", "--variant", &variant.to_string(), sfen], "");
        let moves = answer.trim_end().rsplit('\t').next().unwrap().split(' ');
        let found: BTreeSet<_> = moves.map(|it| it.split('=').next().unwrap().into()).collect();
        let legal = game.legal_moves().into_iter().map(|mv| game.format_move(mv).to_string());
        assert_eq!(found, legal.collect());
    }
}

#[test]
fn a_position_may_be_quoted_or_not_and_come_with_moves() {
    assert_eq!(
        printed(&["probe", "gle/1c1/1C1/ELG", "b", "-", "1", "startpos"], ""),
        START.repeat(2)
    );
    let answer = printed(&["probe", "position startpos moves 2c2b"], "");
    assert!(answer.starts_with("gle/1C1/3/ELG w C 2\t+75\t"), "{answer}");
}

#[test]
fn drops_are_written_in_the_alphabet_of_the_position() {
    assert!(printed(&["probe", "1k1/3/3/1K1 b P 1"], "").contains(" P*2b="));
    assert!(printed(&["probe", "1l1/3/3/1L1 b C 1"], "").contains(" C*2b="));
}

#[test]
fn decided_positions_have_no_distance() {
    let positions = "L2/3/2l/3 w - 1\nL2/3/2l/3 b - 1\n";
    assert_eq!(printed(&["probe"], positions), "L2/3/2l/3 w - 1\t-0\t\nL2/3/2l/3 b - 1\t+0\t\n");
    assert_eq!(
        printed(&["probe"], "lEG/EGL/1CC/3 b - 1"),
        "lEG/EGL/1CC/3 b - 1\t-0\t\n",
        "no move"
    );
    // Here the loser still has a move to make.
    let janggi = printed(&["probe", "--variant", "twelvejanggi"], positions);
    assert!(janggi.starts_with("L2/3/2l/3 w - 1\t-0\t1c1d=-1 "), "{janggi}");
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut probe = crate::common::Process::spawn(crate::common::raion().arg("probe"));
    for _ in 0..3 {
        assert_eq!(probe.send("startpos").next_line().unwrap(), START.trim_end());
    }
    assert!(probe.finish().is_empty());
}

#[test]
fn json_says_the_same() {
    let answer = printed(&["probe", "--json", "startpos"], "");
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    assert_eq!((&answer["value"], &answer["plies"]), (&json!("-78"), &json!(78)));
    assert_eq!(
        answer["moves"][0],
        json!({"move": "2c2b", "value": "-76", "result": "loss", "plies": 76})
    );
}

#[test]
fn a_fen_is_read_wherever_an_sfen_is() {
    for tail in ["[-] w 0 1", "[] w - - 0 1", " w - - 0 1", "/ w 0 1"] {
        let fen = format!("gle/1c1/1C1/ELG{tail}");
        assert_eq!(printed(&["probe", &fen], ""), START);
        assert_eq!(Game::from_sfen(Variant::Dobutsu, &fen).unwrap(), Game::new(Variant::Dobutsu));
    }
    let lines = "position fen gle/1c1/1C1/ELG w moves b2b3\ngle/1C1/3/ELG[C] b - - 0 1\n";
    assert_eq!(
        printed(&["probe"], lines),
        printed(&["probe", "startpos moves 2c2b"], "").repeat(2)
    );
    let value = |start| printed(&["solve", "--sfen", start], "").lines().last().map(String::from);
    assert_eq!(value("1l1/1c1/1C1/1L1[] b 0 1"), value("1l1/1c1/1C1/1L1 w - 2"));

    // `w` is the second player in an SFEN, so what may be one is never taken for a FEN.
    let parse = |text| Game::from_sfen(Variant::Dobutsu, text).map_err(|error| error.to_string());
    assert_eq!(parse("gle/1c1/1C1/ELG w - 1").unwrap().sfen(), "gle/1c1/1C1/ELG w - 1");
    assert!(parse("gle/1c1/1C1/ELG w").unwrap_err().contains("the SFEN has no hand"));
    assert!(parse("gle/1c1/1C1/ELG[C w").unwrap_err().contains("does not end with ]"));
}

#[test]
fn successors_are_the_positions_that_the_moves_lead_to() {
    let sfen = "1l1/1C1/3/1L1 b C 7";
    let row = printed(&["probe", "--successors", sfen], "");
    let (plain, column) = row.trim_end().rsplit_once('\t').unwrap();
    assert_eq!(format!("{plain}\n"), printed(&["probe"], &row));
    let answer = printed(&["probe", "--successors", "--json", sfen], "");
    let answer: serde_json::Value = serde_json::from_str(&answer).unwrap();
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!([moves.len(), column.split(',').count()], [15; 2]);
    for (mv, listed) in moves.iter().zip(column.split(',')) {
        let mut game = Game::from_sfen(Variant::Dobutsu, sfen).unwrap();
        game.play(game.parse_move(mv["move"].as_str().unwrap()).unwrap()).unwrap();
        assert_eq!([mv["sfen"].as_str().unwrap(), listed], [&game.sfen(); 2]);
    }
}

#[test]
fn with_errors_a_client_gets_an_answer_to_a_bad_line() {
    let mut probe =
        crate::common::Process::spawn(crate::common::raion().args(["probe", "--json", "--errors"]));
    let mut ask = |line: &[u8]| -> serde_json::Value {
        serde_json::from_str(&probe.send_bytes(line).next_line().unwrap()).unwrap()
    };
    let cause = "rank d has 2 squares, but the board has 3 files";
    assert_eq!(ask(b"gle/1c1/1C1/EL b - 1\n"), json!({"error": cause, "line": 1}));
    assert_eq!(ask(b"\xff\n")["line"], 2);
    assert_eq!(ask(b"startpos\n")["value"], "-78");

    let output = run(&["probe", "--errors"], "gle/1c1/1C1/EL b - 1\nstartpos");
    assert_eq!((output.status.code(), output.stderr.len()), (Some(1), 0));
    assert_eq!(output.stdout, format!("line 1\terror\t{cause}\n{START}").as_bytes());
}

#[test]
fn many_lines_of_several_tables_are_answered_in_order() {
    let lines = "startpos\n1l1/1c1/1C1/1L1 b - 1\n1l1/3/3/1L1 b C 1\n";
    assert!(printed(&["probe"], &lines.repeat(2000)) == printed(&["probe"], lines).repeat(2000));
}

#[test]
fn a_bad_line_is_named_and_the_others_are_answered() {
    let input =
        b"\xef\xbb\xbfstartpos\r\n\r\nhello\n\xff\ng1e/1c1/1C1/ELG b - 1\n gle/1c1/1C1/ELG\tb - 1";
    let output = run(&["probe"], input);
    assert_eq!(output.status.code(), Some(1));
    assert_eq!(String::from_utf8(output.stdout).unwrap(), START.repeat(2));
    let errors = String::from_utf8(output.stderr).unwrap();
    let errors: Vec<_> = errors.lines().collect();
    assert!(errors.len() == 3 && errors[0].starts_with("raion: line 3: "), "{errors:?}");
    assert_eq!(errors[1], "raion: line 4: the line is not UTF-8 (byte 1)");
    assert_eq!(errors[2], "raion: line 5: the second player has no lion");
}

#[test]
fn the_larger_games_are_refused() {
    for (command, input) in [("solve", ""), ("probe", ""), ("probe", "startpos")] {
        let output = run(&[command, "--variant", "gorogoro"], input);
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains("gorogoro has no table"));
    }
}

#[test]
fn solve_verifies_and_counts_a_game_with_pieces_left_out() {
    let report = printed(&["solve", "--sfen", "1l1/1c1/1C1/EL1 b - 1", "--verify", "--census"], "");
    let figure = |name: &str| -> u64 {
        let line = report.lines().find_map(|line| line.strip_prefix(name));
        line.unwrap_or_else(|| panic!("no {name} in {report}")).parse().unwrap()
    };
    assert!(report.contains("entries agree with their successors"), "{report}");
    assert_eq!(figure("won: ") + figure("drawn: ") + figure("lost: "), figure("not terminal: "));
    assert!(figure("reachable: ") > figure("not terminal: "));
}

#[test]
#[ignore = "verifies two whole games"]
fn the_full_games_verify_and_the_census_is_tanakas() {
    printed(&["solve", "--variant", "twelvejanggi", "--verify"], "");
    let census = "reachable: 246803167\nnot terminal: 99485568\nwon: 56474473\ndrawn: 2682700\nlost: 40328395\n";
    assert!(printed(&["solve", "--verify", "--census"], "").ends_with(census));
}
