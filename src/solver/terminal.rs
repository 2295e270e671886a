//! The positions in which the game is over, or the mover wins with one move.
//!
//! This is [`Board::decided_score`](crate::position::Board::decided_score) for a block at a time.

use super::extinction::Extinctions;
use super::frontier::{Frontier, Frontiers};
use super::king_moves::KingMove;
use super::lanes::Lanes;
use super::mover::{Mover, Moves};
use super::plane::Plane;
use super::space::{Space, Span};
use crate::tablebase::guard::Guard;
use crate::tablebase::layout::{Arrangement, Layout};
use crate::tablebase::{TableError, bans_quiet_drops};
use crate::types::{ByColor, Color};
use crate::variant::{Goal, Symmetry, Wdl};

/// The positions with one side to move.
pub struct Terminals {
    /// Those in which the game goes on.
    pub playing: Plane,
    pub lost: Frontiers,
    pub drawn: Frontiers,
    /// Whether any are won before a move is made.
    pub has_wins: bool,
}

pub fn classify(movers: &ByColor<Mover>) -> Result<ByColor<Terminals>, TableError> {
    let [first, second] = &movers.0;
    let (space, rules) = (first.space, &first.space.layout.rules);
    let mut scratch = space.empty_plane()?;
    let mut firsts = movable(first, &mut scratch)?;
    let mut seconds = if Symmetry::of(rules).has_like_zones {
        rotate(second, &firsts, &mut scratch)?;
        scratch
    } else {
        let seconds = movable(second, &mut scratch)?;
        drop(scratch);
        seconds
    };
    if rules.pieces.iter().any(|(_, piece)| !piece.may_drop_to_mate) {
        add_pawn_checks(first, &mut firsts, &seconds)?;
        add_pawn_checks(second, &mut seconds, &firsts)?;
    }
    if bans_quiet_drops(rules) {
        // A pawn that gives no check can be answered by another, and then both squares are taken.
        add_pawn_checks(first, &mut firsts, &seconds)?;
    }
    Ok(ByColor([sort_out(first, firsts)?, sort_out(second, seconds)?]))
}

/// Takes from `playing` the positions in which the king can be captured.
pub fn remove_captures(space: &Space, side: Color, playing: &mut Plane) -> Result<(), TableError> {
    if !space.layout.rules.has_check_rule() {
        space.each_slice(playing, |span, blocks, _, _| {
            let cannot_capture =
                Condition::new(space, span, [space.layout.king_capture(&span.slice, side)]);
            blocks
                .iter_mut()
                .enumerate()
                .for_each(|(number, it)| *it = *it & cannot_capture.unmet(number));
        })?;
    }
    Ok(())
}

/// Takes from `playing` whatever wins by a try, or by a move into the other side's `lost`.
pub fn take_wins_in_one(
    mover: &Mover,
    playing: &mut Plane,
    lost: &[Frontier],
) -> Result<Frontiers, TableError> {
    let space = mover.space;
    space.each_pair(playing, |pair, playing, workspace, wins| {
        for span in space.spans(pair) {
            let tries = tries(space, &span, mover.side);
            if !tries.is_empty() {
                wins.add(span.set, span.blocks.len(), |number| any_unmet(&tries, number));
            }
        }
        space.gather(pair, Some(&wins.take()), workspace);
        mover.gather_predecessors(pair, Moves::NoPawnChecks, lost, workspace);
        while let Some(span) = space.next_gathered(pair, workspace, wins) {
            let playing = &mut playing[span.blocks];
            wins.narrow(span.set, |_, number, found| playing[number].take(found));
        }
        wins.take()
    })
}

/// Some guards, in the blocks of one slice.
pub struct Condition<'a, const N: usize> {
    layout: &'a Layout,
    slots: usize,
    arrangements: &'a [Arrangement],
    guards: [Guard; N],
}

impl<'a, const N: usize> Condition<'a, N> {
    fn new(space: &Space<'a>, span: &Span, guards: [Guard; N]) -> Self {
        let (layout, slots) = (space.layout, span.slice.slots());
        Condition { layout, slots, arrangements: layout.arrangements(slots), guards }
    }

    /// The positions of a block that meet none of the guards.
    #[inline(always)]
    pub fn unmet(&self, arrangement: usize) -> Lanes {
        let (layout, arrangement) = (self.layout, self.arrangements[arrangement]);
        let unmet = layout.unguarded(self.slots, arrangement, &self.guards).into();
        if layout.rules.borrows_moves { self.uncoupled(arrangement, unmet) } else { unmet }
    }

