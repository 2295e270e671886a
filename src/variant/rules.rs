//! How a game is played, as one value. What its pieces are called is no part of that.

use super::{Movement, PieceMoves};
use crate::types::{ByColor, Color, Geometry, Piece, PieceKind, Region, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub geometry: Geometry,
    pub pieces: Pieces,
    /// The squares of a palace that diagonal lines join, each to its diagonal neighbours among them.
    pub diagonal_lines: Region,
    /// Whether a piece moves as the one of its own side directly behind it, as in Annan shogi.
    pub borrows_moves: bool,
    pub promotion: Promotion,
    pub drops: Drops,
    /// Whether no drop or unpromoted move may leave a piece where it could never move again.
    pub forbids_dead_pieces: bool,
    /// Whether the king has a dead end, and that ban spares it. It does not spare a lion.
    pub allows_dead_king: bool,
    pub goal: Goal,
    /// Whether a king also wins by reaching the far side.
    pub try_rule: Option<TryRule>,
    pub extinction: Option<Extinction>,
    /// For a player who has no legal move, and is not in check.
    pub stalemate: Wdl,
    pub repetition: Repetition,
    /// The plies without a capture, a drop or a lasting promotion that draw the game.
    pub quiet_plies: Option<u16>,
    /// Whether an entering king may declare a win.
    pub declaration: bool,
}

/// A game's table of pieces. A piece promotes if the table has its other face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pieces(pub(super) [Option<PieceRules>; PieceKind::COUNT]);

/// One face of one kind of piece in one game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceRules {
    pub moves: PieceMoves,
    /// The squares to which it may move or be dropped, and which it attacks.
    pub region: ByColor<Region>,
    /// Whether no move may leave it in the promotion zone as it is. A drop may.
    pub must_promote: bool,
    /// How many the two players have together. A promoted piece counts under its base.
    pub supply: u8,
    /// No drop may bring a player more than so many on one file.
    pub most_per_file: Option<u8>,
    pub may_drop_to_mate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Promotion {
    /// A move into, within or out of it may turn the piece over.
    pub zone: ByColor<Region>,
    pub is_forced: bool,
    pub needs_capture: bool,
    /// Whether a promoted piece turns back in the same way.
    pub is_reversible: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drops {
    /// Empty in a game without drops.
    pub region: ByColor<Region>,
    /// Whether a captured piece goes to the captor's hand.
    pub of_captures: bool,
    pub with_either_face: bool,
}

/// What a player must do to the other's king.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// There is no check rule.
    Capture,
    Checkmate,
    /// Checkmate, or so many checks.
    Checks(ByColor<u8>),
}

/// With neither flag, a king wins as it arrives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TryRule {
    pub region: ByColor<Region>,
    /// A king wins once it stands there unattacked.
    pub wins_when_safe: bool,
    /// A king wins once it has stood there through the opponent's move.
    pub wins_after_reply: bool,
}

/// The game ends when a player has too few pieces, on the board and in the hand together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Extinction {
    /// A bit for each [`PieceKind::index`] that counts.
    pub kinds: u32,
    /// So many are too few.
    pub count: u8,
    /// For that player.
    pub verdict: Wdl,
}

impl Extinction {
    pub const EVERY_KIND: u32 = u32::MAX;

    pub const fn counts(self, kind: PieceKind) -> bool {
        self.kinds >> kind.index() & 1 != 0
    }
}

/// Win, draw or loss: how a game ends for the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wdl {
    Loss,
    Draw,
    Win,
}

impl Wdl {
    pub fn winner(self, mover: Color) -> Option<Color> {
        match self {
            Self::Loss => Some(!mover),
            Self::Draw => None,
            Self::Win => Some(mover),
        }
    }

    /// The same end for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Loss => Self::Win,
            Self::Draw => Self::Draw,
            Self::Win => Self::Loss,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Repetition {
    /// The occurrence of a position that ends the game.
    pub count: u16,
    /// By the colour of the player to move there.
    pub verdicts: ByColor<Wdl>,
    /// Whether a player who gave check throughout loses instead.
    pub punishes_perpetual_check: bool,
}

impl Repetition {
    /// A count that no game reaches.
    pub const NEVER: u16 = u16::MAX;
    pub const DRAWS: ByColor<Wdl> = ByColor([Wdl::Draw; 2]);
}

impl Pieces {
    pub const NONE: Self = Self([None; PieceKind::COUNT]);

    pub const fn with(mut self, kind: PieceKind, piece: PieceRules) -> Self {
        self.0[kind.index()] = Some(piece);
        self
    }

    #[inline(always)]
    pub const fn get(&self, kind: PieceKind) -> Option<&PieceRules> {
        self.0[kind.index()].as_ref()
    }

    /// The unpromoted kinds, and then the promoted ones.
    pub fn iter(&self) -> impl Iterator<Item = (PieceKind, &PieceRules)> + Clone {
        PieceKind::all().filter_map(|kind| Some((kind, self.get(kind)?)))
    }
}

impl Rules {
    /// Whether the game has any drop.
    pub fn has_drops(&self) -> bool {
        self.drops.region != ByColor::default()
    }

