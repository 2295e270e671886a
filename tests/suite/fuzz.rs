//! Mutated commands and positions, from a fixed seed: whatever arrives, the engine stays in step.

use crate::common::{Process, raion};
use fastrand::Rng;
use raion::{Game, Variant};

const LINES: usize = 4000;

const SFENS: &str = "\
gle/1c1/1C1/ELG b - 1
rkb/1+P1/3/BKR w P 12
l2/3/2C/2L b Cg2e
p+nks+l/5/5/5/+LSK+NP b -
pgk2/5/5/5/T1KGP w Bt 9
rpckcpl/3f3/sssssss/2s1S2/SSSSSSS/3F3/LPCKCPR b - 1
sgkgs/5/1ppp1/1PPP1/5/SGKGS b LNln 1
l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1";

const USI: &str = "\
position startpos moves 2c2b 1a2b 1d1c C*2c
position sfen rkb/1p1/1P1/BKR b - 1 moves 2c2b 3a3b 2b2a+
position sfen 4k/2G2/4G/5/5/K4 b P 1 moves P*2b
position startpos moves 7g7f 3c3d 8h2b+ 3a2b B*4e
go btime 100 wtime 100 binc 5 winc 5 byoyomi 10
go depth 2 nodes 50 searchmoves 2c2b 1d1c
go ponder movetime 3
go mate 5
go perft 2
ponderhit btime 5 wtime 5
setoption name MultiPV value 3
setoption name USI_Variant value auto
setoption name USI_Variant value kyotoshogi
setoption name USI_Variant value menagerie
position sfen 1k3/5/5/5/+L3K b L 1 moves 5e5d- 4a3a +L*3c
position sfen 1k3/5/5/5/T3K b T 1 moves 5e5d+ 4a3a T*3c
setoption name Repetitions value 2
usinewgame
gameover win
d";

const UCI: &str = "\
position startpos moves b2b3 c4b3 c1c2 C@b2
position fen l2/3/2C/2L[Cgee] w - - 0 1 moves C@c3
position fen 4k/2G2/4G/5/5/K4/P w - 1 moves P@d5
position startpos moves c3c4 g7g6 b2h8+ g9h8 B@f5
go wtime 100 btime 100 winc 5 binc 5 movestogo 3
go depth 2 nodes 50 searchmoves b2b3 C@a2
go ponder mate 1
go perft 2
ponderhit
setoption name UCI_Variant value dobutsu
setoption name UCI_Variant value gorogoro
setoption name UCI_Variant value shogi
setoption name UCI_Variant value micro
setoption name UCI_Variant value checkshogi
position fen 4k4/9/9/9/9/9/9/9/4K4[Rr] w - - 1+1 0 1 moves R@e5
position fen k3/4/4/4/+L2K[L] w moves +L@b2
setoption name Skill Level value 3
ucinewgame
d";

const XBOARD: &str = "\
protover 2
new
variant dobutsu
variant gorogoroplus
variant kyotoshogi
variant torishogi
variant menagerie
accepted highlight
usermove a1a2-
+S@c3
lift _9
setboard lg1/2L/3/3[Cc] w 0 1
usermove b2b3
usermove c3c4
usermove C@a2
b4a3
go
force
playother
undo
remove
analyze
exit
.
hint
lift e3
hard
post
level 40 0:01 0.1
st 1
sd 2
time 10
option Repetitions=2
result 1-0 {try}";

/// One of the `samples`, with a few bytes or words changed, or none.
fn mutate(samples: &str, random: &mut Rng) -> Vec<u8> {
    const WORDS: [&str; 8] = ["-1", "0", "99999999999999999999", "1e9", "/", "[", "象", " \t"];
    let pick = |random: &mut Rng| random.choice(samples.lines().collect::<Vec<_>>()).unwrap();
    let mut bytes = pick(random).as_bytes().to_vec();
    for _ in 0..random.usize(..3) {
        let start = random.usize(..=bytes.len());
        let end = bytes.len().min(start + random.usize(..4));
        let donor = pick(random).as_bytes();
        let patch = match random.u8(..4) {
            0 => Vec::new(),
            1 => vec![random.u8(14..)],
            2 => WORDS[random.usize(..WORDS.len())].into(),
            _ => donor[random.usize(..donor.len())..].iter().copied().take(8).collect(),
        };
        bytes.splice(start..end, patch);
    }
    bytes
}

