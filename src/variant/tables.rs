use super::{Direction, Spec};
use crate::types::{Bitboard, Bits, ByColor, Color, Geometry, Piece, PieceKind, Square};

/// The sets of squares that one game's rules give rise to, computed at compile time.
pub struct Tables<B> {
    steps: [[Bitboard<B>; Piece::SLOTS]; Square::SLOTS],
    rays: [[Bitboard<B>; 8]; Square::SLOTS],
    promotion_zone: [Bitboard<B>; Piece::SLOTS],
    viable: [Bitboard<B>; Piece::SLOTS],
    droppable: [Bitboard<B>; Piece::SLOTS],
    pub far_rank: ByColor<Bitboard<B>>,
    pub zone: ByColor<Bitboard<B>>,
    pub board: Bitboard<B>,
}

impl<B: Bits> Tables<B> {
    /// Where `piece` goes from `from` without sliding.
    #[inline]
    pub fn steps(&self, piece: Piece, from: Square) -> Bitboard<B> {
        self.steps[from.index()][piece.index()]
    }

    /// The squares beyond `from`, up to the edge.
    #[inline]
    pub fn ray(&self, from: Square, direction: Direction) -> Bitboard<B> {
        self.rays[from.index()][direction as usize]
    }

    /// The ray up to and including its first occupied square.
    #[inline]
    pub fn slide(&self, from: Square, direction: Direction, occupied: Bitboard<B>) -> Bitboard<B> {
        let ray = self.ray(from, direction);
        let blockers = ray & occupied;
        ray & if direction.rises() { blockers.up_to_first() } else { blockers.down_to_last() }
    }

    /// The ray from `from` that passes through `through`, if they are on a line.
    pub fn ray_through(&self, from: Square, through: Square) -> Bitboard<B> {
        let through = Bitboard::of(through);
        let rays = self.rays[from.index()].iter();
        rays.fold(Bitboard::EMPTY, |found, &ray| found | ray.only_if(ray.intersects(through)))
    }

    /// The squares strictly between two on a line.
    pub fn between(&self, one: Square, other: Square) -> Bitboard<B> {
        // Along a line square numbers run one way, so the numbers in between pick the squares.
        let (low, high) = (one.min(other), one.max(other));
        self.ray_through(low, high) & !Bitboard::of(high).down_to_last()
    }

    /// Where a move of `piece` must start or end to promote it: nowhere if it cannot promote.
    #[inline]
    pub fn promotion_zone(&self, piece: Piece) -> Bitboard<B> {
        self.promotion_zone[piece.index()]
    }

    /// Where a move may leave `piece` unpromoted.
    #[inline]
    pub fn viable(&self, piece: Piece) -> Bitboard<B> {
        self.viable[piece.index()]
    }

    #[inline]
    pub fn droppable(&self, piece: Piece) -> Bitboard<B> {
        self.droppable[piece.index()]
    }
}

/// The squares of `$geometry` for which `$test` holds. Constant code has no closures.
macro_rules! squares_where {
    ($geometry:expr, |$square:ident| $test:expr) => {{
        let (mut bits, mut index) = (0, 0);
        while index < $geometry.area() {
            let $square = Square::new(index);
            if $test {
                bits |= 1 << index;
            }
            index += 1;
        }
        Bitboard(bits)
    }};
}

/// Constant code cannot be generic over integers either.
macro_rules! impl_tables {
    ($($bits:ty),*) => {$(
        impl Tables<$bits> {
            pub const fn new(spec: &Spec) -> Self {
                let geometry = spec.geometry;
                let mut tables = Self {
                    steps: [[Bitboard(0); Piece::SLOTS]; Square::SLOTS],
                    rays: [[Bitboard(0); 8]; Square::SLOTS],
                    promotion_zone: [Bitboard(0); Piece::SLOTS],
                    viable: [Bitboard(0); Piece::SLOTS],
                    droppable: [Bitboard(0); Piece::SLOTS],
                    far_rank: ByColor([
                        squares_where!(geometry, |at| geometry.ranks_ahead(Color::First, at) == 0),
                        squares_where!(geometry, |at| geometry.ranks_ahead(Color::Second, at) == 0),
                    ]),
                    zone: ByColor([
                        squares_where!(geometry, |at| spec.in_zone(Color::First, at)),
                        squares_where!(geometry, |at| spec.in_zone(Color::Second, at)),
                    ]),
                    board: squares_where!(geometry, |_at| true),
                };
                let mut index = 0;
                while index < 2 * PieceKind::COUNT {
                    tables.add_piece(spec, Piece::from_index(index as u8));
                    index += 1;
                }
                let mut index = 0;
                while index < 8 * geometry.area() {
                    let (from, direction) = (Square::new(index / 8), Direction::ALL[index % 8]);
                    tables.rays[index / 8][index % 8].0 = ray(geometry, from, direction) as $bits;
                    index += 1;
                }
                tables
            }

            const fn add_piece(&mut self, spec: &Spec, piece: Piece) {
                let (geometry, slot) = (spec.geometry, piece.index());
                if spec.promotes(piece.kind()) {
                    self.promotion_zone[slot] = self.zone.0[piece.color() as usize];
                }
                self.viable[slot] = squares_where!(geometry, |at| !spec.is_dead_end(piece, at));
                self.droppable[slot] = squares_where!(geometry, |at| spec.allows_drop(piece, at));
                let mut from = 0;
                while from < geometry.area() {
                    self.steps[from][slot].0 = steps(spec, piece, Square::new(from)) as $bits;
                    from += 1;
                }
            }
        }
    )*};
}

impl_tables!(u16, u32, u128);

const fn steps(spec: &Spec, piece: Piece, from: Square) -> u128 {
    let facing = if matches!(piece.color(), Color::First) { 1 } else { -1 };
    let (mut bits, mut offsets) = (0, spec.movement(piece.kind()).steps);
    while let [(files, ranks), rest @ ..] = offsets {
        if let Some(to) = spec.geometry.offset(from, *files, *ranks * facing) {
            bits |= 1 << to.index();
        }
        offsets = rest;
    }
    bits
}

const fn ray(geometry: Geometry, mut from: Square, direction: Direction) -> u128 {
    let (mut bits, (files, ranks)) = (0, direction.offset());
    while let Some(to) = geometry.offset(from, files, ranks) {
        bits |= 1 << to.index();
        from = to;
    }
    bits
}
