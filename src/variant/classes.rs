//! Kinds that move alike form a class, and share a bitboard: shogi's promoted small pieces count
//! as golds. Here a game's table of pieces is sorted into the sets that attack maps are made of.

use super::{Direction, Movement, PieceRules, PieceValues, Rules};
use crate::types::{Piece, PieceKind, Square};

/// A set of classes. Iterating takes them out, the cheapest first and the king last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClassSet(u32);

impl ClassSet {
    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub const fn contains(self, class: usize) -> bool {
        self.0 >> class & 1 != 0
    }

    #[inline(always)]
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    const fn add_if(&mut self, class: usize, belongs: bool) {
        self.0 |= (belongs as u32) << class;
    }
}

impl Iterator for ClassSet {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let class = (!self.is_empty()).then(|| self.0.trailing_zeros() as usize % Classes::MAX)?;
        self.0 &= self.0 - 1;
        Some(class)
    }
}

/// The lines along which a piece slides or hops to capture. Shogi's patterns have code of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slides {
    Never,
    Forward,
    Diagonally,
    Orthogonally,
    Otherwise,
}

impl Slides {
    const fn of(moves: Movement) -> Self {
        match moves {
            _ if !moves.slides() => Self::Never,
            _ if moves.slides_as(Movement::LANCE) => Self::Forward,
            _ if moves.slides_as(Movement::BISHOP) => Self::Diagonally,
            _ if moves.slides_as(Movement::ROOK) => Self::Orthogonally,
            _ => Self::Otherwise,
        }
    }
}

/// The classes that reach each square nearby, on the left and the right alike.
#[derive(Clone, Copy, Debug)]
pub struct Nearby {
    pub forward: ClassSet,
    pub diagonally_forward: ClassSet,
    pub sideways: ClassSet,
    pub backward: ClassSet,
    pub diagonally_backward: ClassSet,
    pub as_a_knight: ClassSet,
}

#[derive(Clone, Copy, Debug)]
pub struct Classes {
    pub count: usize,
    /// Above the index of every piece of the game.
    pub piece_span: usize,
    of_piece: [u8; Piece::SLOTS],
    slides: [Slides; Piece::SLOTS],
    /// For each class a kind that is in it, an unpromoted one if there is any.
    examples: [PieceKind; Self::MAX],
    pub all: ClassSet,
    pub king: ClassSet,
    /// Those that attack all eight neighbours, and leap nowhere else.
    pub king_like: ClassSet,
    /// The others with a step or a leap.
    pub steppers: ClassSet,
    /// Those that leap beyond the neighbours.
    pub jumpers: ClassSet,
    pub sliders: ClassSet,
    by_slides: [ClassSet; 5],
    pub nearby: Nearby,
    /// Whether the game keeps to what shogi's pieces do: left and right alike, no leap but the
    /// knight's, no slide but the three usual ones, and no change of face but promotion.
    pub is_plain: bool,
    /// Whether a piece that can be turned over can move from within the zone.
    pub turns_on_leaving_zone: bool,
    /// The faces that may be dropped to mate, the likeliest first, and how many there are.
    mating_drops: ([PieceKind; PieceKind::COUNT], usize),
    /// What capturing each kind gains: the opponent loses it, and the captor may hold its base.
    capture_gains: [i16; PieceKind::COUNT],
    /// Whether pieces are never lost, and a hand holds at most 31 of the kind in the first slot,
    /// 7 of those in the next six, and no other.
    pub has_small_hands: bool,
    /// Whether only a drop could bring a file a second piece of a kind that may have one there.
    pub doubles_no_pawn: bool,
    /// Whether a lion can be attacked by a piece that may not capture it, because it would never
    /// move again. Under a check rule that is still a check.
    pub has_barred_captures: bool,
    /// A bit for each kind that loses no move by promoting.
    gains_by_promoting: u32,
    /// See [`Rules::is_irregular`]. The sets above then tell only roughly how a piece captures.
    pub is_irregular: bool,
    /// A bit for each kind: see the methods of these names.
    only_leaps: u32,
    is_divergent: u32,
    is_reversible: u32,
}

impl Classes {
    /// Every face of every kind may move in a way of its own.
    pub const MAX: usize = PieceKind::COUNT;

