//! The states of the pieces that the rows of a block stand for, or its columns.
//!
//! Each piece has a bit for its owner, and one more if it has two faces. The lowest four of an
//! axis's bits are a *code*, the number of a row or column. All else about its pieces, such as the
//! order in which their kinds stand, is a *page* of up to 16 codes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;
use rustc_hash::FxHashMap;

use super::Material;
use super::lanes::{COLUMNS, ROWS};
use super::material::OffBoard;
use crate::types::{Color, Piece, PieceKind};
use crate::variant::Rules;

/// The most pieces that a table can have beside the kings.
pub const MAX_PIECES: usize = 15;

const CODE_BITS: u32 = 4;

/// The bits of one kind's pieces: first those on the board in their order, then those in hand.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    pub kind: PieceKind,
    pub count: u8,
    pub has_two_faces: bool,
    pub shift: u32,
}

impl Field {
    /// Shares out the kinds, so that both axes have as few bits as can be.
    pub fn of(rules: &Rules, material: Material) -> [Vec<Field>; 2] {
        let field = |(kind, count): (PieceKind, u8)| Field {
            kind,
            count,
            has_two_faces: rules.has(kind.promoted()),
            shift: 0,
        };
        let mut fields: Vec<_> = material.kinds().map(field).collect();
        fields.sort_by_key(|field| Reverse((field.bits(), field.has_two_faces)));
        let (mut axes, mut bits) = ([Vec::new(), Vec::new()], [0; 2]);
        for field in fields {
            let axis = if bits[ROWS] <= bits[COLUMNS] { ROWS } else { COLUMNS };
            axes[axis].push(Field { shift: bits[axis], ..field });
            bits[axis] += field.bits();
        }
        axes
    }

    fn bits_per_piece(self) -> u32 {
        1 + u32::from(self.has_two_faces)
    }

    fn bits(self) -> u32 {
        u32::from(self.count) * self.bits_per_piece()
    }
}

/// Where an axis's pieces are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct State {
    /// In the order of their squares.
    pub board: ArrayVec<Piece, MAX_PIECES>,
    /// In any order.
    pub hands: ArrayVec<Piece, MAX_PIECES>,
}

impl State {
    pub fn key(&self) -> Key {
        let mut key = Key::default();
        self.board.iter().for_each(|&piece| key.place(piece));
        self.hands.iter().for_each(|&piece| key.hold(piece, 1));
        key
    }

    /// Its page's place in the order of pages, and its code.
    fn encode(&self, fields: &[Field]) -> ((Vec<PieceKind>, Vec<PieceKind>, u64), u8) {
        let mut bits = 0;
        for field in fields {
            let twins = self.board.iter().chain(&self.hands);
            for (number, piece) in (0..).zip(twins.filter(|it| it.kind().base() == field.kind)) {
                bits |= (face_and_owner(*piece) as u64)
                    << (field.shift + number * field.bits_per_piece());
            }
        }
        let kinds = |pieces: &[Piece]| pieces.iter().map(|it| it.kind().base()).collect();
        ((kinds(&self.board), kinds(&self.hands), bits >> CODE_BITS), bits as u8 % 16)
    }
}

/// A [`State`] as it is looked up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Key {
    board: u128,
    /// Four bits count the pieces of each kind and owner.
    hands: u128,
}

impl Key {
    /// Adds a piece on a later square than the others.
    #[inline]
    pub fn place(&mut self, piece: Piece) {
        self.board = self.board << 8 | u128::from(piece.to_bits());
    }

    #[inline]
    pub fn hold(&mut self, piece: Piece, count: u8) {
        let nibble = 2 * piece.kind().slot() + piece.color() as usize;
        self.hands += u128::from(count) << (4 * nibble);
    }
}

/// The two bits of a piece.
#[inline]
pub fn face_and_owner(piece: Piece) -> usize {
    usize::from(piece.kind().is_promoted()) << 1 | piece.color() as usize
}

#[derive(Clone, Default)]
pub struct Page {
    /// The set of codes that are states.
    pub codes: u16,
    pub states: [Option<State>; 16],
    /// For each piece on the board, its kind and the codes in which it has each [`face_and_owner`].
    pub board: ArrayVec<(PieceKind, [u16; 4]), MAX_PIECES>,
}

