//! Which pieces attack which squares.

use super::Board;
use crate::types::{Bitboard, Color, Piece, PieceKind, Square};
use crate::variant::{ClassSet, Direction, Ruleset, Slides, Squares};

/// What the mover must respect to keep the king safe.
#[derive(Clone, Copy, Debug)]
pub struct Threats<R: Ruleset> {
    pub checkers: Squares<R>,
    /// The squares that a move must leave or reach to expose the king. In a regular game they are
    /// those of the pinned pieces. An irregular one adds those that can answer a check.
    pub critical: Squares<R>,
    /// What the opponent attacks, seen through the mover's king.
    pub attacked: Squares<R>,
}

impl<R: Ruleset> Threats<R> {
    /// For generating the moves of a game that has no check rule.
    pub const IGNORED: Self =
        Self { checkers: Bitboard::EMPTY, critical: Bitboard::EMPTY, attacked: Bitboard::EMPTY };

    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers.is_empty()
    }
}

impl<R: Ruleset> Board<R> {
    #[inline(always)]
    pub fn threats(&self) -> Threats<R> {
        if self.is_irregular() {
            return self.irregular_threats();
        }
        if R::COMPILED.is_none() && self.classes().has_barred_captures {
            return self.threats_of_legal_captures();
        }
        let (us, king) = (self.turn(), self.king_set(self.turn()));
        let attacked = self.attacked_by(!us, self.occupied() ^ king);
        let checkers = if attacked.intersects(king) { self.checkers(us) } else { Bitboard::EMPTY };
        Threats { checkers, critical: self.blockers_for_king(us) & self.side(us), attacked }
    }

    /// See [`Classes::has_barred_captures`](crate::variant::Classes::has_barred_captures).
    #[inline(never)]
    fn threats_of_legal_captures(&self) -> Threats<R> {
        let (us, king, mut threats) = (self.turn(), self.king_set(self.turn()), Threats::IGNORED);
        for (from, piece) in self.pieces_on(self.side(!us)) {
            let captures = |occupied| self.captures(piece, from, occupied);
            let reach = captures(self.occupied() ^ king);
            threats.attacked |= reach;
            threats.checkers |= Bitboard::of(from).only_if(reach.intersects(king));
            let uncovers = |shield: &Square| {
                (captures(self.occupied() ^ Bitboard::of(*shield)) & !reach).intersects(king)
            };
            for shield in (self.blockers_for_king(us) & self.side(us)).filter(uncovers) {
                threats.critical |= Bitboard::of(shield);
            }
        }
        threats
    }

    /// Where `piece` could capture: where it attacks, and may stay or be turned over.
    fn captures(&self, piece: Piece, from: Square, occupied: Squares<R>) -> Squares<R> {
        self.attacks(piece, from, occupied) & self.landing_squares(piece, from)
    }

    /// Where a move from `from` may leave `piece`, as it is or turned over.
    pub(super) fn landing_squares(&self, piece: Piece, from: Square) -> Squares<R> {
        let (tables, zone) = (self.tables(), self.tables().promotion_zone(piece));
        tables.viable(piece) | zone | tables.board.only_if(zone.contains(from))
    }

    /// Whether the last move has left the waiting player's king to be taken.
    pub fn can_capture_king(&self) -> bool {
        let them = !self.turn();
        self.pieces_on(self.checkers(them)).any(|(from, piece)| {
            self.captures(piece, from, self.occupied()).intersects(self.king_set(them))
        })
    }

    /// The pieces that attack the king of `color`.
    #[inline]
    pub fn checkers(&self, color: Color) -> Squares<R> {
        let Some(king) = self.king(color) else { return Bitboard::EMPTY };
        self.attackers(king, !color, self.occupied())
    }

    #[inline]
    pub fn in_check(&self) -> bool {
        !self.checkers(self.turn()).is_empty()
    }

    /// The squares that the king of `color` attacks by its own steps.
    #[inline(always)]
    pub fn king_ring(&self, color: Color) -> Squares<R> {
        let piece = Piece::new(color, PieceKind::KING);
        self.king(color).map_or(Bitboard::EMPTY, |king| self.tables().steps(piece, king))
    }