    pub const fn of(rules: &Rules, values: &PieceValues) -> Self {
        let (none, is_irregular) = (ClassSet(0), rules.is_irregular());
        let mut classes = Self {
            count: 0,
            piece_span: 0,
            of_piece: [0; _],
            slides: [Slides::Never; _],
            examples: [PieceKind::KING; _],
            all: none,
            king: none,
            king_like: none,
            steppers: none,
            jumpers: none,
            sliders: none,
            by_slides: [none; _],
            nearby: Nearby {
                forward: none,
                diagonally_forward: none,
                sideways: none,
                backward: none,
                diagonally_backward: none,
                as_a_knight: none,
            },
            is_plain: !(rules.promotion.is_reversible
                || rules.drops.with_either_face
                || is_irregular),
            turns_on_leaving_zone: is_irregular,
            mating_drops: ([PieceKind::KING; _], 0),
            capture_gains: [0; _],
            has_small_hands: rules.drops.of_captures,
            doubles_no_pawn: !rules.promotion.is_reversible && !is_irregular,
            has_barred_captures: false,
            gains_by_promoting: 0,
            is_irregular,
            only_leaps: 0,
            is_divergent: 0,
            is_reversible: 0,
        };
        let mut index = 0;
        while index < PieceKind::COUNT {
            let kind = PieceKind::from_index(index);
            let held = if rules.drops.of_captures { values.of(kind.base()) } else { 0 };
            classes.capture_gains[index] = if rules.has(kind) { values.of(kind) + held } else { 0 };
            index += 1;
        }
        let mut turn = 0;
        while turn < PieceKind::COUNT {
            let kind =
                PieceKind::from_index(2 * (turn % PieceKind::SLOTS) + turn / PieceKind::SLOTS);
            if rules.has(kind) && classes.find(rules, kind).is_none() {
                classes.insert(kind);
            }
            classes.add_mating_drop(rules, kind);
            turn += 1;
        }
        let mut index = 0;
        while index < Piece::SLOTS {
            classes.add_piece(rules, Piece::from_index(index as u8));
            index += 1;
        }
        classes
    }

    #[inline(always)]
    pub const fn of_piece(&self, piece: Piece) -> usize {
        self.of_piece[piece.index()] as usize
    }

    #[inline(always)]
    pub const fn example(&self, class: usize) -> PieceKind {
        self.examples[class]
    }

    #[inline(always)]
    pub const fn slides(&self, piece: Piece) -> Slides {
        self.slides[piece.index()]
    }

    #[inline(always)]
    pub const fn sliding(&self, slides: Slides) -> ClassSet {
        self.by_slides[slides as usize]
    }

    #[inline(always)]
    pub const fn mating_drops(&self) -> &[PieceKind] {
        self.mating_drops.0.split_at(self.mating_drops.1).0
    }

    #[inline(always)]
    pub const fn capture_gain(&self, kind: PieceKind) -> i32 {
        self.capture_gains[kind.index()] as i32
    }

    /// Whether declining to promote `kind` helps only to get round the ban on a drop that mates.
    #[inline(always)]
    pub const fn gains_by_promoting(&self, kind: PieceKind) -> bool {
        self.gains_by_promoting >> kind.index() & 1 != 0
    }

    /// See [`PieceMoves::only_leaps`](super::PieceMoves::only_leaps).
    #[inline(always)]
    pub const fn only_leaps(&self, piece: Piece) -> bool {
        self.only_leaps >> piece.kind().index() & 1 != 0
    }

    /// Whether `piece` captures otherwise than it moves.
    #[inline(always)]
    pub const fn is_divergent(&self, piece: Piece) -> bool {
        self.is_divergent >> piece.kind().index() & 1 != 0
    }

    /// Whether `piece` attacks a square from just where its opposite on that square would attack.
    #[inline(always)]
    pub const fn is_reversible(&self, piece: Piece) -> bool {
        self.is_reversible >> piece.kind().index() & 1 != 0
    }

    const fn find(&self, rules: &Rules, kind: PieceKind) -> Option<usize> {
        let mut class = 0;
        while class < self.count {
            let example = self.examples[class];
            // The king and the pawns of a file must be found on their own.
            if let (Some(one), Some(other)) = (rules.pieces.get(kind), rules.pieces.get(example))
                && one.moves.is_same(other.moves)
                && one.most_per_file.is_some() == other.most_per_file.is_some()
                && is_king(kind) == is_king(example)
            {
                return Some(class);
            }
            class += 1;
        }
        None
    }

    const fn cost(&self, kind: PieceKind) -> i32 {
        if is_king(kind) { i32::MAX } else { self.capture_gain(kind) }
    }

    const fn insert(&mut self, kind: PieceKind) {
        let mut place = self.count;
        while place > 0 && self.cost(self.examples[place - 1]) > self.cost(kind) {
            self.examples[place] = self.examples[place - 1];
            place -= 1;
        }
        self.examples[place] = kind;
        self.count += 1;
    }

