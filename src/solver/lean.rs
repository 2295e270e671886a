//! The same analysis in one plane instead of three, for when memory is short.
//!
//! Where the players are alike, the attacker's undecided positions are the defender's too, seen
//! from the other seat. One of those is lost once it has no move to another. The last ply's losses
//! are in the log anyway, and are unpacked from there for one pair of kings at a time. That leaves
//! little for a second thread to do.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::frontier::{Frontier, Frontiers, block_count};
use super::loss_log::LossLog;
use super::mover::{Mover, Moves};
use super::packed::{Packed, Packer};
use super::plane::Plane;
use super::positions::Positions;
use super::progress::Progress;
use super::space::Space;
use super::terminal;
use super::workspace::Workspace;
use crate::tablebase::kings::open_pairs;
use crate::tablebase::{ATTACKER, DEFENDER, TableError, endless_winner};
use crate::types::{ByColor, Color, Score};
use crate::variant::{Rules, Symmetry, Wdl};

/// Losses are listed once fewer than one in so many blocks have any. That is later than would be
/// fastest, because the lists come when the log is at its longest.
const SPARSE_RATIO: usize = 14;

/// With a stash, so many bytes of the log for each block go there. The rest fits where the second
/// plane was, and the finished table can take the stash's place.
const STASHED_PER_BLOCK: usize = 20;

/// Whether the players are alike, the game ends only with the mover's loss, and endless play draws.
pub fn suits(rules: &Rules) -> bool {
    let has_arrived =
        |kings: &ByColor<_>| Color::ALL.iter().any(|&color| rules.is_try(color, kings[color]));
    Symmetry::of(rules).has_like_players
        && rules.stalemate == Wdl::Loss
        && rules.extinction.is_none()
        && endless_winner(rules).is_none()
        && !rules.repetition.punishes_perpetual_check
        && !open_pairs(rules).iter().any(has_arrived)
}

/// Logs what [`analysis::run`](super::analysis::run) would, for rules that it [`suits`].
pub fn run(space: &Space, log: &mut LossLog) -> Result<(), TableError> {
    let movers = Mover::both(space)?;
    let ByColor([defenders, attackers]) = terminal::classify(&movers)?;
    let (mut undecided, lost) = (attackers.playing, defenders.lost);
    drop((defenders.playing, attackers.lost));
    terminal::remove_captures(space, ATTACKER, &mut undecided)?;
    let wins = terminal::take_wins_in_one(&movers[ATTACKER], &mut undecided, &lost)?;
    for (score, positions) in [(Score::Loss(0), lost), (Score::Win(1), wins)] {
        if block_count(&positions) > 0 {
            log.record(space, score, &Positions::Listed(positions))?;
        }
    }

    let mut lean = Lean { space, movers: &movers, undecided };
    let (mut wins, mut plies, mut progress) = (Positions::Untold, 0_u16, Progress::default());
    let mut to_stash = STASHED_PER_BLOCK * space.layout.block_count();
    while !wins.is_empty() {
        plies = plies.checked_add(2).ok_or(TableError::TOO_LONG)?;
        let loss = Score::Loss(plies);
        let Losses { mut packed, listed, blocks } = lean.defend(loss, wins)?;
        if blocks == 0 {
            break;
        }
        progress.advance(space, loss, blocks);
        wins = match listed {
            Some(listed) => lean.trace_wins(&listed)?,
            None => lean.sweep_wins(&packed)?,
        };
        for packed in packed.iter_mut().flatten() {
            if let Some(stash) = space.workers.stash.filter(|_| to_stash > 0) {
                to_stash = to_stash.saturating_sub(packed.size());
                packed.move_to(stash);
            }
        }
        log.add(loss, packed)?;
        if !wins.is_empty() {
            log.add(Score::Win(plies + 1), Vec::new())?;
        }
    }
    Ok(())
}

struct Lean<'a> {
    space: &'a Space<'a>,
    movers: &'a ByColor<Mover<'a>>,
    /// With the attacker to move.
    undecided: Plane,
}