    /// The squares from which `piece` would attack `target` by its own moves.
    #[inline(always)]
    pub fn attack_origins(&self, piece: Piece, target: Square, occupied: Squares<R>) -> Squares<R> {
        if self.is_irregular() {
            self.irregular_origins(piece, target, occupied)
        } else {
            self.attacks(piece.opposite(), target, occupied)
        }
    }

    /// What `piece` would attack from `from`.
    #[inline(always)]
    pub fn attacks(&self, piece: Piece, from: Square, occupied: Squares<R>) -> Squares<R> {
        if self.is_irregular() {
            return self.irregular_attacks(piece, from, occupied);
        }
        let (tables, classes) = (self.tables(), self.classes());
        let steps = tables.steps(piece, from);
        let occurs = |slides| R::COMPILED.is_none() || !classes.sliding(slides).is_empty();
        match classes.slides(piece) {
            Slides::Forward if occurs(Slides::Forward) => {
                steps | tables.slide(from, Direction::forward(piece.color()), occupied)
            }
            Slides::Diagonally if occurs(Slides::Diagonally) => {
                steps | self.diagonals(from, occupied)
            }
            Slides::Orthogonally if occurs(Slides::Orthogonally) => {
                steps | self.orthogonals(from, occupied)
            }
            Slides::Otherwise if R::COMPILED.is_none() => {
                let lines = self.diagonals(from, occupied) | self.orthogonals(from, occupied);
                steps | lines & tables.slides(piece, from)
            }
            _ => steps,
        }
    }

    /// The pieces of `color` that attack `target`, if only `occupied` squares block.
    #[inline(always)]
    pub fn attackers(&self, target: Square, color: Color, occupied: Squares<R>) -> Squares<R> {
        if self.is_irregular() {
            return self.attackers_among(self.side(color), color, target, occupied);
        }
        let (tables, classes) = (self.tables(), self.classes());
        let mut attackers = tables.neighbours(target) & self.of_classes(classes.king_like);
        for class in classes.steppers {
            let opposite = Piece::new(!color, classes.example(class));
            attackers |= tables.steps(opposite, target) & self.of_class(class);
        }
        (attackers | self.sliding_attackers(target, color, occupied)) & self.side(color)
    }

    /// Every square that a piece of `color` attacks, if only `occupied` squares block.
    #[inline(always)]
    pub fn attacked_by(&self, color: Color, occupied: Squares<R>) -> Squares<R> {
        let own = self.side(color);
        let sliders = if self.is_irregular() { own } else { self.sliders() };
        let mut attacked = if self.shifts_pay() {
            self.within_a_step(color, own)
        } else {
            let steps =
                self.pieces_on(own & !sliders).map(|(from, it)| self.tables().steps(it, from));
            steps.fold(Bitboard::EMPTY, |all, one| all | one)
        };
        for (from, piece) in self.pieces_on(own & sliders) {
            attacked |= self.attacks(piece, from, occupied);
        }
        attacked
    }

    /// What `pieces`, all of `color`, attack in one step or jump.
    #[inline(always)]
    pub fn within_a_step(&self, color: Color, pieces: Squares<R>) -> Squares<R> {
        if !self.shifts_pay() {
            let tables = self.tables();
            let steps = |(from, piece)| {
                let piece = if self.is_irregular() { self.role(piece, from) } else { piece };
                tables.steps(piece, from) | tables.slides(piece, from) & tables.neighbours(from)
            };
            return self.pieces_on(pieces).map(steps).fold(Bitboard::EMPTY, |all, one| all | one);
        }
        // A few shifts move all the pieces at once.
        let nearby = self.classes().nearby;
        let those = |classes: ClassSet| pieces & self.of_classes(classes);
        let knights = self.advance(color, those(nearby.as_a_knight));
        let aslant = self.advance(color, those(nearby.diagonally_forward) | knights)
            | self.advance(!color, those(nearby.diagonally_backward));
        self.advance(color, those(nearby.forward))
            | self.advance(!color, those(nearby.backward))
            | self.sidestep(those(nearby.sideways) | aslant)
    }

    /// Whether to find attacks by shifts, and not piece by piece. Gathering the classes for each
    /// shift costs nothing in a compiled game, and less than the many pieces of a wide board.
    #[inline(always)]
    fn shifts_pay(&self) -> bool {
        R::COMPILED.is_some() || size_of::<R::Bits>() > size_of::<u64>() && self.is_plain()
    }

