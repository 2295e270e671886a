//! Where a piece may go from one square, sorted by what must stand in between. Every
//! [irregular](Rules::is_irregular) move comes down to this.

use super::{Direction, Modality, Movement, Rules};
use crate::types::{Bitboard, Bits, ByColor, Color, Piece, Region, Square};

/// Each set of destinations has its own condition on the [path](crate::types::Geometry::path).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern<B> {
    /// Whatever is on it.
    pub leaps: Bitboard<B>,
    /// If it is empty.
    pub slides: Bitboard<B>,
    pub lame_leaps: Bitboard<B>,
    /// If exactly one piece is on it, the screen.
    pub hops: Bitboard<B>,
    /// If the screen is also on its last square.
    pub grasshopper_hops: Bitboard<B>,
    /// The squares on which a piece blocks one of the lame leaps.
    pub legs: Bitboard<B>,
    /// Whether any slide or hop follows a rank or a file, and whether any follows a diagonal.
    pub is_orthogonal: bool,
    pub is_diagonal: bool,
}

impl<B: Bits> Pattern<B> {
    const EMPTY: Self = {
        let none = Bitboard::EMPTY;
        Self {
            leaps: none,
            slides: none,
            lame_leaps: none,
            hops: none,
            grasshopper_hops: none,
            legs: none,
            is_orthogonal: false,
            is_diagonal: false,
        }
    };

    /// The squares that the piece reaches on some board.
    pub fn targets(&self) -> Bitboard<B> {
        self.leaps | self.slides | self.lame_leaps | self.hops | self.grasshopper_hops
    }

    /// Whether it reaches `to`, with `blockers` on the path. `beside` are the neighbours of `to`.
    #[inline(always)]
    pub fn reaches(&self, to: Square, blockers: Bitboard<B>, beside: Bitboard<B>) -> bool {
        let hops = self.hops | self.grasshopper_hops.only_if(blockers.intersects(beside));
        let passing = if blockers.is_empty() {
            self.slides | self.lame_leaps
        } else {
            hops.only_if(!blockers.has_several())
        };
        (self.leaps | passing).contains(to)
    }

    fn add(
        &mut self,
        rules: &Rules,
        moves: Movement,
        (color, from): (Color, Square),
        bounds: Bounds,
    ) {
        let geometry = rules.geometry;
        let within = |bits: u128| Bitboard(B::truncated(bits & bounds.track.0 & bounds.ends.0));
        self.leaps |= within(moves.leap_targets(geometry, color, from));
        for to in within(moves.lame_leap_targets(geometry, color, from)) {
            self.lame_leaps |= Bitboard::of(to);
            self.legs |= Bitboard(B::truncated(geometry.path(from, to).0));
        }
        let goes = |&it: &Direction| moves.slide_range(it) > 0 || moves.hop_range(it) > 0;
        for direction in Direction::ALL.into_iter().filter(goes) {
            let ray = |range| direction.for_player(color).ray(geometry, from, range);
            let keeps_to_track = |&length: &u8| ray(length) & !bounds.track.0 == 0;
            let length = (0..=Movement::UNLIMITED).rfind(keeps_to_track).unwrap_or_default();
            let slides = within(ray(moves.slide_range(direction).min(length)));
            let (set, range) = match moves.hop_range(direction) {
                Movement::GRASSHOPPER => (&mut self.grasshopper_hops, length),
                range => (&mut self.hops, range.min(length)),
            };
            let hops = within(ray(range) & !ray(1));
            *set |= hops;
            self.slides |= slides;
            let is_diagonal = Direction::DIAGONAL.contains(&direction);
            *if is_diagonal { &mut self.is_diagonal } else { &mut self.is_orthogonal } |=
                !(slides | hops).is_empty();
        }
    }
}

/// Where some moves are possible.
#[derive(Clone, Copy)]
struct Bounds {
    /// The squares that they may pass or reach.
    track: Region,
    /// Those on which they may end.
    ends: Region,
}

impl Rules {
    /// By the piece's own nature, and not by what it may borrow.
    pub fn pattern<B: Bits>(&self, piece: Piece, from: Square, modality: Modality) -> Pattern<B> {
        let (moves, mover) = (self.moves(piece.kind()), (piece.color(), from));
        let (mut pattern, ends) = (Pattern::EMPTY, self.region(piece));
        pattern.add(self, moves.of(modality), mover, Bounds { track: Region(!0), ends });
        if self.diagonal_lines.contains(from) {
            let bounds = Bounds { track: self.diagonal_lines, ends };
            pattern.add(self, moves.along_diagonals, mover, bounds);
        }
        pattern
    }
}

