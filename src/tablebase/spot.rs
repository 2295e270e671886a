//! From a board to its spot in a layout, and back.

use super::grid;
use super::layout::{Layout, Lineup, Lions};
use super::pieces::{Animal, Lane, Place, RelativeColor, State, members};
use crate::position::Board;
use crate::types::{Color, Piece, PieceKind, Square};
use crate::variant::{Compiled, Ruleset};

/// A position's place in a [`Layout`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spot {
    pub pair: usize,
    /// Counted among the slices of the pair.
    pub slice: usize,
    pub arrangement: usize,
    pub lane: Lane,
}

impl Spot {
    /// The spot of a board of the layout's material, if the layout has its lions.
    #[inline]
    pub fn of<R: Ruleset>(layout: &Layout, board: &Board<R>) -> Option<Spot> {
        Spot::seen(layout, board, false).or_else(|| Spot::seen(layout, board, true))
    }

    /// The spot of the board or of its mirror image. With both lions on the middle file a layout
    /// has both, and otherwise at most one.
    #[inline]
    pub fn seen<R: Ruleset>(layout: &Layout, board: &Board<R>, mirrored: bool) -> Option<Spot> {
        let mover = board.turn();
        // Looking twice gives back the square, so this also leads from the table to the board.
        let look = |square: u8| {
            let square = if mover == Color::First { square } else { grid::rotate(square) };
            if mirrored { grid::mirror(square) } else { square }
        };
        let lion = |color| board.king(color).map(|square| look(square.index() as u8));
        let lions = Lions([lion(mover)?, lion(!mover)?]);
        if !lions.is_canonical() {
            return None;
        }
        let squares = board.occupied().fold(0, |set, square| set | 1 << square.index());
        let squares = if mover == Color::First { squares } else { grid::rotate_all(squares) };
        let occupied = if mirrored { grid::mirror_all(squares) } else { squares } ^ lions.squares();
        let (pair, slice) = layout.find(lions, occupied)?;

        let mut lineup = Lineup::new();
        let mut twins = Twins::default();
        for square in members(occupied) {
            let piece = board.piece_at(Square::new(look(square).into()))?;
            let owner = if piece.color() == mover {
                RelativeColor::Defender
            } else {
                RelativeColor::Attacker
            };
            let animal = Animal::of(piece.kind());
            lineup.push(animal);
            twins.add(animal, State { owner, promoted: piece.kind().is_promoted() });
        }
        for animal in Animal::ALL {
            twins.add_held(animal, [mover, !mover].map(|color| board.held(color, animal.kind())));
        }
        let arrangement = layout.arrangement_number(&lineup);
        Some(Spot { pair, slice, arrangement, lane: twins.lane() })
    }

    /// The position here, with the first player to move.
    pub fn board<R: Compiled>(self, layout: &Layout) -> Board<R> {
        let slice = &layout.slices_of(self.pair)[self.slice];
        let arrangement = &layout.arrangements(slice.slots())[self.arrangement];
        let color = |side: RelativeColor| Color::ALL[side as usize];
        let mut board = Board::empty(R::default(), Color::First);
        for side in RelativeColor::BOTH {
            let square = Square::new(slice.lions.of(side).into());
            board.put(Piece::new(color(side), PieceKind::KING), square);
        }
        for (animal, code) in Animal::ALL.into_iter().zip(self.lane.codes()) {
            let places = arrangement.places[animal as usize];
            for (place, state) in places.into_iter().zip(animal.states(code)) {
                let piece = Piece::new(color(state.owner), animal.kind());
                match place {
                    Place::Slot(slot) => {
                        let square = members(slice.occupied).nth(slot.into());
                        let square = Square::new(square.expect("a slot is occupied").into());
                        board.put(piece.turned_if(state.promoted), square);
                    }
                    Place::Hand => board.give(piece.color(), piece.kind()),
                    Place::LeftOut => {}
                }
            }
        }
        board
    }

    /// The number of this spot in an array that has every lane of every block.
    #[inline]
    pub fn number(self, layout: &Layout) -> usize {
        let block = layout.slices[self.slice].first_block + self.arrangement;
        (self.pair * layout.blocks_per_pair + block) * Lane::COUNT + usize::from(self.lane.0)
    }
}

/// Collects the states of the pieces, which come in the order of their places.
#[derive(Default)]
struct Twins {
    codes: [u8; 3],
    /// Where in each code the next state goes.
    shifts: [u8; 3],
}

impl Twins {
    #[inline]
    fn add(&mut self, animal: Animal, state: State) {
        self.codes[animal as usize] |= state.bits() << self.shifts[animal as usize];
        self.shifts[animal as usize] += animal.state_bits();
    }

    /// How many each [`RelativeColor`] holds. The defender's come first, and their states are zeros.
    #[inline]
    fn add_held(&mut self, animal: Animal, [defenders, attackers]: [u8; 2]) {
        let width = animal.state_bits();
        let states = u8::from(attackers > 0) | u8::from(attackers > 1) << width;
        self.codes[animal as usize] |= states << (self.shifts[animal as usize] + defenders * width);
    }

    #[inline]
    fn lane(&self) -> Lane {
        Lane::new(self.codes)
    }
}
