//! `raion play`, with its input from a pipe.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::common::{Process, raion};
use raion::{Game, Variant, Variants};
use serde_json::Value;

pub fn play_in(folder: &Path, options: &[&str], input: &str) -> String {
    let mut command = raion();
    command.current_dir(folder).args(["play", "--movetime=20"]).args(options);
    Process::spawn(&mut command).send(input).finish().join("\n")
}

pub fn play(options: &[&str], input: &str) -> String {
    play_in(tempfile::tempdir().unwrap().path(), options, input)
}

#[track_caller]
pub fn assert_says(output: &str, text: &str) {
    assert!(output.contains(text), "no {text:?} in:\n{output}");
}

#[test]
fn the_board_shows_owners_hands_and_the_last_move_without_colour() {
    let output = play(&["--ascii", "--sfen", "1l1/1C1/3/L2 b 2Eg 1"], "2b2a");
    let board = [
        "   v Raion  in hand: g",
        "     3      2      1",
        "  +------+------+------+",
        "  |      |[^+C ]|      | a",
        "  +------+------+------+",
        "  |      |[    ]|      | b",
        "  +------+------+------+",
        "  |      |      |      | c",
        "  +------+------+------+",
        "  | ^ L  |      |      | d",
        "  +------+------+------+",
        "   ^ You  in hand: E x2",
    ];
    assert_says(&output, &board.join("\n"));
    assert_says(&output, "You win (lion captured).");
    assert!(output.is_ascii() && !output.contains('\x1b'));
    assert_says(&play(&[], "quit"), "│ ▲🐘  │ ▲🦁  │ ▲🦒  │ d");
}

const USERS_GAMES: &str =
    concat!("--variant-file=", env!("CARGO_MANIFEST_DIR"), "/tests/data/records/variants.ini");

#[test]
fn every_game_is_played_saved_and_reviewed_with_no_other_file() {
    let users = Variants::parse(include_str!("../data/records/variants.ini")).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for name in users.names() {
        let game = Game::new(users.get(name).unwrap());
        let first = game.format_move(game.legal_moves()[0]);
        let input = format!("help\nmoves\nhint\n{first}\nsave {name}.kif");
        let output = play_in(folder.path(), &[USERS_GAMES, "--variant", name, "--level=3"], &input);
        assert_says(&output, &format!("1. You play {first} ("));
        let rows = output.lines().filter(|line| line.starts_with("  │"));
        let widths: HashSet<_> = rows.map(console::measure_text_width).collect();
        assert_eq!(widths.len(), 1, "{output}");

        let mut review = raion();
        review.current_dir(&folder).args([
            "review",
            "--json",
            "--nodes=50",
            &format!("{name}.kif"),
        ]);
        let review: Value = serde_json::from_slice(&review.output().unwrap().stdout).expect(name);
        assert_eq!([&review["variant"], &review["moves"][0]["move"]], [name, &first]);
    }
}

#[test]
fn the_board_and_the_help_fit_the_game() {
    let kyoto = play(&["--variant=kyotoshogi", "--sfen=2k2/5/5/5/+L1K2 b SP"], "+s@1c\nundo\n5e5d");
    for text in [
        "🐱 silver  🐘 bishop",
        "in hand: 🐱S/🐘+S  🐤P/🦒+P",
        "+S*1c (bishop dropped",
        "5e5d- (tokin to 5d, turns over)",
    ] {
        assert_says(&kyoto, text);
    }
    let tori = play(&["--variant=torishogi", "--sfen=3k3/7/7/7/7/7/+S2K3 b 2S"], "");
    for text in ["K phoenix", "in hand: S x2", "▲+S"] {
        assert_says(&tori, text);
    }
    let fickle = play(&[USERS_GAMES, "--variant=fickle"], "5e5d");
    assert_says(&fickle, "It did not turn back. For that, type undo and then 5e5d-.");
    let plain = play(&[USERS_GAMES, "--variant=nodrops"], "help").replace("nodrops", "");
    assert!(!plain.contains("drop") && !plain.contains("in hand"), "{plain}");
}

#[test]
fn the_second_player_sees_the_board_from_that_side() {
    let output = play(&["--side", "second", "--ascii"], "undo");
    assert_says(&output, "1. Raion plays");
    assert_says(&output, "| ^ e  | ^ l  | ^ g  | a");
    assert_says(&output, "You have no move to take back.");
}

