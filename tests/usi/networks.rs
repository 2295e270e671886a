//! The option `EvalFile`, and the levels on the larger boards.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use crate::common::{Process, field};
use crate::{assert_one_error, best_moves, errors, last_info, run, score, starting_with};

const GORO_GORO: &str = "position sfen sgkgs/5/1ppp1/1PPP1/5/SGKGS b - 1";
const SHOGI: &str = "position sfen lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1";

fn constant_network(tempo: i16) -> Vec<u8> {
    constant_network_for([5, 6], 2430, tempo)
}

/// A version 1 file, as docs/networks.md lays it out, that gives the mover `tempo`.
fn constant_network_for(board: [u8; 2], inputs: usize, tempo: i16) -> Vec<u8> {
    let zeros = vec![0; 2 * (inputs * 64 + 16 * (2 * 64 + 2))];
    let contents = [&b"RAIONNET\x01\0\0\0"[..], &board, &zeros, &tempo.to_le_bytes()].concat();
    [&contents[..], &crc32fast::hash(&contents).to_le_bytes()].concat()
}

/// A version 3 file for Goro Goro, in which only the last lane of the mover's sum says anything.
fn wide_network(lanes: u16) -> Vec<u8> {
    let (width, escaped) =
        (usize::from(lanes), |it: i16| [&[0x80][..], &it.to_le_bytes()].concat());
    let shape = [2430, lanes, 16].map(u16::to_le_bytes).concat();
    let header =
        [&b"RAIONNET\x03\0\0\0\x05\x06"[..], &3_421_214_409_u32.to_le_bytes(), &shape, b"\x01g"];
    let bias_row = [vec![0; width - 1], escaped(256)].concat();
    // Half, squared, times one, times a worth of -2000.
    let unit = [vec![0; width - 1], escaped(1024), vec![0; width + 1], escaped(-2000)].concat();
    let (rows, rest) = (vec![0; 2429 * width], vec![0; 15 * (2 * width + 2)]);
    let tempo = vec![(-8_i8).cast_unsigned()];
    let contents = [header.concat(), bias_row, rows, unit, rest, tempo].concat();
    [&contents[..], &crc32fast::hash(&contents).to_le_bytes()].concat()
}

fn load(path: &Path) -> String {
    format!("setoption name EvalFile value {}", path.display())
}

/// The score and the nodes of a search after `script`.
fn outcome(script: &str, position: &str) -> (String, String) {
    let lines = run(&format!("{script}\n{position}\ngo depth 1"));
    (score(&lines), field(last_info(&lines), "nodes").unwrap().to_owned())
}

#[test]
fn a_file_replaces_the_network_of_its_own_game_until_it_is_unset() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("my network.nnue");
    fs::write(&path, constant_network(-1000)).unwrap();
    let bare_kings = "position sfen 2k2/5/5/5/5/2K2 b - 1";
    // What the old network has left in the hash table must not be believed.
    let loaded = format!("{bare_kings}\ngo depth 5\n{}", load(&path));

    assert_eq!(errors(&run(&loaded)), [""; 0]);
    assert_eq!(outcome(&loaded, bare_kings).0, "cp 1000");
    assert_eq!(outcome(&loaded, SHOGI), outcome("", SHOGI));
    let unset = format!("{}\nsetoption name EvalFile value <empty>", load(&path));
    assert_eq!(outcome(&unset, bare_kings), outcome("", bare_kings));

    let mut engine = Process::start();
    engine.send(&format!("{GORO_GORO}\ngo infinite")).expect("info depth");
    assert_eq!(errors(&engine.send(&load(&path)).sync()), [""; 0]);
    engine.send("stop").best_move();
    assert_eq!(score(&engine.send(&format!("{bare_kings}\ngo depth 1")).finish()), "cp 1000");
}

