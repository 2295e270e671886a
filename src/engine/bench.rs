//! A fixed set of searches. Its node count is a signature of how the search behaves.

use super::job::Outlet;
use super::memory::Memory;
use crate::eval::network::Networks;
use crate::host::Host;
use crate::position::{EnteringKing, Game};
use crate::search::{Limits, Overrides, Report, Task, Timer};
use crate::variant::Variant;

/// For each game, a depth and positions beside the start.
const SET: [(Variant, u32, &[&str]); 5] = [
    (Variant::Dobutsu, 22, &["g1e/lC1/3/ELG b C 1", "1l1/gec/1E1/LG1 w c 1"]),
    (Variant::TwelveJanggi, 22, &["g2/le1/2C/ELG b c 1"]),
    (Variant::GoroGoro, 15, &["1p1s1/sk3/g1p2/p2p1/3SG/S1PK1 b Ggp 1"]),
    (Variant::GoroGoroPlus, 14, &["1gkg1/1s1s1/1pp2/2PP1/1S1G1/1GK1S w NLPnlp 1"]),
    (
        Variant::Shogi,
        13,
        &[
            "ln1g3nl/1r1s1kgs1/p1pppp1pp/6p2/1p5P1/2P6/PPSPPPP1P/2G4R1/LN2KGSNL b Bb 15",
            "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 1",
        ],
    ),
];

/// Uses one thread and a table of its own, whatever the options are. Returns the totals.
pub fn run(host: &dyn Host, outlet: &Outlet) -> Report {
    let (memory, mut total) = (Memory::default(), Report::default());
    for (variant, depth, others) in SET {
        let start = Game::new(variant).sfen();
        for sfen in [start.as_str()].iter().chain(others) {
            if outlet.signals.is_stopped() {
                return total;
            }
            let game = Game::from_sfen(variant, sfen).expect("the set's positions are valid");
            let limits = Limits { depth: Some(depth), ..Limits::default() };
            memory.forget();
            let task = Task {
                game: &game,
                moves: &game.legal_moves(),
                limits: &limits,
                timer: &Timer::start(host, outlet.signals, &limits),
                networks: &Networks::default(),
                margins: &Overrides::default(),
                line_count: 1,
                entering_king: EnteringKing::default(),
                plies_left: None,
                ends_at_mate: false,
                prunes_root: false,
                is_superseded: &|| false,
            };
            let report = memory.search(&task, 1, &mut |_| {});
            let speed = report.nodes_per_second();
            outlet.say(format!("{variant} {sfen}: {} nodes at {speed} a second", report.nodes));
            total.nodes += report.nodes;
            total.elapsed += report.elapsed;
        }
    }
    total
}