    /// Whether a piece of this kind can ever be on the board.
    #[inline(always)]
    pub const fn has(&self, kind: PieceKind) -> bool {
        self.pieces.get(kind).is_some()
    }

    /// Whether a move may not leave the mover's king attacked.
    #[inline(always)]
    pub const fn has_check_rule(&self) -> bool {
        !matches!(self.goal, Goal::Capture)
    }

    /// Whether only checkmate wins by force, so that mating problems make sense.
    pub const fn is_won_by_mate(&self) -> bool {
        matches!(self.goal, Goal::Checkmate) && self.try_rule.is_none() && self.extinction.is_none()
    }

    /// Whether a piece's moves depend on more than its kind and the first piece in its way, or the
    /// number of pieces can end the game.
    pub const fn is_irregular(&self) -> bool {
        let (mut is_irregular, mut index) = (self.borrows_moves || self.extinction.is_some(), 0);
        while index < PieceKind::COUNT {
            let kind = PieceKind::from_index(index);
            is_irregular |= !self.moves(kind).is_regular() || self.confines(kind);
            index += 1;
        }
        is_irregular
    }

    /// Whether either player's piece of this kind must keep to a part of the board.
    pub const fn confines(&self, kind: PieceKind) -> bool {
        let Some(&PieceRules { region: ByColor([first, second]), .. }) = self.pieces.get(kind)
        else {
            return false;
        };
        (first.0 & second.0).count_ones() as usize != self.geometry.area()
    }

    /// Where `piece` may move, be dropped and attack.
    pub const fn region(&self, piece: Piece) -> Region {
        match self.pieces.get(piece.kind()) {
            Some(rules) => rules.region.0[piece.color() as usize],
            None => Region(0),
        }
    }

    /// Whether even a safe try wins only after the opponent's reply.
    #[inline(always)]
    pub const fn try_must_last(&self) -> bool {
        matches!(self.try_rule, Some(TryRule { wins_after_reply: true, wins_when_safe: false, .. }))
    }

    /// Whether a move can turn a piece of this kind over.
    pub const fn turns(&self, kind: PieceKind) -> bool {
        if kind.is_promoted() { self.promotion.is_reversible } else { self.has(kind.promoted()) }
    }

    /// Whether a hand can hold `kind`, and it can be dropped with that face up.
    #[inline(always)]
    pub const fn drops(&self, kind: PieceKind) -> bool {
        self.has(kind)
            && kind.slot() != PieceKind::KING.slot()
            && (!kind.is_promoted() || self.drops.with_either_face)
    }

    /// No moves for a kind that the game lacks.
    #[inline(always)]
    pub const fn moves(&self, kind: PieceKind) -> PieceMoves {
        if let Some(piece) = self.pieces.get(kind) { piece.moves } else { PieceMoves::NONE }
    }

    /// Its quiet moves and its captures together, which in most games are the same.
    pub const fn movement(&self, kind: PieceKind) -> Movement {
        self.moves(kind).either()
    }

    /// How many pieces there are of the base of `kind`.
    pub const fn supply(&self, kind: PieceKind) -> u8 {
        if let Some(piece) = self.pieces.get(kind.base()) { piece.supply } else { 0 }
    }

    pub const fn in_zone(&self, color: Color, square: Square) -> bool {
        self.promotion.zone.0[color as usize].contains(square)
    }

    /// Whether the king of `color` can win by a try on `square`.
    pub fn is_try(&self, color: Color, square: Square) -> bool {
        self.try_rule.is_some_and(|rule| rule.region[color].contains(square))
    }

    /// Whether `piece` could never move again from `square`. As in Fairy-Stockfish, only its quiet
    /// moves and the edge of the board count.
    pub const fn is_dead_end(&self, piece: Piece, square: Square) -> bool {
        let first_steps = self.moves(piece.kind()).quiet.shortened();
        first_steps.leap_targets(self.geometry, piece.color(), square) == 0
    }

    /// Whether no move may leave `piece` on `square` as it is.
    pub const fn bars(&self, piece: Piece, square: Square) -> bool {
        let must_promote =
            matches!(self.pieces.get(piece.kind()), Some(PieceRules { must_promote: true, .. }));
        must_promote && self.in_zone(piece.color(), square) || self.bans_as_dead(piece, square)
    }

    /// Whether the ban on dead pieces keeps `piece` from `square`.
    pub const fn bans_as_dead(&self, piece: Piece, square: Square) -> bool {
        let is_spared = self.allows_dead_king && piece.kind().index() == PieceKind::KING.index();
        self.forbids_dead_pieces && !is_spared && self.is_dead_end(piece, square)
    }

    /// Whether `square` takes a drop of `piece`, whatever else is on the board.
    pub const fn allows_drop(&self, piece: Piece, square: Square) -> bool {
        self.drops.region.0[piece.color() as usize].contains(square)
            && self.region(piece).contains(square)
            && !self.bans_as_dead(piece, square)
    }
}
