use super::*;
use crate::engine::perfect::Manner;
use crate::engine::perfect::tests::{DOBUTSU, EXACT, best, reference, result};
use crate::position::{Game, with_board};
use crate::variant::Variant;

#[test]
fn each_fourth_level_throws_away_fewer_results() {
    let (mut rng, mut mistakes) = (Rng::with_seed(1), [0; 5]);
    for (game, value) in reference() {
        let moves = DOBUTSU.moves(game.position()).unwrap().into_iter();
        let lines: Vec<_> = moves.map(|(mv, score)| Line { score, moves: vec![mv] }).collect();
        for (count, level) in mistakes.iter_mut().zip([0, 4, 8, 12, 16]) {
            let index = with_board!(game.position(), |it| pick(it, &lines, level, &mut rng));
            *count += usize::from(result(lines[index].score) < result(value));
        }
    }
    assert!(mistakes.is_sorted_by(|weaker, stronger| weaker > stronger), "{mistakes:?}");
    assert!(mistakes[4] > 0);
}

#[test]
fn the_lowest_level_mostly_grabs_a_chick_and_knows_what_that_is_worth() {
    let game = Game::new(Variant::Dobutsu);
    let capture = game.parse_move("2c2b").unwrap();
    let lines = (0..20).map(|seed| best(&game, Manner { skill: 0, seed, ..EXACT }));
    let grabs: Vec<_> = lines.filter(|line| line.moves[0] == capture).collect();
    assert!(grabs.len() > 10, "only {} of 20 take the chick", grabs.len());
    assert_eq!(grabs[0].score, Score::Loss(76));
}
