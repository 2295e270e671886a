//! The coach, the puzzles, `load` and `level` in `raion play`.

use std::fs;

use crate::common::{Process, raion};
use crate::play::{assert_says, play, play_in};
use crate::puzzle::wins_within;
use raion::{Game, Variant};

fn coached(options: &[&str], sfen: &str, input: &str) -> String {
    play(&[&["--coach", "--ascii", "--sfen", sfen], options].concat(), input)
}

#[test]
fn the_coach_shows_the_reply_that_takes_the_lion_even_in_a_lost_game() {
    let output = coached(&[], "gle/1c1/1C1/ELG b - 1", "2d3c\nundo\nboard");
    assert!(!output.contains("Careful"), "{output}");

    let output = coached(&[], "1le/gc1/1C1/ELG b - 1", "2d3c\ny\nboard");
    assert_says(
        &output,
        "Your lion can be taken. Raion can play 3b3c (giraffe to 3c, takes the lion).",
    );
    assert_says(&output, "SFEN: 1le/gc1/1C1/ELG b - 1");
    assert!(!output.contains("ply") && !output.contains("plies"), "{output}");
}

#[test]
fn a_move_that_is_not_taken_back_is_punished() {
    let output = coached(&["--level=20"], "1le/gc1/1C1/ELG b - 1", "2d3c\nn");
    assert_says(&output, "Raion wins (lion captured).");
}

#[test]
fn the_coach_names_the_plainest_harm() {
    for (variant, sfen, mv, warning) in [
        ("dobutsu", "3/3/2l/L2 b G 1", "G*3a", "Raion's lion can walk to your end"),
        ("dobutsu", "g2/leG/1C1/EL1 b c 1", "1b1a", "Now Raion can win in 3 moves."),
        ("dobutsu", "1le/gc1/1C1/ELG w - 1", "3b3c", "Your giraffe can be taken."),
        ("minishogi", "rbsgk/4p/5/P4/KGSBR b - 1", "1e1c", "Your rook can be taken."),
        ("gorogoro", "4k/5/5/g4/5/K4 b Sg 1", "S*3c", "Your lion can be trapped."),
        ("gorogoro", "4k/2G2/4G/5/5/K4 b S2gs 1", "S*5a", "You could have won in 1 move."),
        ("checkshogi", "4k4/9/9/9/9/9/9/3PPP3/4K4 b r 1", "5h5g", ""),
    ] {
        let output = coached(&["--variant", variant], sfen, &format!("{mv}\ny"));
        assert_eq!(output.contains("Careful"), !warning.is_empty(), "{output}");
        assert_says(&output, warning);
    }
}

#[test]
fn the_coach_comes_and_goes() {
    let start = ["--sfen", "1le/gc1/1C1/ELG b - 1"];
    assert!(!play(&start, "2d3c").contains("Careful"));
    assert_says(&play(&start, "coach\n2d3c"), "Careful");
    assert!(!play(&start, "coach on\ncoach off\n2d3c").contains("Careful"));
}

/// What the program says up to a line that starts with `end`, and the rest of that line.
fn read_to(program: &mut Process, end: &str) -> String {
    let lines = program.until(end);
    lines.last().unwrap()[end.len()..].to_owned()
}

#[test]
fn puzzles_get_harder_and_minimax_agrees_with_them() {
    for variant in [Variant::Dobutsu, "minishogi".parse().unwrap()] {
        let name = variant.to_string();
        let mut program = Process::spawn(raion().args(["play", "--seed=1", "--variant", &name]));
        for moves in [1, 1, 1, 2] {
            program.send("puzzle");
            for left in (1..=moves).rev() {
                assert!(read_to(&mut program, "Find the win in ").starts_with(&left.to_string()));
                program.send("board\nhint");
                let mut game = Game::from_sfen(variant, &read_to(&mut program, "SFEN: ")).unwrap();
                let hint = read_to(&mut program, "Try ");
                let (key, solver) = (hint.split(' ').next().unwrap(), game.turn());
                assert!(!wins_within(&mut game, solver, 2 * left - 2));
                for mv in game.legal_moves() {
                    let (text, mut next) = (game.format_move(mv), game.clone());
                    next.play(mv).unwrap();
                    if wins_within(&mut next, solver, 2 * left - 2) {
                        assert!(text == key || left < moves, "{text} is a second solution");
                    } else {
                        program.send(&text);
                        read_to(&mut program, "That move does not win in time.");
                    }
                }
                program.send(key);
            }
            read_to(&mut program, "Solved!");
        }
    }
}

#[test]
fn a_saved_game_is_loaded_with_its_rules_and_its_side() {
    let folder = tempfile::tempdir().unwrap();
    let saved =
        play_in(folder.path(), &["--variant=minishogi", "--side=second"], "board\nsave a.kif");
    let sfen = saved.lines().find(|line| line.starts_with("SFEN: ")).unwrap();
    let output = play_in(folder.path(), &[], "load \"a.kif\"\nboard");
    assert_says(&output, "Minishogi, against Raion");
    assert_says(&output, "You are the second player");
    assert_says(&output, sfen);
}

#[test]
fn a_broken_record_leaves_the_game_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("bad.kif"), "position startpos moves 2c2a").unwrap();
    let input = "2c2b\nboard\nload bad.kif\nload missing.kif\nload\nboard";
    let output = play_in(folder.path(), &["--level=20"], input);
    assert_says(&output, "Cannot load bad.kif: line 1");
    assert_says(&output, "Cannot load missing.kif: ");
    let boards: Vec<_> = output.lines().filter(|line| line.starts_with("SFEN: ")).collect();
    assert!(boards.len() == 2 && boards[0] == boards[1] && boards[0].ends_with(" 3"), "{output}");
}

#[test]
fn the_level_changes_in_mid_game() {
    let folder = tempfile::tempdir().unwrap();
    let output = play_in(folder.path(), &[], "level 21\nlevel\nlevel ２０\n2c2b\nsave a.kif");
    assert_says(&output, "Give a level from 0 to 20");
    assert_says(&output, "Raion plays at level 1 of 20.");
    assert_says(&output, "Raion plays 1a2b");
    assert_says(&fs::read_to_string(folder.path().join("a.kif")).unwrap(), "Raion level 20");
}
