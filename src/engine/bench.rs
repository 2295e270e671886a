//! A fixed set of searches. Its node count is a signature of how the search behaves.

use super::job::Outlet;
use super::memory::Memory;
use crate::eval::Networks;
use crate::host::Host;
use crate::position::Game;
use crate::search::{Limits, Report, Task, Timer};
use crate::variant::Variant;

/// For each game, a depth and positions beside the start.
const SET: [(&str, u32, &[&str]); 7] = [
    ("dobutsu", 22, &["g1e/lC1/3/ELG b C 1", "1l1/gec/1E1/LG1 w c 1"]),
    ("twelvejanggi", 22, &["g2/le1/2C/ELG b c 1"]),
    ("gorogoro", 15, &["1p1s1/sk3/g1p2/p2p1/3SG/S1PK1 b Ggp 1"]),
    ("gorogoroplus", 14, &["1gkg1/1s1s1/1pp2/2PP1/1S1G1/1GK1S w NLPnlp 1"]),
    (
        "shogi",
        13,
        &[
            "ln1g3nl/1r1s1kgs1/p1pppp1pp/6p2/1p5P1/2P6/PPSPPPP1P/2G4R1/LN2KGSNL b Bb 15",
            "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        ],
    ),
    // These two are not compiled. One takes the narrow bitboard, and one the wide.
    ("minishogi", 13, &[]),
    ("checkshogi", 11, &[]),
];

/// Uses one thread and a table of its own, whatever the options are. Returns the totals.
pub fn run(host: &dyn Host, outlet: &Outlet) -> Report {
    let (memory, mut total) = (Memory::default(), Report::default());
    let networks = Networks::default();
    for (name, depth, others) in SET {
        let variant: Variant = name.parse().expect("the set's games are built in");
        let start = Game::new(variant).sfen();
        for sfen in [start.as_str()].iter().chain(others) {
            if outlet.signals.is_stopped() {
                return total;
            }
            let game = Game::from_sfen(variant, sfen).expect("the set's positions are valid");
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            memory.forget();
            let (moves, timer) = (game.legal_moves(), Timer::start(host, outlet.signals, &limits));
            let task = Task::new(&game, &moves, &limits, &timer, &networks);
            let report = memory.search(&task, 1, &mut |_| {});
            let speed = report.nodes_per_second();
            outlet.say(format!("{variant} {sfen}: {} nodes at {speed} a second", report.nodes));
            total.nodes += report.nodes;
            total.elapsed += report.elapsed;
        }
    }
    total
}