#[test]
fn a_file_states_its_own_width() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("wide");
    for lanes in [64, 128, 192, 256] {
        fs::write(&path, wide_network(lanes)).unwrap();
        assert_eq!(outcome(&load(&path), "position sfen 2k2/5/5/5/5/2K2 b - 1").0, "cp 508");
    }
    for lanes in [96, 320] {
        fs::write(&path, wide_network(lanes)).unwrap();
        assert_one_error(&run(&load(&path)), &format!("it has {lanes} lanes"));
    }
}

#[test]
fn a_network_for_other_rules_is_left_unused_and_the_client_is_told_once() {
    let directory = tempfile::tempdir().unwrap();
    let (small, large) = (directory.path().join("5x6"), directory.path().join("9x9"));
    fs::write(&small, constant_network(-1000)).unwrap();
    fs::write(&large, constant_network_for([9, 9], 4422, -1000)).unwrap();
    let choose = |game| format!("setoption name UCI_Variant value {game}");
    let warnings = |path: &Path, game| {
        let go = "position startpos\ngo depth 1\n".repeat(2);
        let lines = run(&format!("{}\n{}\n{go}", load(path), choose(game)));
        assert_eq!((errors(&lines).len(), best_moves(&lines).len()), (0, 2), "{lines:#?}");
        starting_with(&lines, "info string EvalFile")
            .into_iter()
            .map(String::from)
            .collect::<Vec<_>>()
    };

    assert_eq!(warnings(&small, "gorogoroplus"), [""; 0]);
    assert_eq!(warnings(&large, "shogi"), [""; 0]);
    for (path, own, game) in [
        (&large, "shogi", "checkshogi"),
        (&small, "gorogoro", "shogi"),
        (&small, "gorogoro", "micro"),
    ] {
        let expected =
            format!("info string EvalFile is not used: it is a network for {own}, not for {game}");
        assert_eq!(warnings(path, game), [expected]);
        let loaded = format!("{}\n{}", load(path), choose(game));
        assert_eq!(
            outcome(&loaded, "position startpos"),
            outcome(&choose(game), "position startpos")
        );
    }
}

#[test]
fn a_bad_file_is_refused_and_the_old_network_stays() {
    let directory = tempfile::tempdir().unwrap();
    let (good, bad) = (directory.path().join("good"), directory.path().join("bad"));
    let bytes = constant_network(-1000);
    fs::write(&good, &bytes).unwrap();
    let changed = |at: usize, byte| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    let check = |path: &Path, cause| {
        let script = format!("{}\n{}", load(&good), load(path));
        assert_one_error(&run(&script), cause);
        assert_eq!(outcome(&script, GORO_GORO), outcome(&load(&good), GORO_GORO));
    };

    check(&bad, "cannot be read");
    check(directory.path(), "not an ordinary file");
    for (contents, cause) in [
        (Vec::new(), "not a Raion network"),
        (b"<html>Not found</html>".to_vec(), "not a Raion network"),
        (changed(8, 9), "format version 9"),
        (changed(12, 7), "7x6"),
        (changed(5000, 1), "checksum"),
        (bytes[..5000].to_vec(), "truncated"),
    ] {
        fs::write(&bad, contents).unwrap();
        check(&bad, cause);
    }
}

#[test]
fn a_low_level_varies_with_the_seed_and_reports_the_move_that_it_plays() {
    let play = |level, seed| {
        let options = format!("Skill_Level value {level}\nsetoption name Seed value {seed}");
        let lines = run(&format!("setoption name {options}\n{SHOGI}\ngo depth 3"));
        let infos = starting_with(&lines, "info depth");
        assert!(infos.iter().all(|info| field(info, "multipv") == Some("1")), "{lines:#?}");
        assert_eq!(field(last_info(&lines), "pv"), Some(best_moves(&lines)[0]));
        best_moves(&lines)[0].to_owned()
    };
    let moves = |level| (1..=8).map(|seed| play(level, seed)).collect::<HashSet<_>>().len();
    assert!(moves(4) > 2);
    assert_eq!(moves(20), 1);
    assert_eq!(play(4, 1), play(4, 1));
}
