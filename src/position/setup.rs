use thiserror::Error;

use crate::types::{ByColor, Color, Coord, Excerpt, Geometry, Hand, Piece, PieceKind, Square};
use crate::variant::placement::{Placement, PlacementError};
use crate::variant::{Definition, Letters, Names, Rules, Start, Symbol, Variant};

/// A game's pieces as they were set up, not yet checked against its rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup<G = Variant> {
    /// A [`Definition`] stands here while its start is checked.
    pub variant: G,
    /// One for each square, by [`Square::index`].
    pub cells: Vec<Option<Piece>>,
    pub hands: ByColor<Hand>,
    pub turn: Color,
    /// The number of the next move, counted in plies from 1.
    pub move_number: u32,
    /// In a game that counts checks, how many each player has still to give, if that is known.
    pub checks_left: Option<ByColor<u8>>,
    /// The halfmove clock: the plies since the last capture, drop or lasting promotion.
    pub quiet_plies: u16,
}

/// Why a setup is not a position of its game. Pieces go by their names in that game.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum SetupError {
    #[error(transparent)]
    Unreadable(#[from] PlacementError),
    #[error("the board is {found}, but {variant} is played on {expected}")]
    WrongSize { found: Geometry, expected: Geometry, variant: String },
    #[error("{symbol} is not a piece of {variant}")]
    ForeignPiece { symbol: Excerpt, variant: String },
    #[error("a hand cannot hold {0}")]
    NotForHand(Excerpt),
    #[error("found {found} {piece}s, but the game has only {limit}")]
    TooManyPieces { piece: String, found: usize, limit: u8 },
    #[error("the {color} player has no {king}")]
    MissingKing { color: Color, king: String },
    #[error("the {color} player has more than one {king}")]
    SeveralKings { color: Color, king: String },
    #[error("the {piece} on {square} could never move")]
    DeadPiece { piece: String, square: Coord },
    #[error("the {piece} on {square} is outside its own part of the board")]
    OutsideRegion { piece: String, square: Coord },
    #[error("the {color} player has {} unpromoted {pawn}s on file {file}", if *most == 1 { "two" } else { "too many" })]
    DoubledPawns { color: Color, pawn: String, file: u8, most: u8 },
    #[error("the {0} player is in check, but is not the side to move")]
    WaitingPlayerInCheck(Color),
    #[error("no move could have given check with these {0} pieces at once")]
    ImpossibleCheck(u32),
}

impl<G: AsRef<Definition> + Copy> Setup<G> {
    pub fn empty(variant: G) -> Self {
        Self {
            cells: vec![None; variant.as_ref().rules.geometry.area()],
            variant,
            hands: ByColor::default(),
            turn: Color::First,
            move_number: 1,
            checks_left: None,
            quiet_plies: 0,
        }
    }

    pub fn start(variant: G) -> Result<Self, SetupError> {
        let Start { board, hands, turn } = &variant.as_ref().start;
        let (setup, _) = Self::read(variant, &Placement::parse(board, hands)?)?;
        Ok(Self { turn: *turn, ..setup })
    }

    /// The pieces that `placement` stands for in `variant`, and its alphabet if it shows one. Where
    /// it mixes the two, the last king decides.
    pub fn read(variant: G, placement: &Placement) -> Result<(Self, Option<Letters>), SetupError> {
        let Definition { rules, names, .. } = variant.as_ref();
        let (mut setup, mut letters) = (Self::empty(variant), None);
        let (found, expected) = (placement.geometry, rules.geometry);
        if found != expected {
            return Err(SetupError::WrongSize { found, expected, variant: names.id.clone() });
        }
        let excerpt = |symbol: Symbol| Excerpt::new(&symbol.to_string());
        let mut read = |symbol: Symbol| {
            let foreign =
                || SetupError::ForeignPiece { symbol: excerpt(symbol), variant: names.id.clone() };
            let (piece, used) = symbol.read(names).ok_or_else(foreign)?;
            letters =
                if piece.kind() == PieceKind::KING { used.or(letters) } else { letters.or(used) };
            Ok::<_, SetupError>(piece)
        };
        for square in (0..rules.geometry.ranks).flat_map(|rank| rules.geometry.row(rank)) {
            setup.cells[square.index()] =
                placement.cells[square.index()].map(&mut read).transpose()?;
        }
        for &(symbol, count) in &placement.hands {
            let piece = read(symbol)?;
            if !rules.drops(piece.kind()) {
                return Err(SetupError::NotForHand(excerpt(symbol)));
            }
            setup.hands[piece.color()].add(piece.kind(), count);
        }
        Ok((setup, letters))
    }

