//! The three dialects are one engine, and the recipes of docs/guis.md work.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::common::{Process, RAION, field};
use raion::{Game, Variant, Variants};

const DEPTH: u32 = 5;
const GAMES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants.ini");

/// A move in UCI's notation, and a score as `mate <moves>` or `cp <centipawns>`.
type Answer = (String, String);

/// Written apart from the engine's own translation, so as to check it.
fn uci_move(usi: &str, variant: Variant) -> String {
    let (files, ranks) = variant.size();
    let translate = |symbol| match symbol {
        b'1'..=b'9' => b'a' + files - (symbol - b'0'),
        b'a'..=b'i' => b'0' + ranks - (symbol - b'a'),
        b'*' => b'@',
        _ => symbol,
    };
    usi.bytes().map(translate).map(char::from).collect()
}

fn ask_for_bestmove(engine: &mut Process, lines: &str) -> Answer {
    let lines = engine.send(lines).send(&format!("go depth {DEPTH}")).until("bestmove");
    let [.., info, best] = &lines[..] else { panic!("{lines:?}") };
    let unit = field(info, "score").unwrap();
    (field(best, "bestmove").unwrap().into(), format!("{unit} {}", field(info, unit).unwrap()))
}

fn ask_usi(engine: &mut Process, variant: Variant, moves: &[String]) -> Answer {
    let position = format!("position startpos moves {}", moves.join(" "));
    let lines = format!("setoption name USI_Variant value {variant}\nusinewgame\n{position}");
    let (mv, score) = ask_for_bestmove(engine, &lines);
    let plies = score.strip_prefix("mate ").map(|plies| plies.parse::<i32>().unwrap());
    let mate = plies.map(|plies| format!("mate {}", (plies + plies.signum()) / 2));
    (uci_move(&mv, variant), mate.unwrap_or(score))
}

fn ask_uci(engine: &mut Process, variant: Variant, moves: &[String]) -> Answer {
    let position = format!("position startpos moves {}", moves.join(" "));
    let lines = format!("setoption name UCI_Variant value {variant}\nucinewgame\n{position}");
    ask_for_bestmove(engine, &lines)
}

fn ask_xboard(engine: &mut Process, variant: Variant, moves: &[String]) -> Answer {
    let moves = moves.join("\n");
    let lines = format!("new\nvariant {variant}\nforce\n{moves}\npost\nsd {DEPTH}\ngo");
    let lines = engine.send(&lines).until("move ");
    let [.., thinking, mv] = &lines[..] else { panic!("{lines:?}") };
    let score = match thinking.split(' ').nth(1).unwrap().parse::<i32>().unwrap() {
        mate if mate.abs() >= 100_000 => format!("mate {}", mate % 100_000),
        centipawns => format!("cp {centipawns}"),
    };
    (mv["move ".len()..].into(), score)
}