impl Page {
    fn insert(&mut self, code: u8, state: State) {
        if self.codes == 0 {
            self.board.extend(state.board.iter().map(|piece| (piece.kind().base(), [0; 4])));
        }
        for ((_, codes), &piece) in self.board.iter_mut().zip(&state.board) {
            codes[face_and_owner(piece)] |= 1 << code;
        }
        self.codes |= 1 << code;
        self.states[usize::from(code)] = Some(state);
    }
}

pub struct Axis {
    pub fields: Vec<Field>,
    /// By the number of pieces on the board.
    pages: Vec<Vec<Page>>,
    /// The number of each state's page, and its code.
    places: FxHashMap<Key, (u32, u8)>,
}

impl Axis {
    /// The board has room for `room` pieces.
    pub fn new(fields: Vec<Field>, off_board: OffBoard, room: usize) -> Axis {
        let mut axis = Axis { fields, pages: Vec::new(), places: FxHashMap::default() };
        let mut boards = vec![State::default()];
        while !boards.is_empty() && axis.pages.len() <= room {
            let mut pages = BTreeMap::<_, Page>::new();
            for state in boards.iter().flat_map(|board| axis.with_hands(board, off_board)) {
                let (page, code) = state.encode(&axis.fields);
                pages.entry(page).or_default().insert(code, state);
            }
            for (number, page) in (0..).zip(pages.values()) {
                let states = (0..).zip(&page.states);
                let places =
                    states.filter_map(|(code, it)| Some((it.as_ref()?.key(), (number, code))));
                axis.places.extend(places);
            }
            axis.pages.push(pages.into_values().collect());
            boards = boards.iter().flat_map(|board| axis.with_one_more(board)).collect();
        }
        axis
    }

    /// The pages with so many pieces on the board.
    #[inline]
    pub fn pages(&self, placed: usize) -> &[Page] {
        self.pages.get(placed).map_or(&[], |pages| pages)
    }

    /// The number of a state's page, and its code.
    #[inline]
    pub fn find(&self, key: &Key) -> Option<(usize, u8)> {
        self.places.get(key).map(|&(page, code)| (page as usize, code))
    }

    /// The bits of a code that give an owner, and those that give a face.
    pub fn owner_and_face_bits(&self) -> (u8, u8) {
        let (mut owners, mut faces) = (0_u64, 0_u64);
        for field in &self.fields {
            for piece in 0..u32::from(field.count) {
                let owner = 1 << (field.shift + piece * field.bits_per_piece());
                owners |= owner;
                faces |= owner * 2 * u64::from(field.has_two_faces);
            }
        }
        (owners as u8 % 16, faces as u8 % 16)
    }

    fn spare(field: &Field, state: &State) -> usize {
        let placed = state.board.iter().filter(|piece| piece.kind().base() == field.kind);
        usize::from(field.count) - placed.count()
    }

    fn with_one_more(&self, state: &State) -> Vec<State> {
        let mut longer = Vec::new();
        for field in self.fields.iter().filter(|field| Self::spare(field, state) > 0) {
            for bits in 0..1 << field.bits_per_piece() {
                let mut state = state.clone();
                state.board.push(Piece::new(Color::ALL[bits % 2], field.kind).turned_if(bits > 1));
                longer.push(state);
            }
        }
        longer
    }

    /// Every way to fill the hands. Of each kind, the first player's pieces come first.
    fn with_hands(&self, board: &State, off_board: OffBoard) -> Vec<State> {
        let mut states = vec![board.clone()];
        for field in &self.fields {
            let spare = Self::spare(field, board);
            let held = match off_board {
                OffBoard::InHand => spare..=spare,
                OffBoard::Captured => 0..=0,
                OffBoard::Either => 0..=spare,
            };
            let shares = held.flat_map(|held| (0..=held).map(move |firsts| (held, firsts)));
            let give = |mut state: State, (held, firsts)| {
                let owner = |number| Color::ALL[usize::from(number >= firsts)];
                state.hands.extend((0..held).map(|number| Piece::new(owner(number), field.kind)));
                state
            };
            let each = |state: State| shares.clone().map(move |share| give(state.clone(), share));
            states = states.into_iter().flat_map(each).collect();
        }
        states
    }
}