/// Sends mutated lines, each followed by `stop`, and returns them and all that the engine said.
fn storm(greeting: &str, samples: &str, stop: &str, probe: &str) -> (Vec<Vec<u8>>, Vec<String>) {
    let games = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/variants.ini");
    let mut engine = Process::spawn(raion().args(["--variant-file", games]));
    let mut random = Rng::with_seed(2009);
    engine.send(greeting);
    let input: Vec<_> = (0..LINES).map(|_| mutate(samples, &mut random)).collect();
    for line in &input {
        engine.send_bytes(line).send(&format!("\n{stop}"));
    }
    (input, engine.send(probe).finish())
}

fn count(lines: &[String], prefixes: &[&str]) -> usize {
    lines.iter().filter(|line| prefixes.iter().any(|prefix| line.starts_with(prefix))).count()
}

fn assert_each_go_is_answered(greeting: &str, samples: &str) {
    let greeting =
        format!("{greeting}\nsetoption name Tablebase value off\nsetoption name Hash value 1");
    let (input, output) = storm(&greeting, samples, "stop", "farewell");
    let is_go =
        |line: &&Vec<u8>| String::from_utf8_lossy(line).split_whitespace().next() == Some("go");
    let answers = ["bestmove ", "checkmate ", "Nodes searched: ", "info string perft was stopped"];
    assert_eq!(count(&output, &answers), input.iter().filter(is_go).count());
    assert!(count(&output, &["info string error: "]) > LINES / 10);
    assert_eq!(count(&output, &["info string error: the search failed"]), 0);
    assert!(output.last().unwrap().contains("farewell"));
}

#[test]
fn usi_answers_each_go_of_a_storm() {
    assert_each_go_is_answered("usi", USI);
}

#[test]
fn uci_answers_each_go_of_a_storm() {
    assert_each_go_is_answered("uci", UCI);
}

#[test]
fn xboard_keeps_to_its_protocol_in_a_storm() {
    let probe =
        "force\nnew\nvariant dobutsu\nsetboard lg1/2L/3/3[] w\nforce\nc3c4\nnopost\nst 9\nsd 2\ngo";
    let (_, output) = storm("xboard\noption Tablebase=off\nmemory 1", XBOARD, "?", probe);
    let known = "feature ,setup ,piece ,move ,resign,Hint: ,highlight ,stat01: ,1-0 {,0-1 {,\
                 1/2-1/2 {,Error (,Illegal move (,tellusererror ";
    let is_thinking = |line: &str| line.split(' ').take(4).all(|word| word.parse::<i64>().is_ok());
    for line in &output {
        assert!(
            is_thinking(line) || known.split(',').any(|start| line.starts_with(start)),
            "{line}"
        );
    }
    assert_eq!(count(&output, &["tellusererror the search failed"]), 0);
    assert_eq!(output[output.len() - 2..], ["move b4c4", "0-1 {lion captured}"]);
}

#[test]
fn a_mutated_sfen_is_refused_in_one_line_or_read_faithfully() {
    let (mut random, mut accepted) = (Rng::with_seed(2009), 0);
    let names = ["dobutsu", "gorogoroplus", "shogi", "kyotoshogi", "torishogi"];
    let variants = names.map(|name| name.parse::<Variant>().unwrap());
    for _ in 0..10 * LINES {
        let text = String::from_utf8_lossy(&mutate(SFENS, &mut random)).into_owned();
        for variant in variants {
            match Game::from_sfen(variant, &text) {
                Ok(game) => {
                    assert_eq!(Game::from_sfen(variant, &game.sfen()), Ok(game), "{text}");
                    accepted += 1;
                }
                Err(refusal) => assert!(!refusal.to_string().contains(char::is_control), "{text}"),
            }
        }
    }
    assert!((LINES..9 * LINES).contains(&accepted));
}