/// The patterns of an irregular game, and what follows from them. Other games leave it empty.
pub struct Patterns<B> {
    area: usize,
    /// By [`Modality`], and then by piece and square.
    patterns: [Vec<Pattern<B>>; 2],
    /// By target.
    origins: Vec<[Bitboard<B>; Piece::SLOTS]>,
    origins_of_any: Vec<ByColor<Bitboard<B>>>,
    /// By target and origin.
    paths: Vec<Bitboard<B>>,
    /// By origin and blocker.
    shadows: Vec<Bitboard<B>>,
    regions: [Bitboard<B>; Piece::SLOTS],
}

impl<B: Bits> Patterns<B> {
    pub const EMPTY: Self = Self {
        area: 0,
        patterns: [Vec::new(), Vec::new()],
        origins: Vec::new(),
        origins_of_any: Vec::new(),
        paths: Vec::new(),
        shadows: Vec::new(),
        regions: [Bitboard::EMPTY; _],
    };

    pub fn new(rules: &Rules) -> Self {
        let (geometry, area) = (rules.geometry, rules.geometry.area());
        let narrowed = |region: Region| Bitboard(B::truncated(region.0));
        let paths_to = |to| geometry.squares().map(move |from| narrowed(geometry.path(from, to)));
        let span = rules.pieces.iter().map(|(kind, _)| 2 * kind.index() + 2).max().unwrap_or(0);
        let mut all = Self {
            area,
            patterns: [(); 2].map(|()| vec![Pattern::EMPTY; span * area]),
            origins: vec![[Bitboard::EMPTY; _]; area],
            origins_of_any: vec![ByColor([Bitboard::EMPTY; 2]); area],
            paths: geometry.squares().flat_map(paths_to).collect(),
            shadows: vec![Bitboard::EMPTY; area * area],
            regions: std::array::from_fn(|it| narrowed(rules.region(Piece::from_index(it as u8)))),
        };
        for (from, to) in
            geometry.squares().flat_map(|it| geometry.squares().map(move |to| (it, to)))
        {
            for blocker in all.path(from, to) {
                all.shadows[from.index() * area + blocker.index()] |= Bitboard::of(to);
            }
        }
        for (kind, _) in rules.pieces.iter() {
            for color in Color::ALL {
                geometry.squares().for_each(|from| all.add(rules, Piece::new(color, kind), from));
            }
        }
        all
    }

    fn add(&mut self, rules: &Rules, piece: Piece, from: Square) {
        for modality in Modality::ALL {
            self.patterns[modality as usize][piece.index() * self.area + from.index()] =
                rules.pattern(piece, from, modality);
        }
        for to in self.of(piece, from, Modality::Capture).targets() {
            self.origins[to.index()][piece.index()] |= Bitboard::of(from);
            self.origins_of_any[to.index()][piece.color()] |= Bitboard::of(from);
        }
    }

    #[inline(always)]
    pub fn of(&self, piece: Piece, from: Square, modality: Modality) -> &Pattern<B> {
        &self.patterns[modality as usize][piece.index() * self.area + from.index()]
    }

    /// The squares from which `piece` attacks `target` on some board.
    #[inline(always)]
    pub fn origins(&self, piece: Piece, target: Square) -> Bitboard<B> {
        self.origins[target.index()][piece.index()]
    }

    /// The same for any piece of `color`.
    #[inline(always)]
    pub fn origins_of_any(&self, color: Color, target: Square) -> Bitboard<B> {
        self.origins_of_any[target.index()][color]
    }

    /// See [`Geometry::path`](crate::types::Geometry::path).
    #[inline(always)]
    pub fn path(&self, from: Square, to: Square) -> Bitboard<B> {
        self.paths[to.index() * self.area + from.index()]
    }

    /// The squares whose path from `from` passes `blocker`.
    #[inline(always)]
    pub fn shadow(&self, from: Square, blocker: Square) -> Bitboard<B> {
        self.shadows[from.index() * self.area + blocker.index()]
    }

    /// See [`Rules::region`].
    #[inline(always)]
    pub fn region(&self, piece: Piece) -> Bitboard<B> {
        self.regions[piece.index()]
    }
}