    #[inline(never)]
    fn uncoupled(&self, arrangement: Arrangement, lanes: Lanes) -> Lanes {
        let coupled = self.layout.coupled(self.slots, arrangement, &self.guards);
        coupled.fold(lanes, |lanes, met| lanes & !Lanes::from(met))
    }
}

#[inline(always)]
fn any_unmet<const N: usize>(conditions: &[Condition<N>], arrangement: usize) -> Lanes {
    conditions.iter().fold(Lanes::EMPTY, |any, condition| any | condition.unmet(arrangement))
}

/// That the king of `side` is attacked.
pub fn check<'a>(space: &Space<'a>, span: &Span, side: Color) -> Condition<'a, 1> {
    Condition::new(space, span, [space.layout.attack(&span.slice, !side, span.slice.kings[side])])
}

/// That `side` cannot be the one to move, since the other is in check.
pub fn illegality<'a>(space: &Space<'a>, span: &Span, side: Color) -> Condition<'a, 1> {
    let has_check_rule = space.layout.rules.has_check_rule();
    if has_check_rule {
        check(space, span, !side)
    } else {
        Condition::new(space, span, [Guard::NEVER])
    }
}

/// For each square on which the king would win and leave the layout, what keeps it from there.
fn tries<'a>(space: &Space<'a>, span: &Span, side: Color) -> Vec<Condition<'a, 3>> {
    let (layout, slice) = (space.layout, &span.slice);
    let Some(rule) = layout.rules.try_rule else { return Vec::new() };
    let must_be_safe =
        rule.wins_when_safe || rule.wins_after_reply || layout.rules.has_check_rule();
    let wins = |&KingMove { to, .. }: &_| {
        let mut kings = slice.kings;
        kings[side] = to;
        rule.region[side].contains(to) && to != kings[!side] && layout.find_pair(kings).is_none()
    };
    let condition = |step: KingMove| {
        let attack = if must_be_safe { layout.attack(slice, !side, step.to) } else { Guard::NEVER };
        hindrance(space, span, side, step, attack)
    };
    KingMove::all(layout, side, *slice).filter(wins).map(condition).collect()
}

/// That the pieces keep the king from a `step`, or an `attack` does.
fn hindrance<'a>(
    space: &Space<'a>,
    span: &Span,
    side: Color,
    step: KingMove,
    attack: Guard,
) -> Condition<'a, 3> {
    let is_own = Guard::occupying(&span.slice, side, step.to);
    let misfit = step.lender.map_or(Guard::NEVER, |it| Guard::any_of(it.misfits(side)));
    Condition::new(space, span, [attack, is_own, misfit])
}

/// The legal positions that have a legal move, other than a pawn's check by a drop. It overwrites
/// `legal_after`.
fn movable(mover: &Mover, legal_after: &mut Plane) -> Result<Plane, TableError> {
    let (space, side) = (mover.space, mover.side);
    let has_check_rule = space.layout.rules.has_check_rule();
    space.each_slice(legal_after, |span, blocks, _, _| {
        let illegality = illegality(space, span, !side);
        blocks.iter_mut().enumerate().for_each(|(number, it)| *it = illegality.unmet(number));
    })?;
    let mut movable = space.empty_plane()?;
    space.each_slice(&mut movable, |span, blocks, scratch, _| {
        let (slice, illegality) = (&span.slice, illegality(space, span, side));
        // The moves that leave the layout have no edges. A lion may make any, and a king only a try.
        let steps = || KingMove::all(space.layout, side, *slice).take_while(|_| !has_check_rule);
        if steps().any(|step| step.lender.is_none() && slice.slot(step.to).is_none()) {
            blocks.iter_mut().enumerate().for_each(|(number, it)| *it = illegality.unmet(number));
            return;
        }
        let mut exits = tries(space, span, side);
        exits.extend(steps().map(|step| hindrance(space, span, side, step, Guard::NEVER)));
        let capture = Condition::new(space, span, [space.layout.king_capture(slice, side)]);
        let by_edges = mover.predecessors(span, Moves::NoPawnChecks, legal_after, scratch);
        for (number, block) in blocks.iter_mut().enumerate() {
            *block = illegality.unmet(number)
                & (by_edges[number] | any_unmet(&exits, number) | !capture.unmet(number));
        }
    })?;
    Ok(movable)
}

/// Overwrites `image` with the positions of `plane`, as they are once the players change seats.
fn rotate(mover: &Mover, plane: &Plane, image: &mut Plane) -> Result<(), TableError> {
    let copy = |span: &Span, blocks: &mut [Lanes], scratch: &mut _, _: &mut _| {
        blocks.copy_from_slice(mover.predecessors(span, Moves::Rotation, plane, scratch));
    };
    mover.space.each_slice(image, copy).map(drop)
}

