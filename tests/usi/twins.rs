//! A user's game that is a built-in one under other letters plays as that one does.

use tempfile::NamedTempFile;

use crate::common::{Process, field};
use crate::{best_moves, errors, starting_with};

/// Each letter is the next one of the alphabet.
const GAMES: &str = "
[renamedshogi:shogi]
shogiPawn = q
lance = m
shogiKnight = o
silver = t
gold = h
bishop = c
rook = s
king = l
dragonHorse = i
bers = e
startFen = mothlhtom/1s5c1/qqqqqqqqq/9/9/9/QQQQQQQQQ/1C5S1/MOTHLHTOM[-] w

[renamedgorogoro:gorogoro]
shogiPawn = q
silver = t
gold = h
king = l
startFen = thlht/5/1qqq1/1QQQ1/5/THLHT[-] w

[renameddobutsu:dobutsu]
shogiPawn = d
fers = f
wazir = h
gold = i
commoner = m
startFen = hmf/1d1/1D1/FMH[-] w
";

fn renamed(text: &str) -> String {
    let next = |it: char| if it.is_ascii_alphabetic() { char::from(it as u8 + 1) } else { it };
    text.chars().map(next).collect()
}

fn engine(variant: &str, table: &str) -> Process {
    let (file, mut engine) = (NamedTempFile::new().unwrap(), Process::start());
    std::fs::write(&file, GAMES).unwrap();
    engine.send(&format!("setoption name Tablebase value {table}"));
    engine.send(&format!("setoption name VariantPath value {}", file.path().display()));
    engine.send(&format!("setoption name USI_Variant value {variant}"));
    assert_eq!(errors(&engine.sync()), [""; 0]);
    engine
}

/// The nodes and the score of each iteration.
fn iterations(engine: &mut Process, position: &str) -> Vec<String> {
    let lines = engine.send(&format!("position {position}\ngo nodes 30000")).until("bestmove");
    assert_eq!(errors(&lines), [""; 0]);
    let essence =
        |line| format!("{:?}", ["depth", "nodes", "cp", "mate"].map(|it| field(line, it)));
    starting_with(&lines, "info depth").into_iter().map(essence).collect()
}

#[test]
fn it_searches_the_same_nodes_to_the_same_scores() {
    for (game, board, turn, hands) in [
        ("shogi", "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL", "w", "RGgsn5p"),
        ("gorogoro", "1p1s1/sk3/g1p2/p2p1/3SG/S1PK1", "b", "Ggp"),
        ("dobutsu", "g1e/lC1/3/ELG", "b", "C"),
    ] {
        let (mut own, mut twin) = (engine(game, "off"), engine(&format!("renamed{game}"), "off"));
        let expected = iterations(&mut own, "startpos");
        assert!(expected.len() > 5);
        assert_eq!(iterations(&mut twin, "startpos"), expected, "{game}");
        assert_eq!(
            iterations(&mut twin, &format!("sfen {} {turn} {} 1", renamed(board), renamed(hands))),
            iterations(&mut own, &format!("sfen {board} {turn} {hands} 1")),
        );
    }
}

#[test]
fn it_declares_an_entering_kings_win() {
    let (board, hands) = (renamed("K1+R+R+B+B3/GGGGSSSS1/9/9/9/9/9/9/8k"), renamed("4N4L"));
    let script = format!("position sfen {board} b {hands} 1\ngo depth 1");
    assert_eq!(best_moves(&engine("renamedshogi", "off").send(&script).finish()), ["win"]);
}

#[test]
fn it_has_the_table_and_speaks_in_its_own_letters() {
    let mut engine = engine("renameddobutsu", "auto");
    let info = engine.send("position startpos\ngo depth 1").expect("info depth");
    assert_eq!(field(&info, "mate"), Some("-78"));
    assert!(info.contains("D*") && !info.contains("C*"), "{info}");
}