/// Those of one ply.
struct Losses {
    /// By pair.
    packed: Vec<Option<Packed>>,
    /// The same, if they are few.
    listed: Option<Frontiers>,
    blocks: usize,
}

impl Lean<'_> {
    /// The defender's ply: finds whatever has no move into the undecided positions any more.
    fn defend(&self, loss: Score, wins: Positions) -> Result<Losses, TableError> {
        let (space, defender) = (self.space, &self.movers[DEFENDER]);
        let (few, blocks) = (self.undecided.len() / SPARSE_RATIO, AtomicUsize::new(0));
        let by_pair = space.each_task(
            space.layout.pairs.iter(),
            #[inline(always)]
            |pair, _, workspace, losses| {
                if let Positions::Listed(wins) = &wins {
                    defender.gather_predecessors(pair, Moves::All, wins, workspace);
                    while let Some(span) = space.next_gathered(pair, workspace, losses) {
                        for test in [(Moves::Rotation, true), (Moves::All, false)] {
                            let scratch = &mut workspace.scratch;
                            defender.keep(losses, &span, test, &self.undecided, scratch);
                        }
                    }
                } else {
                    self.sweep_losses(pair, workspace, losses);
                }
                let so_far = blocks.fetch_add(losses.len(), Relaxed) + losses.len();
                (pack(space, pair, loss, losses), (so_far < few).then(|| losses.take()))
            },
        )?;
        let (packed, listed): (_, Vec<_>) = by_pair.into_iter().unzip();
        Ok(Losses { packed, listed: listed.into_iter().collect(), blocks: blocks.into_inner() })
    }

    #[inline(always)]
    fn sweep_losses(&self, pair: usize, workspace: &mut Workspace, losses: &mut Frontier) {
        let (defender, scratch) = (&self.movers[DEFENDER], &mut workspace.scratch);
        for span in self.space.spans(pair) {
            let alive = defender.predecessors(&span, Moves::Rotation, &self.undecided, scratch);
            losses.add(span.set, alive.len(), |number| alive[number]);
            let escapes = defender.predecessors(&span, Moves::All, &self.undecided, scratch);
            losses.narrow(span.set, |_, arrangement, alive| alive & !escapes[arrangement]);
        }
    }

    /// The attacker's ply: decides whatever has a move into `losses`, and those themselves.
    fn sweep_wins(&mut self, losses: &[Option<Packed>]) -> Result<Positions, TableError> {
        let (space, attacker) = (self.space, &self.movers[ATTACKER]);
        let (mut lost, mut has_wins) = (Plane::empty(space.blocks_per_pair)?, false);
        for (to, packed) in losses.iter().enumerate() {
            let Some(packed) = packed else { continue };
            packed.unpack(&mut lost);
            has_wins |= attacker.sweep_into(to, &lost, Moves::All, &mut self.undecided)?;
            attacker.sweep_into(to, &lost, Moves::Rotation, &mut self.undecided)?;
        }
        Ok(if has_wins { Positions::Untold } else { Positions::NONE })
    }

    /// The same for few `losses`.
    fn trace_wins(&mut self, losses: &[Frontier]) -> Result<Positions, TableError> {
        let attacker = &self.movers[ATTACKER];
        attacker.trace_into(losses, Moves::Rotation, &mut self.undecided)?;
        attacker.trace_into(losses, Moves::All, &mut self.undecided).map(Positions::Listed)
    }
}

#[inline(always)]
fn pack(space: &Space, pair: usize, loss: Score, frontier: &Frontier) -> Option<Packed> {
    let mut packer = Packer::new(loss);
    for (set, listed) in frontier.slices() {
        let first = space.first_block(pair, set).expect("a frontier lists slices");
        for (arrangement, lanes) in listed.iter() {
            packer.add(first + arrangement, lanes);
        }
    }
    packer.finish(space.layout)
}