/// No drop answers a pawn's check, so the other's `replies` already tell which of those mate.
fn add_pawn_checks(mover: &Mover, movable: &mut Plane, replies: &Plane) -> Result<(), TableError> {
    let add = |span: &Span, blocks: &mut [Lanes], scratch: &mut _, _: &mut _| {
        let illegality = illegality(mover.space, span, mover.side);
        let checks = mover.predecessors(span, Moves::PawnChecks, replies, scratch);
        for (number, block) in blocks.iter_mut().enumerate() {
            *block = *block | checks[number] & illegality.unmet(number);
        }
    };
    mover.space.each_slice(movable, add).map(drop)
}

/// How the positions of one block stand.
struct Verdicts {
    playing: Lanes,
    won: Lanes,
    lost: Lanes,
    drawn: Lanes,
}

fn sort_out(mover: &Mover, mut playing: Plane) -> Result<Terminals, TableError> {
    let space = mover.space;
    let extinctions = Extinctions::new(space.layout, mover.side);
    let by_pair = space.each_pair(&mut playing, |pair, playing, _, lost| {
        let (mut drawn, mut has_wins, mut verdicts) = (Frontier::default(), false, Vec::new());
        for span in space.spans(pair) {
            let blocks = &mut playing[span.blocks.clone()];
            verdicts.clear();
            let judge = judge(space, &extinctions, &span, mover.side);
            verdicts.extend(blocks.iter().copied().enumerate().map(judge));
            blocks.iter_mut().zip(&verdicts).for_each(|(block, it)| *block = it.playing);
            has_wins |= verdicts.iter().any(|it| !it.won.is_empty());
            lost.add(span.set, blocks.len(), |number| verdicts[number].lost);
            drawn.add(span.set, blocks.len(), |number| verdicts[number].drawn);
        }
        (has_wins, (lost.take(), drawn.take()))
    })?;
    let has_wins = by_pair.iter().any(|&(has_wins, _)| has_wins);
    let (lost, drawn) = by_pair.into_iter().map(|(_, ends)| ends).unzip();
    Ok(Terminals { playing, lost, drawn, has_wins })
}

/// From the number of a block and its positions that have a move.
fn judge<'a>(
    space: &Space<'a>,
    extinctions: &'a Extinctions,
    span: &Span,
    us: Color,
) -> impl Fn((usize, Lanes)) -> Verdicts + use<'a> {
    let (rules, slots) = (&space.layout.rules, span.slice.slots());
    let (illegality, our_check, their_check) =
        (illegality(space, span, us), check(space, span, us), check(space, span, !us));
    let [we_arrived, they_arrived] =
        [us, !us].map(|color| rules.is_try(color, span.slice.kings[color]));
    let when_safe = rules.try_rule.is_some_and(|rule| rule.wins_when_safe);
    let after_reply = rules.try_rule.is_some_and(|rule| rule.wins_after_reply);
    move |(number, movable)| {
        let legal = illegality.unmet(number);
        let in_check = || legal & !our_check.unmet(number);
        let outlasted = match (we_arrived, after_reply, when_safe) {
            (true, true, _) => legal,
            (true, false, true) => legal & !in_check(),
            _ => Lanes::EMPTY,
        };
        let safe_try =
            if they_arrived { their_check.unmet(number) & !outlasted } else { Lanes::EMPTY };
        let faces_try =
            if when_safe { safe_try } else { legal.only_if(they_arrived && !after_reply) };
        let checked = if rules.has_check_rule() { in_check() } else { Lanes::EMPTY };
        let beaten = faces_try | checked.only_if(matches!(rules.goal, Goal::Checks(_)));
        let stuck = legal & !movable & !outlasted & !beaten;
        let stalemate = |verdict: Wdl| (stuck & !checked).only_if(rules.stalemate == verdict);
        let lost = beaten | stuck & checked | safe_try & !stuck | stalemate(Wdl::Loss);
        // Extinction comes before every other rule.
        let ended = extinctions.get(slots, number);
        let others = !(ended.won | ended.lost);
        Verdicts {
            playing: others & movable & !outlasted & !beaten & !safe_try,
            won: legal & ended.won | others & (outlasted | stalemate(Wdl::Win)),
            lost: legal & ended.lost | others & lost,
            drawn: others & stalemate(Wdl::Draw),
        }
    }
}
