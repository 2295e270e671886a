//! The lines that start with `P`, which set up the board.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, satisfy, space0};
use nom::combinator::{opt, value};
use nom::multi::many0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::words;
use crate::notation::record::error::Fault;
use crate::notation::record::starts;
use crate::position::{Game, Setup};
use crate::types::{Color, Coord, Piece, PieceKind};
use crate::variant::Variant;

pub fn write(start: &Setup) -> Vec<String> {
    let (even, geometry) = (Game::new(Variant::Shogi).setup(), start.geometry());
    if *start == even || starts::handicap_name(start).is_some() {
        let given = even.pieces().filter(|(square, _)| start.cells[square.index()].is_none());
        let given = given.map(|(square, piece)| {
            words::digits(Some(geometry.coord(square))) + words::code(piece.kind())
        });
        return vec![format!("PI{}", given.collect::<String>())];
    }
    let code = |kind| words::code_in(start.names(), kind).unwrap_or_default();
    let rows = (0..geometry.ranks).map(|rank| {
        let cells = geometry.row(rank).map(|square| match start.cells[square.index()] {
            Some(piece) => format!("{}{}", words::sign(piece.color()), code(piece.kind())),
            None => " * ".into(),
        });
        format!("P{}{}", rank + 1, cells.collect::<String>())
    });
    let hands = Color::ALL.into_iter().filter_map(|color| {
        let held = start.hands[color].iter();
        let held = held.map(|(kind, count)| format!("00{}", code(kind)).repeat(count.into()));
        let held: String = held.collect();
        (!held.is_empty()).then(|| format!("P{}{held}", words::sign(color)))
    });
    rows.chain(hands).collect()
}

pub enum Statement {
    /// `PI82HI`: the even start without these pieces.
    Even(Vec<(Coord, PieceKind)>),
    /// `P1-KY * …`
    Row(u8, Vec<Option<Piece>>),
    /// `P+59OU00KI`
    Pieces(Color, Vec<Placement>),
}

#[derive(Clone, Copy)]
pub enum Placement {
    Board(Coord, PieceKind),
    Hand(PieceKind),
    /// `00AL`
    AllLeft,
}

impl Statement {
    pub fn parse(input: &str) -> IResult<&str, Self> {
        let rank = satisfy(|rank| matches!(rank, '1'..='9')).map(|rank| rank as u8 - b'1');
        let piece = (words::player, words::piece).map(|(color, kind)| Piece::new(color, kind));
        let cell = preceded(space0, alt((value(None, char('*')), piece.map(Some))));
        let placement = alt((
            value(Placement::AllLeft, tag("00AL")),
            preceded(tag("00"), words::piece).map(Placement::Hand),
            (words::coord, words::piece).map(|(coord, kind)| Placement::Board(coord, kind)),
        ));
        let body = alt((
            preceded(char('I'), many0((words::coord, words::piece))).map(Self::Even),
            // Some programs write a full stop for a row's last space, so that no editor trims it.
            (rank, many0(cell), opt(char('.'))).map(|(rank, cells, _)| Self::Row(rank, cells)),
            (words::player, many0(placement)).map(|(color, all)| Self::Pieces(color, all)),
        ));
        preceded(char('P'), body).parse(input)
    }
}

/// A board that is being set up.
pub struct Draft {
    setup: Setup,
    rows: Vec<u8>,
    takes_rest: Option<Color>,
}

impl Draft {
    /// A board of minishogi if the first statement is a row of its width, and else of shogi.
    pub fn for_first(statement: &Statement) -> Self {
        let mini = words::minishogi();
        let is_mini = matches!(statement, Statement::Row(_, cells) if cells.len() == usize::from(mini.size().0));
        let setup = Setup::empty(if is_mini { mini } else { Variant::Shogi });
        Self { setup, rows: Vec::new(), takes_rest: None }
    }

    /// This game's piece for the one of shogi that a code stands for.
    pub fn kind(&self, coded: PieceKind) -> Result<PieceKind, Fault> {
        let kind = words::translate(coded, Variant::Shogi.names(), self.setup.names());
        kind.ok_or_else(|| Fault::ForeignPiece(words::code(coded).into(), self.setup.variant))
    }

    pub fn apply(&mut self, statement: Statement) -> Result<(), Fault> {
        match statement {
            Statement::Even(given) => {
                self.setup.cells = Game::new(self.setup.variant).setup().cells;
                for (coord, kind) in given {
                    let own = self.kind(kind)?;
                    let removed = self.cell(coord)?.take().filter(|piece| piece.kind() == own);
                    removed.ok_or(Fault::NotThere(words::code(kind), coord))?;
                    // The giver of a handicap moves first.
                    self.setup.turn = Color::Second;
                }
            }
            Statement::Row(rank, cells) => {
                let geometry = self.setup.geometry();
                if cells.len() != usize::from(geometry.files) {
                    return Err(Fault::RowLength { found: cells.len(), files: geometry.files });
                } else if rank >= geometry.ranks {
                    return Err(Fault::RowCount(usize::from(rank) + 1, self.setup.variant));
                }
                for (square, cell) in geometry.row(rank).zip(cells) {
                    let own =
                        |it: Piece| self.kind(it.kind()).map(|kind| Piece::new(it.color(), kind));
                    self.setup.cells[square.index()] = cell.map(own).transpose()?;
                }
                self.rows.retain(|&other| other != rank);
                self.rows.push(rank);
            }
            Statement::Pieces(color, placements) => {
                return placements.into_iter().try_for_each(|one| self.place(color, one));
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Setup, Fault> {
        let missing = (0..self.setup.geometry().ranks).find(|rank| !self.rows.contains(rank));
        if let Some(rank) = missing.filter(|_| !self.rows.is_empty()) {
            return Err(Fault::MissingRow(rank + 1));
        }
        if let Some(color) = self.takes_rest {
            self.setup.give_rest(color);
        }
        Ok(self.setup)
    }

    fn place(&mut self, color: Color, placement: Placement) -> Result<(), Fault> {
        match placement {
            Placement::Board(coord, kind) => {
                *self.cell(coord)? = Some(Piece::new(color, self.kind(kind)?))
            }
            Placement::Hand(kind) if PieceKind::IN_HAND.contains(&kind) => {
                let kind = self.kind(kind)?;
                self.setup.hands[color].add(kind, 1);
            }
            Placement::Hand(kind) => return Err(Fault::BadHand(words::code(kind).into())),
            Placement::AllLeft => self.takes_rest = Some(color),
        }
        Ok(())
    }

    fn cell(&mut self, coord: Coord) -> Result<&mut Option<Piece>, Fault> {
        let square = self.setup.geometry().square(coord);
        let square =
            square.ok_or_else(|| Fault::BadRow(words::digits(Some(coord)).as_str().into()))?;
        Ok(&mut self.setup.cells[square.index()])
    }
}