    /// The pieces of either player that alone stand between the king of `color` and a slider.
    #[inline(always)]
    pub fn blockers_for_king(&self, color: Color) -> Squares<R> {
        let Some(king) = self.king(color).filter(|_| self.has_sliders()) else {
            return Bitboard::EMPTY;
        };
        let snipers = self.sliding_attackers(king, !color, Bitboard::EMPTY) & self.side(!color);
        snipers.fold(Bitboard::EMPTY, |found, sniper| {
            let blockers = self.tables().between(king, sniper) & self.occupied();
            found | blockers.only_if(!blockers.has_several())
        })
    }

    /// Where the piece on `blocker`, one of the [`Board::blockers_for_king`], still shields `king`.
    #[inline(always)]
    pub fn line_of_pin(&self, king: Square, blocker: Square) -> Squares<R> {
        let ray = self.tables().ray_through(king, blocker);
        if self.is_plain() {
            return ray;
        }
        // A leap along the line may pass the slider.
        let others = ray & self.occupied() & !Bitboard::of(blocker);
        ray & if blocker > king { others.up_to_first() } else { others.down_to_last() }
    }

    #[inline(always)]
    pub fn has_sliders(&self) -> bool {
        !self.classes().sliders.is_empty()
    }

    /// Both players' pieces that slide.
    #[inline(always)]
    pub fn sliders(&self) -> Squares<R> {
        self.of_classes(self.classes().sliders)
    }

    /// Both players' pieces that slide or jump.
    #[inline(always)]
    pub fn far_reaching(&self) -> Squares<R> {
        self.sliders() | self.of_classes(self.classes().jumpers)
    }

    /// `squares`, each moved one rank forward for `color`.
    #[inline(always)]
    pub fn advance(&self, color: Color, squares: Squares<R>) -> Squares<R> {
        let movable = (squares & !self.tables().far_rank[color]).0;
        Bitboard(std::hint::select_unpredictable(color == Color::First, movable >> 1, movable << 1))
    }

    /// The left and right neighbours of `squares`.
    #[inline(always)]
    pub fn sidestep(&self, squares: Squares<R>) -> Squares<R> {
        let file = u32::from(self.rules().geometry.ranks);
        Bitboard(squares.0 << file | squares.0 >> file) & self.tables().board
    }

    /// `squares` and their neighbours.
    #[inline(always)]
    pub fn around(&self, squares: Squares<R>) -> Squares<R> {
        let column =
            squares | self.advance(Color::First, squares) | self.advance(Color::Second, squares);
        column | self.sidestep(column)
    }

    /// The sliders that reach `target`; those that are not `color`'s are still to be masked out.
    #[inline(always)]
    fn sliding_attackers(&self, target: Square, color: Color, occupied: Squares<R>) -> Squares<R> {
        let classes = self.classes();
        let sliding = |slides| self.of_classes(classes.sliding(slides));
        if R::COMPILED.is_some() {
            let behind = self.tables().slide(target, Direction::forward(!color), occupied);
            return behind & sliding(Slides::Forward)
                | self.diagonals(target, occupied) & sliding(Slides::Diagonally)
                | self.orthogonals(target, occupied) & sliding(Slides::Orthogonally);
        }
        let mut found = Bitboard::EMPTY;
        for class in classes.sliders {
            // Mostly none is on a line with the target.
            let opposite = Piece::new(!color, classes.example(class));
            let aimed =
                self.tables().slides(opposite, target) & self.of_class(class) & self.side(color);
            for from in aimed {
                let is_clear = occupied.is_empty()
                    || !self.tables().between(from, target).intersects(occupied);
                found |= Bitboard::of(from).only_if(is_clear);
            }
        }
        found
    }

    #[inline(always)]
    pub(super) fn diagonals(&self, from: Square, occupied: Squares<R>) -> Squares<R> {
        let slide = |direction| self.tables().slide(from, direction, occupied);
        slide(Direction::UpLeft)
            | slide(Direction::UpRight)
            | slide(Direction::DownLeft)
            | slide(Direction::DownRight)
    }

    #[inline(always)]
    pub(super) fn orthogonals(&self, from: Square, occupied: Squares<R>) -> Squares<R> {
        let slide = |direction| self.tables().slide(from, direction, occupied);
        slide(Direction::Up)
            | slide(Direction::Down)
            | slide(Direction::Left)
            | slide(Direction::Right)
    }
}
