//! One game of self-play. Unlike a game for training it is played to its end, and its opening
//! does not level a lead that the start gives.

use std::collections::BTreeMap;

use fastrand::Rng;

use crate::arena::Termination;
use crate::eval::Networks;
use crate::position::{Game, Position};
use crate::search::Line;
use crate::train::Player;
use crate::types::{Color, PieceKind, Score, spread};

/// Every move of the opening is varied. It has so many plies, and one more for every ten squares.
const OPENING_PLIES: usize = 5;

/// One later move in so many is varied too. A small board's games would else run into a few lines.
const VARIED_EVERY: u8 = 4;

/// A varied move is judged with this share of the nodes. With all of them, the search would see
/// through a small game, and allow only its best line.
const VARIED_SHARE: u64 = 25;

/// Up to so many random moves are tried for one that gives up no more than this. It is wide,
/// since only games in which somebody loses a piece can show what that is worth.
const TRIES: usize = 6;
const MARGIN_CENTIPAWNS: i32 = 800;

/// A game is drawn after so many plies, and three more for each square.
const LIMIT_PLIES: usize = 160;

pub struct PlayedGame {
    pub winner: Option<Color>,
    pub ending: Termination,
    pub plies: u16,
    /// The same for games with the same moves.
    pub key: u64,
    /// How often each balance stood in a quiet position in which the search saw no end.
    pub balances: BTreeMap<Balance, u16>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Balance {
    /// By kind, how many more pieces the first player has, on the board and in hand.
    pub surplus: [i8; PieceKind::COUNT],
    pub first_moves: bool,
}

impl Balance {
    fn of(position: &Position) -> Self {
        let (setup, mut surplus) = (position.setup(), [0_i8; PieceKind::COUNT]);
        let mut add = |color, kind: PieceKind, count: u8| {
            surplus[kind.index()] += if color == Color::First { 1 } else { -1 } * count as i8;
        };
        setup.pieces().for_each(|(_, piece)| add(piece.color(), piece.kind(), 1));
        for color in Color::ALL {
            setup.hands[color].iter().for_each(|(kind, count)| add(color, kind, count));
        }
        Self { surplus, first_moves: setup.turn == Color::First }
    }
}

/// The arguments alone fix the game.
pub fn play(mut game: Game, networks: &Networks, nodes: u64, seed: u64) -> PlayedGame {
    // Two, so that the short searches do not find the long ones' results in the hash table.
    let (mut player, mut casual) = (Player::new(networks), Player::new(networks));
    let mut rng = Rng::with_seed(seed);
    let (area, mut balances) = (game.variant().rules().geometry.area(), BTreeMap::new());
    let (winner, ending) = loop {
        let (position, plies) = (*game.position(), game.moves().len());
        if let Some(outcome) = game.outcome() {
            break (outcome.winner, outcome.ending.into());
        } else if position.can_declare() {
            break (Some(game.turn()), Termination::Declaration);
        } else if plies == LIMIT_PLIES + 3 * area {
            break (None, Termination::MoveLimit);
        }
        let mut line = player.search(&game, &game.legal_moves(), nodes);
        let is_quiet = !position.in_check() && position.piece_at(line.moves[0].to()).is_none();
        if is_quiet && matches!(line.score, Score::Estimate(_)) {
            *balances.entry(Balance::of(&position)).or_default() += 1;
        }
        if plies < OPENING_PLIES + area / 10 || rng.u8(..VARIED_EVERY) == 0 {
            line = vary(&mut casual, &game, nodes.div_ceil(VARIED_SHARE), &mut rng).unwrap_or(line);
        }
        game.try_play(line.moves[0]).expect("the search's moves are legal");
    };
    let key = game.visits().iter().fold(0, |key, visit| spread(key ^ key >> 32 ^ visit.key));
    PlayedGame { winner, ending, plies: game.moves().len() as u16, key, balances }
}

/// A random move that is not much worse than the best.
fn vary(player: &mut Player, game: &Game, nodes: u64, rng: &mut Rng) -> Option<Line> {
    let mut moves = game.legal_moves();
    let least = match player.search(game, &moves, nodes).score {
        Score::Estimate(centipawns) => Score::Estimate(centipawns - MARGIN_CENTIPAWNS),
        proven => proven,
    };
    (0..TRIES.min(moves.len())).find_map(|_| {
        let mv = moves.swap_remove(rng.u32(..moves.len() as u32) as usize);
        Some(player.search(game, &[mv], nodes)).filter(|line| line.score >= least)
    })
}
