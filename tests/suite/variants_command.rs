//! `raion variants` and `--variant-file`.

use std::fs;

use tempfile::TempDir;

use crate::common;

const LONG: &str = "[longdobutsu:dobutsu]\nmaxRank = 5\nstartFen = gle/1c1/3/1C1/ELG[-] w\n";

const SHIFTED: &str = "[shifted:dobutsu]\nstartFen = gle/1c1/1C1/ELG[-] b\n";

struct Desk(TempDir);

impl Desk {
    fn with(file: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        desk.write(file);
        desk
    }

    fn write(&self, file: &str) {
        fs::write(self.0.path().join("long.ini"), file).unwrap();
    }

    /// What the command prints, on stdout and then on stderr.
    #[track_caller]
    fn run(&self, words: &str, status: i32) -> String {
        let mut command = common::raion();
        let output = command.current_dir(&self.0).args(words.split_whitespace()).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{words}: {text}");
        text
    }

    #[track_caller]
    fn expect(&self, words: &str, status: i32, part: &str) {
        let text = self.run(words, status);
        assert!(text.contains(part), "{words}: {text}");
    }
}

#[test]
fn every_built_in_game_is_listed_and_shown() {
    let desk = Desk::with("");
    let list = desk.run("variants", 0);
    let names: Vec<_> = list.lines().map(|line| line.split(' ').next().unwrap()).collect();
    assert_eq!(names, common::variant_names());
    for name in names {
        desk.expect(&format!("variants {name}"), 0, "You win by");
    }
    let left_quail = "     . . | . .\n     . . | . .\n     . . L . .\n     . o . \\ .\n";
    desk.expect("variants torishogi --ascii", 0, left_quail);
    desk.expect("variants chess", 2, "the variants are dobutsu");
}

#[test]
fn a_check_names_each_refusal_and_the_games_that_load() {
    let desk = Desk::with(&format!("[castle:minishogi]\ncastling = true\n{SHIFTED}"));
    let refusal = "[castle], line 2, castling: Raion has no castling";
    desk.expect("variants long.ini", 1, &format!("refused: {refusal}\nshifted  3x4"));
    desk.expect("variants --check long.ini", 1, "1 of 2 sections refused");
    desk.expect("openings --variant-file long.ini --variant castle", 1, refusal);
    desk.write(&"#".repeat((1 << 20) + 1));
    desk.expect("play --variant-file long.ini", 1, "long.ini: the file is larger than 1 MiB");
}

#[test]
fn another_start_keeps_the_table_and_a_large_game_has_none() {
    let desk = Desk::with(SHIFTED);
    desk.expect("probe --variant-file long.ini startpos", 0, "ELG w - 1\t-78");
    desk.expect("solve --variant-file long.ini", 0, "value of the start: -78");
    desk.expect("puzzle --variant-file long.ini --seed 1", 0, "\t");
    desk.write("[large:gorogoro]\n");
    for command in ["solve", "probe startpos", "puzzle"] {
        desk.expect(&format!("{command} --variant-file long.ini"), 1, " has no table");
    }
    desk.write(&format!("{SHIFTED}{LONG}"));
    desk.expect("solve --variant-file long.ini", 1, "one of shifted, longdobutsu");
}

#[test]
fn openings_keep_the_checks_that_are_left() {
    let desk = Desk::with(
        "[three:minishogi]\ncheckCounting = true\nstartFen = rbsgk/4p/5/P4/KGSBR[-] w - - 3+3 0 1",
    );
    desk.expect("openings --variant-file long.ini --count 1", 0, "startpos moves ");
}

#[test]
fn a_match_once_begun_needs_no_file() {
    let (desk, engine) = (Desk::with(LONG), format!("--engine cmd={} nodes=100", common::RAION));
    let play = format!("match --variant-file long.ini --out long.jsonl {engine} name=A {engine}");
    desk.expect(&format!("{play} --games 4"), 0, "longdobutsu: 4 games");

    let longer = format!("{play} --games 5");
    desk.write(&format!("{LONG}nFoldRule = 3\n"));
    desk.expect(&longer, 1, "another definition of longdobutsu");
    desk.expect("report long.jsonl --variant-file long.ini", 1, "under other rules");
    desk.expect(&longer.replace("--variant-file long.ini", ""), 0, "longdobutsu: 5 games");
    desk.run("review long.jsonl --nodes 10", 0);
}
