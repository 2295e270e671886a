//! Which moves have been good so far, as a guide to which to try first.

use super::margins::{EVEN_ODDS, MOTIF_INERTIA, Margins};
use super::motifs::Motifs;
use super::tuning::Tuning;
use crate::machine::Pages;
use crate::position::{Board, Threats};
use crate::types::{Bitboard, Move, Piece, Square};
use crate::variant::{Ruleset, Squares, Variant};

/// No entry of a history gets further from zero.
pub const LIMIT: i32 = 8192;

/// The piece-to index: a piece and its destination, numbered densely for one game. Zero stands for no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct PieceTo(u16);

impl PieceTo {
    #[inline(always)]
    pub fn new<R: Ruleset>(ruleset: R, piece: Piece, mv: Move) -> Self {
        let piece = piece.turned_if(mv.turns());
        Self((1 + piece.index() * ruleset.rules().geometry.area() + mv.to().index()) as u16)
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }

    #[inline]
    pub fn destination<R: Ruleset>(self, board: &Board<R>) -> Option<Square> {
        Some(Square::new(self.index().checked_sub(1)? % board.rules().geometry.area()))
    }

    #[inline(always)]
    fn count<R: Ruleset>(ruleset: R) -> usize {
        1 + ruleset.classes().piece_span * ruleset.rules().geometry.area()
    }
}

/// The last two moves, most recent first.
pub type Context = [PieceTo; 2];

/// Where a quiet move's history is kept: by the threats to its squares, and after each move of its
/// [`Context`].
#[derive(Clone, Copy)]
pub struct Slots([u32; 3]);

impl Slots {
    /// From a safe square, an attacked one or the hand; to a safe square or an attacked one.
    const THREAT_BUCKETS: usize = 3 * 2;

    #[inline(always)]
    pub fn new<R: Ruleset>(
        ruleset: R,
        context: Context,
        attacked: Squares<R>,
        piece: Piece,
        mv: Move,
    ) -> Self {
        let attacked = attacked.only_if(Tuning::of(ruleset).history_sees_threats);
        let origin = mv.origin().map_or(2, |from| usize::from(attacked.contains(from)));
        let bucket = 2 * origin + usize::from(attacked.contains(mv.to()));
        let piece_to = PieceTo::new(ruleset, piece, mv).index();
        let slot = |row: usize| (row * PieceTo::count(ruleset) + piece_to) as u32;
        let after = |earlier: PieceTo| slot(Self::THREAT_BUCKETS + earlier.index());
        Self([slot(bucket), after(context[0]), after(context[1])])
    }
}

/// Where all that is known of a quiet move is kept.
#[derive(Clone, Copy)]
pub struct Indices {
    slots: Slots,
    motif: Option<usize>,
}

/// What a quiet move's merit depends on, beside the move itself.
pub struct Situation<'a, R: Ruleset> {
    board: &'a Board<R>,
    context: Context,
    attacked: Squares<R>,
    motifs: Motifs<R>,
}

impl<'a, R: Ruleset> Situation<'a, R> {
    #[inline(always)]
    pub fn new(board: &'a Board<R>, context: Context, threats: &Threats<R>) -> Self {
        let last_moved = context[0].destination(board).map_or(Bitboard::EMPTY, Bitboard::of);
        let motifs = Motifs::new(board, threats, last_moved);
        Self { board, context, attacked: threats.attacked, motifs }
    }

    #[inline(always)]
    pub fn indices(&self, piece: Piece, mv: Move) -> Indices {
        let ruleset = self.board.ruleset();
        let slots = Slots::new(ruleset, self.context, self.attacked, piece, mv);
        if !Tuning::of(ruleset).has_motifs {
            return Indices { slots, motif: None };
        }
        Indices { slots, motif: Some(self.motifs.of_move(self.board, piece, mv)) }
    }
}

/// One thread's statistics, kept from move to move of a game.
pub struct History {
    /// The main history and the continuation history, by [`Slots`].
    moves: Pages<i16>,
    motifs: Vec<i16>,
    /// By motif.
    priors: Vec<i16>,
    /// What the priors were worked out for.
    setting: Option<(Variant, Margins)>,
    /// By the capturing move and its victim.
    captures: Vec<i16>,
}

