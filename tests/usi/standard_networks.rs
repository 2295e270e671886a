//! YaneuraOu's `nn.bin`, through `EvalFile`, `EvalDir` and `FV_SCALE`.

use std::fs;

use tempfile::TempDir;

use super::*;

const BARE_KINGS: &str = "position sfen 4k4/9/9/9/9/9/9/9/4K4 b - 1";

/// A K-P network whose output is always `output`.
fn constant_network(output: i32) -> Vec<u8> {
    let header = [0x7AF3_2F16_u32, 0x5C64_64A9, 0, 0x3F57_15FF].map(u32::to_le_bytes).concat();
    let (transformer, hidden) = (vec![0; 1711 * 512], vec![0; 32 * (4 + 512) + 32 * (4 + 32)]);
    let hash = 0x6333_7156_u32.to_le_bytes();
    [&header, &transformer, &hash[..], &hidden, &output.to_le_bytes(), &[0; 32]].concat()
}

/// A folder with `nn.bin`, and the command that chooses it.
fn folder(bytes: &[u8]) -> (TempDir, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nn.bin"), bytes).unwrap();
    let command = format!("setoption name EvalDir value {}", folder.path().display());
    (folder, command)
}

fn value(script: &str) -> String {
    run(&format!("{script}\n{BARE_KINGS}\neval")).pop().unwrap().replace("Evaluation: ", "")
}

#[test]
fn the_options_may_come_in_any_order() {
    let ((_first, directory), (second, _)) =
        (folder(&constant_network(-4810)), folder(&constant_network(480_000)));
    let file = format!("setoption name EvalFile value {}", second.path().join("nn.bin").display());
    let scale = "setoption name FV_SCALE value 24";

    assert_eq!(value(&directory), "-300");
    assert_eq!(value(&format!("{directory}\nsetoption name EvalFile value <empty>")), "-300");
    assert_eq!(value(&format!("{scale}\n{directory}")), "-200");
    assert_eq!(value(&format!("{file}\n{directory}\n{scale}")), "20000");
    assert_eq!(value(&format!("{directory}\nsetoption name EvalDir value <empty>")), value(scale));
}

#[test]
fn the_search_uses_it_and_forgets_the_values_of_another_scale() {
    let (_folder, directory) = folder(&constant_network(-4800));
    let searched = format!("{directory}\n{BARE_KINGS}\ngo depth 5");
    assert_eq!(score(&run(&format!("{directory}\n{BARE_KINGS}\ngo depth 1"))), "cp 300");
    let rescaled = format!("{searched}\nsetoption name FV_SCALE value 48\ngo depth 1");
    assert_eq!(score(&run(&rescaled)), "cp 100");
}

#[test]
fn a_mating_problem_needs_no_attacking_king() {
    let (_folder, directory) = folder(&constant_network(0));
    let problem = "position sfen 3sks3/9/4S4/9/9/8B/9/9/9 b S2rb4g4n4l18p 1";
    assert_eq!(score(&run(&format!("{directory}\n{problem}\ngo depth 5"))), "mate 3");
}

#[test]
fn another_game_keeps_its_own_network() {
    let (_folder, directory) = folder(&constant_network(0));
    let ask = "setoption name USI_Variant value checkshogi\neval";
    let lines = run(&format!("{directory}\n{ask}"));
    let warning = "info string EvalDir is not used: it is a network for shogi, not for checkshogi";
    assert_eq!((&*lines[0], &lines[1..]), (warning, &run(ask)[..]));
}

#[test]
fn a_refused_folder_leaves_the_old_network() {
    let whole = constant_network(1600);
    let ((_first, good), (_second, cut)) = (folder(&whole), folder(&whole[..5000]));
    assert_one_error(&run(&cut), "nn.bin: it is damaged: it is truncated");
    assert_one_error(&run(&format!("{good}/missing")), "nn.bin: it cannot be read");
    assert_eq!(value(&format!("{good}\n{cut}")), "100");
}