/// Up to `plies` random moves that do not decide the game.
fn random_opening(variant: Variant, plies: usize, random: &mut fastrand::Rng) -> Vec<String> {
    let mut game = Game::new(variant);
    for _ in 0..plies {
        game.play(random.choice(game.legal_moves()).unwrap()).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game.moves().iter().map(|&mv| game.format_move(mv)).collect()
}

fn assert_dialects_agree(table: &str, variants: &[Variant], step: usize) {
    let [mut usi, mut uci, mut xboard] = [(); 3].map(|()| Process::start());
    usi.send(&format!("usi\nsetoption name Tablebase value {table}"));
    usi.send("setoption name EnteringKingRule value NoEnteringKing");
    uci.send(&format!("uci\nsetoption name Tablebase value {table}"));
    xboard.send(&format!("xboard\noption Tablebase={table}"));
    usi.send(&format!("setoption name VariantPath value {GAMES}"));
    uci.send(&format!("setoption name VariantPath value {GAMES}"));
    xboard.send(&format!("option VariantPath={GAMES}"));
    let mut random = fastrand::Rng::with_seed(12);
    for &variant in variants {
        for plies in (0..30).step_by(step) {
            let moves = random_opening(variant, plies, &mut random);
            let expected = ask_usi(&mut usi, variant, &moves);
            let moves: Vec<_> = moves.iter().map(|mv| uci_move(mv, variant)).collect();
            assert_eq!(ask_uci(&mut uci, variant, &moves), expected, "{variant} {moves:?}");
            assert_eq!(ask_xboard(&mut xboard, variant, &moves), expected, "{variant} {moves:?}");
        }
    }
}

#[test]
fn a_search_gives_the_same_move_and_score_in_every_dialect() {
    use Variant::{Dobutsu, GoroGoro, GoroGoroPlus, Shogi, TwelveJanggi};
    assert_dialects_agree("off", &[Dobutsu, TwelveJanggi, GoroGoro, GoroGoroPlus, Shogi], 1);
}

#[test]
fn the_dialects_agree_in_the_wider_family_and_in_users_games() {
    let variants = Variants::from_bytes(&std::fs::read(GAMES).unwrap()).unwrap();
    let games: Vec<_> = Variant::built_in().skip(5).chain(variants.sections().flatten()).collect();
    assert_dialects_agree("off", &games, 7);
}

#[test]
fn the_table_gives_the_same_move_and_score_in_every_dialect() {
    assert_dialects_agree("auto", &[Variant::Dobutsu], 1);
}

#[test]
fn a_closed_stdout_is_a_quiet_exit_in_every_dialect() {
    for input in [
        "uci\nsetoption name UCI_Variant value shogi\ngo infinite\n",
        "xboard\nvariant shogi\nanalyze\n",
    ] {
        let mut command = crate::common::raion();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    }
}

#[test]
fn lishogis_clients_are_understood_and_answered_in_their_alphabet() {
    let mut engine = Process::without_table();
    for level in [-9, 20] {
        engine.send("setoption name Threads value 1\nsetoption name USI_Hash value 32");
        engine.send("setoption name USI_Variant value dobutsu");
        engine.send(&format!("setoption name Skill_Level value {level}"));
        engine
            .send("setoption name USI_MultiPV value 1\nsetoption name USI_AnalyseMode value true");
        assert_eq!(engine.send("usinewgame").sync(), [""; 0]);
        engine.send("position sfen rkb/1p1/1P1/BKR b - 1 moves ");
        engine.send("go movetime 1000.0 depth 3 nodes 5000 btime 0 wtime 0 byoyomi 10000");
        assert!(["2c2b", "2d3c", "2d1c", "1d1c"].contains(&engine.best_move().as_str()));
    }
    engine.send("position sfen rkb/1p1/1P1/BKR b - 1 moves 2c2b 1a2b\ngo depth 1 searchmoves P*2c");
    assert_eq!(engine.best_move(), "P*2c");
}

/// Runs the example that docs/guis.md gives in `language`. `None` without that interpreter.
fn run_example(language: &str, interpreter: &str) -> Option<String> {
    let guide = include_str!("../../docs/guis.md").replace("\r\n", "\n");
    let (_, scripts) = guide.split_once("## Scripts").unwrap();
    let (_, block) = scripts.split_once(&format!("```{language}\n")).unwrap();
    let others = std::env::var_os("PATH").unwrap_or_default();
    let folders = Path::new(RAION).parent().map(Path::to_path_buf);
    let path = std::env::join_paths(folders.into_iter().chain(std::env::split_paths(&others)));

    let mut command = Command::new(interpreter);
    command.env("PATH", path.unwrap()).env("RAION_CACHE", crate::common::cache());
    let output = match command.args(["-c", block.split_once("```").unwrap().0]).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => return None,
        output => output.unwrap(),
    };
    assert!(output.status.success(), "{output:?}");
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
#[cfg(unix)]
fn the_shell_example_prints_the_only_best_move() {
    assert_eq!(run_example("sh", "sh").unwrap(), "1a2b\n");
}

#[test]
#[cfg(unix)]
fn the_python_example_plays_a_whole_game() {
    let Some(output) = run_example("python", "python3") else {
        return eprintln!("skipped: python3 is not installed");
    };
    assert_eq!(output, "0-1 after 78 plies\n");
}
