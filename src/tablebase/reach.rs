//! For any two squares, the kinds of piece that move from one to the other.

use crate::types::{Bitboard, ByColor, Color, Piece, PieceKind, Square};
use crate::variant::{Direction, Modality, Rules};

/// A bit for each [`PieceKind::index`].
pub type Kinds = u32;

pub const fn only(kind: PieceKind) -> Kinds {
    1 << kind.index()
}

/// The kinds that go along a line, by what they ask of its path.
#[derive(Clone, Copy, Default)]
pub struct Ways {
    /// Nothing.
    pub leapers: Kinds,
    /// That it is empty, as a lame leaper does too.
    pub sliders: Kinds,
    /// That it holds exactly one piece, the screen.
    pub hoppers: Kinds,
    /// That the screen is also on its last square.
    pub grasshoppers: Kinds,
}

impl Ways {
    pub fn all(self) -> Kinds {
        self.leapers | self.sliders | self.hoppers | self.grasshoppers
    }
}

/// One player's way from one square to another.
#[derive(Clone, Copy, Default)]
pub struct Line {
    pub path: u128,
    /// The last square of the path.
    pub last: u128,
    /// By each kind's own nature, without a capture and with one.
    pub ways: [Ways; 2],
    /// Those that may arrive as they are, likewise.
    pub plain: [Kinds; 2],
    /// Those that may be turned over, likewise.
    pub turning: [Kinds; 2],
    bars_captures: bool,
}

impl Line {
    #[inline]
    pub fn movers(&self, modality: Modality, occupied: u128) -> Kinds {
        let (ways, blockers) = (&self.ways[modality as usize], self.path & occupied);
        ways.leapers
            | match blockers {
                0 => ways.sliders,
                _ if blockers == self.last => ways.hoppers | ways.grasshoppers,
                _ if blockers.is_power_of_two() => ways.hoppers,
                _ => 0,
            }
    }

    /// The ban on dead pieces can forbid the others to capture.
    #[inline]
    pub fn may_capture(&self) -> Kinds {
        self.plain[1] | self.turning[1]
    }
}

/// What one square is to one player.
#[derive(Clone, Copy)]
pub struct Post {
    /// The kinds whose regions have it.
    pub admits: Kinds,
    /// Where pieces borrow moves, the square of the lender.
    pub behind: Option<Square>,
    /// Where a king goes from here on some board.
    pub king_targets: Bitboard<u128>,
}

pub struct Reach {
    area: usize,
    lines: Vec<Line>,
    posts: Vec<ByColor<Post>>,
}

impl Reach {
    pub fn new(rules: &Rules) -> Reach {
        let (geometry, area) = (rules.geometry, rules.geometry.area());
        let post = |color, square| {
            let admits = |&kind: &PieceKind| rules.region(Piece::new(color, kind)).contains(square);
            let behind = Direction::Down.offset().apply(geometry, color, square);
            Post {
                admits: PieceKind::all().filter(admits).map(only).sum(),
                behind: behind.filter(|_| rules.borrows_moves),
                king_targets: Bitboard::EMPTY,
            }
        };
        let mut reach = Reach {
            area,
            lines: vec![Line::default(); 2 * area * area],
            posts: geometry.squares().map(|it| ByColor(Color::ALL.map(|c| post(c, it)))).collect(),
        };
        for (color, from) in geometry.squares().flat_map(|it| Color::ALL.map(|c| (c, it))) {
            for (kind, _) in rules.pieces.iter() {
                reach.add_ways(rules, Piece::new(color, kind), from);
            }
            geometry.squares().for_each(|to| reach.add_arrivals(rules, color, [from, to]));
        }
        reach
    }

    #[inline]
    pub fn line(&self, color: Color, from: Square, to: Square) -> &Line {
        &self.lines[self.index(color, from, to)]
    }

    #[inline]
    pub fn post(&self, color: Color, square: Square) -> &Post {
        &self.posts[square.index()][color]
    }

    /// Whether the ban on dead pieces ever keeps a piece from capturing what it attacks.
    pub fn bars_captures(&self) -> bool {
        self.lines.iter().any(|line| line.bars_captures)
    }

    #[inline]
    fn index(&self, color: Color, from: Square, to: Square) -> usize {
        (color as usize * self.area + from.index()) * self.area + to.index()
    }

    fn add_ways(&mut self, rules: &Rules, piece: Piece, from: Square) {
        let (geometry, kind) = (rules.geometry, only(piece.kind()));
        let quiet = rules.pattern::<u128>(piece, from, Modality::Quiet);
        let is_divergent = rules.moves(piece.kind()).is_divergent();
        let captures =
            if is_divergent { rules.pattern(piece, from, Modality::Capture) } else { quiet };
        for (modality, pattern) in [(Modality::Quiet, quiet), (Modality::Capture, captures)] {
            for to in pattern.targets() {
                let index = self.index(piece.color(), from, to);
                let line = &mut self.lines[index];
                line.path = geometry.path(from, to).0;
                let last = Bitboard(line.path).find(|&it| geometry.distance(it, to) == 1);
                line.last = last.map_or(0, |it| 1 << it.index());

                let among = |targets: Bitboard<u128>| kind * Kinds::from(targets.contains(to));
                let ways = &mut line.ways[modality as usize];
                *if line.path == 0 { &mut ways.leapers } else { &mut ways.sliders } |=
                    among(pattern.slides | pattern.lame_leaps);
                ways.leapers |= among(pattern.leaps);
                ways.hoppers |= among(pattern.hops);
                ways.grasshoppers |= among(pattern.grasshopper_hops);
            }
        }
    }

    /// How a move ends depends on the piece itself, whoever has lent it the move.
    fn add_arrivals(&mut self, rules: &Rules, color: Color, [from, to]: [Square; 2]) {
        let (index, admitted) = (self.index(color, from, to), self.post(color, to).admits);
        let (line, post) = (&mut self.lines[index], &mut self.posts[from.index()][color]);
        let is_in_zone = [from, to].iter().any(|&square| rules.in_zone(color, square));
        for modality in Modality::ALL {
            let (captures, natural) =
                (modality == Modality::Capture, line.ways[modality as usize].all());
            let movers = if post.behind.is_some() && natural != 0 { admitted } else { natural };
            for kind in PieceKind::all().filter(|&kind| movers & only(kind) != 0) {
                let turns =
                    rules.turns(kind) && is_in_zone && (captures || !rules.promotion.needs_capture);
                let stays = !(turns && rules.promotion.is_forced
                    || rules.bars(Piece::new(color, kind), to));
                line.turning[modality as usize] |= only(kind) * Kinds::from(turns);
                line.plain[modality as usize] |= only(kind) * Kinds::from(stays);
                line.bars_captures |= captures && !turns && !stays;
                post.king_targets |= Bitboard::of(to).only_if(kind == PieceKind::KING && stays);
            }
        }
    }
}