#[test]
fn mistakes_are_explained_and_the_game_goes_on() {
    let output = play(&[], "3d3c\nc*3c\n9i9h\n\x1b[2Jhello\n\n２Ｃ-２Ｂ");
    assert_says(&output, "You cannot play 3d3c: an elephant steps diagonally.");
    assert_says(&output, "You cannot play C*3c: there is no chick in hand.");
    assert_says(&output, "9i is not on the 3x4 board");
    assert_says(&output, r#""\u{1b}[2Jhello" is not a move or a command."#);
    assert_says(&output, "1. You play 2c2b (chick to 2b, takes the chick).");
    assert!(!output.contains('\x1b'));
}

#[test]
fn moves_have_exact_values_and_a_hint_is_perfect_at_any_level() {
    let output = play(&["--level=0", "--sfen", "gle/1c1/LC1/E1G w - 1"], "moves\nhint");
    assert_says(&output, "2a1b    +81  wins in 81 plies");
    assert_says(&output, "2a3b     -2  loses in 2 plies");
    assert_says(&output, "It wins in 77 plies.");
}

#[test]
fn undo_takes_back_a_resignation_and_then_both_players_moves() {
    let output = play(&[], "2c2b\nresign\n1d1c\nundo\nundo\nboard");
    assert_says(&output, "Raion wins (resignation).");
    assert_says(&output, "The game is over.");
    assert_says(&output, "You take back 2c2b.");
    assert_says(&output, "SFEN: gle/1c1/1C1/ELG b - 1");
}

#[test]
fn the_rules_are_those_of_the_game_being_played() {
    let rules = |variant| play(&["--variant", variant], "rules");
    assert_says(&rules("dobutsu"), "giraffe steps forward, backward or sideways");
    assert_says(&rules("twelvejanggi"), "No piece may be dropped on the far rank.");
    assert_says(&rules("gorogoroplus"), "rabbit jumps");
    assert!(!rules("gorogoro").contains("rabbit"));
    assert_says(&rules("shogi"), "declare to win");
}

#[test]
fn an_entering_king_can_declare() {
    let entered = "RRBBK4/GGGGSSSS1/9/9/9/9/9/9/4k4 b - 1";
    assert_says(&play(&["--sfen", entered], "declare"), "You win (declaration).");
    assert_says(&play(&["--variant=shogi"], "declare"), "You cannot declare");
}

#[test]
fn save_asks_before_it_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("my game.kif");
    fs::write(&file, "precious").unwrap();
    for answer in ["", "\nn", "\n", "\n2c2b"] {
        assert_says(
            &play_in(folder.path(), &[], &format!("save my game.kif{answer}")),
            "Not saved.",
        );
        assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    }
    let output = play_in(folder.path(), &[], "2c2b\nsave no/such.kif\nsave \"my game.kif\"\ny");
    assert_says(&output, "Cannot save no/such.kif");
    assert_says(&fs::read_to_string(&file).unwrap(), "   1 ２二ひよこ(23)");
}

#[test]
fn save_takes_the_format_from_the_name_and_refuses_one_that_cannot_hold_the_game() {
    let folder = tempfile::tempdir().unwrap();
    let output = play_in(folder.path(), &[], "2c2b\nsave game.csa");
    assert_says(&output, "Cannot save game.csa: CSA holds only shogi and minishogi, not dobutsu");
    assert!(!folder.path().join("game.csa").exists());

    play_in(folder.path(), &["--variant=shogi"], "7g7f\nsave a.csa\nsave a.ki2u\nsave a.jkf");
    for (name, text) in [("a.csa", "+7776FU"), ("a.ki2u", "▲７六歩"), ("a.jkf", "HIRATE")] {
        assert_says(&fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn the_examples_of_moves_give_no_solution_away() {
    let examples = |options: &[&str]| {
        let output = play(options, "help\nwhat");
        let hints = output.lines().filter_map(|line| Some(line.split_once("Type a move")?.1));
        let words = hints.flat_map(|hint| hint.split([' ', ',', '.']));
        let moves = words.filter(|word| word.contains(|symbol: char| symbol.is_ascii_digit()));
        moves.map(str::to_owned).collect::<Vec<_>>()
    };
    for sfen in ["1gl/1e1/1LG/1e1 b 2c 1", "1l1/3/3/1L1 w Cc 1", "4k4/9/4P4/9/9/9/9/9/9 b GP 1"] {
        let variant = if sfen.contains('9') { Variant::Shogi } else { Variant::Dobutsu };
        let (game, examples) =
            (Game::from_sfen(variant, sfen).unwrap(), examples(&["--sfen", sfen]));
        assert_eq!(examples.len(), 6);
        assert!(examples.iter().all(|mv| game.parse_move(mv).is_err()), "{sfen}: {examples:?}");
    }
    assert_eq!(examples(&[])[0], "2c2b");
}