    /// Hands `color` every piece of the game that is nowhere else, and returns those.
    pub fn give_rest(&mut self, color: Color) -> Hand {
        let (counts, mut rest) = (self.counts(), Hand::default());
        for kind in PieceKind::IN_HAND {
            let left =
                usize::from(self.rules().supply(kind)).saturating_sub(counts[kind.slot()]) as u8;
            rest.add(kind, left);
            self.hands[color].add(kind, left);
        }
        rest
    }

    pub fn rules(&self) -> &Rules {
        &self.variant.as_ref().rules
    }

    pub fn names(&self) -> &Names {
        &self.variant.as_ref().names
    }

    pub fn geometry(&self) -> Geometry {
        self.rules().geometry
    }

    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let cells = self.geometry().squares().zip(&self.cells);
        cells.filter_map(|(square, &piece)| Some((square, piece?)))
    }

    /// Checks all that needs no knowledge of attacks.
    pub(super) fn validate(&self) -> Result<(), SetupError> {
        self.validate_kings()?;
        self.validate_supply()?;
        self.pieces().try_for_each(|(square, piece)| self.validate_place(piece, square))
    }

    fn validate_kings(&self) -> Result<(), SetupError> {
        let king = || self.names().piece(PieceKind::KING).into();
        let kings = |color| {
            self.pieces().filter(|&(_, piece)| piece == Piece::new(color, PieceKind::KING)).count()
        };
        for color in Color::ALL {
            // The attacker in a mating problem needs no king.
            let may_lack_king = self.rules().has_check_rule() && kings(!color) > 0;
            match kings(color) {
                0 if !may_lack_king => return Err(SetupError::MissingKing { color, king: king() }),
                0 | 1 => {}
                _ => return Err(SetupError::SeveralKings { color, king: king() }),
            }
        }
        Ok(())
    }

    /// How many pieces there are of the kind in each slot.
    fn counts(&self) -> [usize; PieceKind::SLOTS] {
        let mut counts = self.hands.0[0].0.map(usize::from);
        self.hands.0[1].iter().for_each(|(kind, count)| counts[kind.slot()] += usize::from(count));
        self.pieces().for_each(|(_, piece)| counts[piece.kind().slot()] += 1);
        counts
    }

    fn validate_supply(&self) -> Result<(), SetupError> {
        let counts = self.counts();
        for kind in PieceKind::IN_HAND {
            let (found, limit) = (counts[kind.slot()], self.rules().supply(kind));
            if found > limit.into() {
                return Err(SetupError::TooManyPieces {
                    piece: self.names().piece(kind).into(),
                    found,
                    limit,
                });
            }
        }
        Ok(())
    }

    fn is_out_of_region(&self, piece: Piece, square: Square) -> bool {
        !self.rules().region(piece).contains(square)
    }

    /// A definition may put a piece outside its region, to enter it later.
    fn starts_out_of_region(&self, piece: Piece) -> bool {
        let is_outside = |(square, it)| it == piece && self.is_out_of_region(piece, square);
        Self::start(self.variant).is_ok_and(|start| start.pieces().any(is_outside))
    }

    /// Refuses a piece where no move could have left it. Turning over can leave one anywhere.
    fn validate_place(&self, piece: Piece, square: Square) -> Result<(), SetupError> {
        let (rules, kind) = (self.rules(), piece.kind());
        let (name, coord) = (self.names().piece(kind), rules.geometry.coord(square));
        if kind.is_promoted() || rules.promotion.is_reversible {
            return Ok(());
        }
        if rules.bans_as_dead(piece, square) {
            return Err(SetupError::DeadPiece { piece: name.into(), square: coord });
        }
        if self.is_out_of_region(piece, square) && !self.starts_out_of_region(piece) {
            return Err(SetupError::OutsideRegion { piece: name.into(), square: coord });
        }
        let keeps_to_file = rules.movement(kind).keeps_to_file() && !rules.borrows_moves;
        let limit =
            rules.pieces.get(kind).and_then(|it| it.most_per_file.filter(|_| keeps_to_file));
        let is_alike = |&(at, other): &(Square, Piece)| {
            other == piece && rules.geometry.coord(at).file == coord.file
        };
        match limit.filter(|&most| most > 0 && self.pieces().filter(is_alike).count() > most.into())
        {
            Some(most) => Err(SetupError::DoubledPawns {
                color: piece.color(),
                pawn: name.into(),
                file: coord.file + 1,
                most,
            }),
            None => Ok(()),
        }
    }
}