impl Default for History {
    fn default() -> Self {
        Self::sized(1, 0, 0)
    }
}

impl History {
    /// Starts afresh if the statistics are of a game of another size.
    pub fn prepare<R: Ruleset>(&mut self, ruleset: R, game: Variant, margins: &Margins) {
        let (piece_tos, pieces) = (PieceTo::count(ruleset), ruleset.classes().piece_span);
        let moves = (Slots::THREAT_BUCKETS + piece_tos) * piece_tos;
        let motifs =
            if Tuning::of(ruleset).has_motifs { pieces * Motifs::<R>::PER_PIECE } else { 0 };
        if (self.moves.len(), self.motifs.len()) != (moves, motifs) {
            *self = Self::sized(moves, motifs, piece_tos * pieces);
        }
        if self.setting.replace((game, *margins)) != Some((game, *margins)) {
            self.priors = (0..motifs).map(|motif| Motifs::prior(ruleset, motif, margins)).collect();
        }
    }

    fn sized(moves: usize, motifs: usize, captures: usize) -> Self {
        let moves = Pages::zeroed(moves).expect("there is room for a history");
        moves.prefer_huge_pages();
        let (motifs, captures) = (vec![0; motifs], vec![0; captures]);
        Self { moves, motifs, priors: Vec::new(), setting: None, captures }
    }

    pub fn clear(&mut self) {
        self.moves.fill(0);
        self.motifs.fill(0);
        self.captures.fill(0);
    }

    #[inline(always)]
    pub fn capture_score<R: Ruleset>(&self, board: &Board<R>, piece: Piece, mv: Move) -> i32 {
        let has_history = Tuning::of(board.ruleset()).has_capture_history;
        if has_history { self.captures[capture_slot(board, piece, mv)].into() } else { 0 }
    }

    #[inline(always)]
    pub fn reward_capture<R: Ruleset>(&mut self, board: &Board<R>, mv: Move, bonus: i32) {
        nudge(&mut self.captures[capture_slot(board, board.mover(mv), mv)], bonus);
    }

    #[inline(always)]
    pub fn score(&self, Indices { slots: Slots([main, reply, follow_up]), motif }: Indices) -> i32 {
        let entry = |slot: u32| i32::from(self.moves[slot as usize]);
        let shared = motif.map_or(0, |it| i32::from(self.motifs[it]) + i32::from(self.priors[it]));
        entry(main) + entry(reply) + entry(follow_up) + shared
    }

    /// A negative `bonus` is a penalty.
    #[inline(always)]
    pub fn reward(&mut self, Indices { slots, motif }: Indices, bonus: i32) {
        self.reward_slots(slots, bonus);
        if let Some(motif) = motif {
            nudge(&mut self.motifs[motif], bonus / MOTIF_INERTIA);
        }
    }

    /// For a move whose motif is not at hand.
    #[inline(always)]
    pub fn reward_slots(&mut self, Slots(slots): Slots, bonus: i32) {
        for slot in slots {
            nudge(&mut self.moves[slot as usize], bonus);
        }
    }

    /// For a merit that owes nothing to the moves before.
    #[inline(always)]
    pub fn reward_anywhere(&mut self, Slots([main, ..]): Slots, bonus: i32) {
        nudge(&mut self.moves[main as usize], bonus);
    }
}

#[inline(always)]
fn capture_slot<R: Ruleset>(board: &Board<R>, piece: Piece, mv: Move) -> usize {
    let victim = board.piece_at(mv.to()).map_or(0, Piece::index);
    victim * PieceTo::count(board.ruleset()) + PieceTo::new(board.ruleset(), piece, mv).index()
}

/// Roughly how many of 1024 moves with this score turn out best. It never says all, or none, so
/// there is always something to learn.
#[inline(always)]
pub fn expected_successes(score: i32) -> i32 {
    let lead = score - EVEN_ODDS;
    (512 + 640 * lead / (lead.abs() + 13_000)).clamp(40, 984)
}

/// The nearer an entry is to its limit, the less it moves that way.
#[inline(always)]
pub fn nudge(entry: &mut i16, bonus: i32) {
    let bonus = bonus.clamp(-LIMIT, LIMIT);
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}
