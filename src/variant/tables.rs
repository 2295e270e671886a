use super::{Direction, Modality, Movement, Patterns, Rules};
use crate::types::{Bitboard, Bits, ByColor, Color, Geometry, Piece, Region, Square};

/// The sets of squares that one game's rules give rise to.
pub struct Tables<B> {
    steps: [[Bitboard<B>; Square::SLOTS]; Piece::SLOTS],
    rays: [[Bitboard<B>; 8]; Square::SLOTS],
    neighbours: [Bitboard<B>; Square::SLOTS],
    /// Empty in a compiled game, whose sliders all follow shogi's patterns.
    slides: Vec<[Bitboard<B>; Piece::SLOTS]>,
    promotion_zone: [Bitboard<B>; Piece::SLOTS],
    viable: [Bitboard<B>; Piece::SLOTS],
    droppable: [Bitboard<B>; Piece::SLOTS],
    pub far_rank: ByColor<Bitboard<B>>,
    pub zone: ByColor<Bitboard<B>>,
    /// Where a king wins by a try.
    pub try_region: ByColor<Bitboard<B>>,
    pub board: Bitboard<B>,
    pub patterns: Patterns<B>,
}

impl<B: Bits> Tables<B> {
    /// What `piece` attacks from `from` by steps and leaps that nothing can block.
    #[inline]
    pub fn steps(&self, piece: Piece, from: Square) -> Bitboard<B> {
        self.steps[piece.index()][from.index()]
    }

    /// Where `piece` slides from `from` on an empty board, in a game that is not compiled.
    #[inline]
    pub fn slides(&self, piece: Piece, from: Square) -> Bitboard<B> {
        self.slides[from.index()][piece.index()]
    }

    #[inline]
    pub fn neighbours(&self, square: Square) -> Bitboard<B> {
        self.neighbours[square.index()]
    }

    #[inline]
    pub fn file(&self, square: Square) -> Bitboard<B> {
        self.ray(square, Direction::Up) | self.ray(square, Direction::Down) | Bitboard::of(square)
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
        if direction.rises() {
            ray & blockers.up_to_first()
        } else if const { size_of::<B>() > size_of::<u64>() } {
            // A shift across two words costs more than a look at the table.
            ray ^ self.ray(blockers.last_or_zero(), direction)
        } else {
            ray & blockers.down_to_last()
        }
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

    /// Where a move of `piece` must start or end to turn it over: nowhere if it cannot be.
    #[inline]
    pub fn promotion_zone(&self, piece: Piece) -> Bitboard<B> {
        self.promotion_zone[piece.index()]
    }

    /// Where a move may leave `piece` as it is.
    #[inline]
    pub fn viable(&self, piece: Piece) -> Bitboard<B> {
        self.viable[piece.index()]
    }

    #[inline]
    pub fn droppable(&self, piece: Piece) -> Bitboard<B> {
        self.droppable[piece.index()]
    }

    /// The steps then heed regions and diagonal lines too.
    fn add_patterns(&mut self, rules: &Rules) {
        self.patterns = Patterns::new(rules);
        for piece in rules.pieces.iter().flat_map(|(it, _)| Color::ALL.map(|by| Piece::new(by, it)))
        {
            for from in rules.geometry.squares() {
                self.steps[piece.index()][from.index()] =
                    self.patterns.of(piece, from, Modality::Capture).leaps;
            }
        }
    }
}

/// Constant code cannot be generic over integers.
macro_rules! impl_tables {
    ($($bits:ty),*) => {$(
        impl Tables<$bits> {
            pub const fn new(rules: &Rules) -> Self {
                let geometry = rules.geometry;
                let try_region = match rules.try_rule {
                    Some(rule) => rule.region,
                    None => geometry.far_ranks(0),
                };
                let mut tables = Self {
                    steps: [[Bitboard(0); _]; _],
                    rays: [[Bitboard(0); _]; _],
                    neighbours: [Bitboard(0); _],
                    slides: Vec::new(),
                    promotion_zone: [Bitboard(0); _],
                    viable: [Bitboard(0); _],
                    droppable: [Bitboard(0); _],
                    far_rank: Self::narrowed(geometry.far_ranks(1)),
                    zone: Self::narrowed(rules.promotion.zone),
                    try_region: Self::narrowed(try_region),
                    board: Self::narrowed(geometry.everywhere()).0[0],
                    patterns: Patterns::EMPTY,
                };
                let mut index = 0;
                while index < Piece::SLOTS {
                    let piece = Piece::from_index(index as u8);
                    if rules.has(piece.kind()) {
                        tables.add_piece(rules, piece);
                    }
                    index += 1;
                }
                let mut index = 0;
                while index < 8 * geometry.area() {
                    tables.add_ray(geometry, Square::new(index / 8), Direction::ALL[index % 8]);
                    index += 1;
                }
                tables
            }

            /// For a game that is read at run time.
            #[allow(dead_code, reason = "only the widest two serve such games")]
            pub fn with_slides(rules: &Rules) -> Self {
                let slides = |from| std::array::from_fn(|index| {
                    let piece = Piece::from_index(index as u8);
                    let moves = rules.moves(piece.kind()).captures;
                    Bitboard(moves.slide_targets(rules.geometry, piece.color(), from) as $bits)
                });
                let slides = rules.geometry.squares().map(slides).collect();
                let mut tables = Self { slides, ..Self::new(rules) };
                if rules.is_irregular() {
                    tables.add_patterns(rules);
                }
                tables
            }

            const fn narrowed(ByColor([first, second]): ByColor<Region>) -> ByColor<Bitboard<$bits>> {
                ByColor([Bitboard(first.0 as $bits), Bitboard(second.0 as $bits)])
            }

            const fn add_piece(&mut self, rules: &Rules, piece: Piece) {
                let (geometry, color, slot) = (rules.geometry, piece.color(), piece.index());
                let moves = rules.movement(piece.kind());
                let mut index = 0;
                while index < geometry.area() {
                    let from = Square::new(index);
                    self.steps[slot][index].0 = moves.leap_targets(geometry, color, from) as $bits;
                    if !rules.bars(piece, from) {
                        self.viable[slot].0 |= 1 << index;
                    }
                    if rules.allows_drop(piece, from) {
                        self.droppable[slot].0 |= 1 << index;
                    }
                    index += 1;
                }
                if rules.turns(piece.kind()) {
                    self.promotion_zone[slot] = self.zone.0[color as usize];
                }
            }

            const fn add_ray(&mut self, geometry: Geometry, from: Square, direction: Direction) {
                let ray = direction.ray(geometry, from, Movement::UNLIMITED);
                self.rays[from.index()][direction as usize].0 = ray as $bits;
                self.neighbours[from.index()].0 |= direction.ray(geometry, from, 1) as $bits;
            }
        }
    )*};
}

impl_tables!(u16, u32, u64, u128);