    const fn add_mating_drop(&mut self, rules: &Rules, kind: PieceKind) {
        /// A straight step takes more of a king's flights away than a diagonal one.
        const fn cover(moves: Movement) -> usize {
            let (mut cover, mut index) = (0, 0);
            while index < 4 {
                cover += 2 * moves.includes(Movement::stepping(&[Direction::ORTHOGONAL[index]]))
                    as usize;
                cover += moves.includes(Movement::stepping(&[Direction::DIAGONAL[index]])) as usize;
                index += 1;
            }
            cover
        }
        let Some(&PieceRules { moves, may_drop_to_mate: true, .. }) = rules.pieces.get(kind) else {
            return;
        };
        let (kinds, count) = &mut self.mating_drops;
        if rules.drops(kind) {
            let mut place = *count;
            while place > 0 && cover(rules.moves(kinds[place - 1]).captures) < cover(moves.captures)
            {
                kinds[place] = kinds[place - 1];
                place -= 1;
            }
            kinds[place] = kind;
            *count += 1;
        }
    }

    const fn add_piece(&mut self, rules: &Rules, piece: Piece) {
        let kind = piece.kind();
        let (Some(&PieceRules { moves: all_moves, most_per_file, .. }), Some(class)) =
            (rules.pieces.get(kind), self.find(rules, kind))
        else {
            return;
        };
        let moves = all_moves.captures;
        let (slides, is_king_like) =
            (Slides::of(moves.lines()), moves.includes(Movement::KING) && !moves.jumps());
        self.piece_span = piece.index() + 1;
        self.of_piece[piece.index()] = class as u8;
        self.slides[piece.index()] = slides;
        self.has_small_hands &= match kind.slot() {
            0 => rules.supply(kind) < 32,
            1..7 => rules.supply(kind) < 8,
            _ => is_king(kind),
        };
        self.doubles_no_pawn &=
            most_per_file.is_none() || !kind.is_promoted() && moves.is_same(Movement::PAWN);
        self.has_barred_captures |= !rules.has_check_rule() && has_barred_square(rules, piece);
        self.all.add_if(class, true);
        self.king.add_if(class, is_king(kind));
        self.king_like.add_if(class, is_king_like);
        self.steppers.add_if(class, !is_king_like && moves.has_leaps());
        self.jumpers.add_if(class, moves.jumps());
        self.sliders.add_if(class, moves.lines().slides());
        self.by_slides[slides as usize].add_if(class, true);

        let is_reversible = moves.or(all_moves.along_diagonals).is_reversible();
        self.only_leaps |= (all_moves.only_leaps() as u32) << kind.index();
        self.is_divergent |= (all_moves.is_divergent() as u32) << kind.index();
        self.is_reversible |= ((is_reversible && !rules.confines(kind)) as u32) << kind.index();

        let covered = self.nearby.add(class, moves);
        self.is_plain &= covered.is_same(moves.shortened()) && !matches!(slides, Slides::Otherwise);
        self.is_plain &= !is_king(kind) || moves.is_same(Movement::KING);
        if rules.turns(kind) {
            self.turns_on_leaving_zone |= moves_within_zone(rules, piece);
            let gains = !rules.promotion.is_reversible
                && rules.moves(kind.promoted()).includes(all_moves)
                && !rules.confines(kind.promoted());
            self.gains_by_promoting |= (gains as u32) << kind.index();
        }
    }
}

impl Nearby {
    /// Returns the moves that the sets stand for.
    const fn add(&mut self, class: usize, moves: Movement) -> Movement {
        use Direction::{Down, DownLeft, DownRight, Left, Right, Up, UpLeft, UpRight};
        let mut sets: &mut [(&mut ClassSet, Movement)] = &mut [
            (&mut self.forward, Movement::stepping(&[Up])),
            (&mut self.diagonally_forward, Movement::stepping(&[UpLeft, UpRight])),
            (&mut self.sideways, Movement::stepping(&[Left, Right])),
            (&mut self.backward, Movement::stepping(&[Down])),
            (&mut self.diagonally_backward, Movement::stepping(&[DownLeft, DownRight])),
            (&mut self.as_a_knight, Movement::KNIGHT),
        ];
        let mut covered = Movement::NONE;
        while let [(set, steps), rest @ ..] = sets {
            if moves.includes(*steps) {
                set.add_if(class, true);
                covered = covered.or(*steps);
            }
            sets = rest;
        }
        covered
    }
}

const fn is_king(kind: PieceKind) -> bool {
    kind.index() == PieceKind::KING.index()
}

/// Whether there is a square on which `piece` may neither stay nor be turned over.
const fn has_barred_square(rules: &Rules, piece: Piece) -> bool {
    let mut index = 0;
    while index < rules.geometry.area() {
        let square = Square::new(index);
        let may_turn = rules.turns(piece.kind()) && rules.in_zone(piece.color(), square);
        if rules.bars(piece, square) && !may_turn {
            return true;
        }
        index += 1;
    }
    false
}

const fn moves_within_zone(rules: &Rules, piece: Piece) -> bool {
    let (mut index, color) = (0, piece.color());
    while index < rules.geometry.area() {
        if rules.in_zone(color, Square::new(index)) && !rules.is_dead_end(piece, Square::new(index))
        {
            return true;
        }
        index += 1;
    }
    false
}
