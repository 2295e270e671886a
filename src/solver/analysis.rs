//! From the ends of the game back to every position that the attacker wins.

use super::endless::find_trap;
use super::mover::Mover;
use super::positions::Positions;
use super::progress::Progress;
use super::retrograde::Retrograde;
use super::space::Space;
use super::terminal;
use crate::tablebase::{ATTACKER, DEFENDER, TableError, endless_winner};
use crate::types::{ByColor, Score};
use crate::variant::Symmetry;

/// Hears of each value that occurs, with its positions: the defender's for a loss, and the
/// attacker's for a win. The losses come from the fastest to the slowest.
pub type Observer<'a> = dyn FnMut(Score, &Positions) -> Result<(), TableError> + 'a;

/// Unless `lists_wins`, a win may come without its positions. Those that end the game never come.
pub fn run(space: &Space, lists_wins: bool, observe: &mut Observer) -> Result<(), TableError> {
    let movers = Mover::both(space)?;
    let ByColor([mut defenders, mut attackers]) = terminal::classify(&movers)?;
    terminal::remove_captures(space, DEFENDER, &mut defenders.playing)?;
    terminal::take_wins_in_one(&movers[DEFENDER], &mut defenders.playing, &attackers.lost)?;
    space.merge(&mut attackers.playing, &attackers.drawn, |open, drawn| open | drawn);
    drop((attackers.lost, attackers.drawn, defenders.drawn));
    let mut analysis = Retrograde {
        // Where endless play favours one player, that one still wins whatever the other would.
        is_symmetric: Symmetry::of(&space.layout.rules).has_like_zones,
        lists_wins,
        ..Retrograde::new(
            &movers[ATTACKER],
            &movers[DEFENDER],
            attackers.playing,
            defenders.playing,
        )
    };

    let mut progress = Progress::default();
    let mut report = |loss: Score, losses: &Positions, wins: &Positions| {
        if !losses.is_empty() {
            progress.advance(space, loss, losses.blocks());
            observe(loss, losses)?;
        }
        let win =
            if let Score::Loss(plies) = loss { Score::Win(plies) } else { Score::ENDLESS_WIN };
        if wins.is_empty() { Ok(()) } else { observe(win, wins) }
    };

    let losses =
        analysis.defend(if attackers.has_wins { Positions::Untold } else { Positions::NONE })?;
    terminal::remove_captures(space, ATTACKER, &mut analysis.open)?;
    let wins = terminal::take_wins_in_one(&movers[ATTACKER], &mut analysis.open, &defenders.lost)?;
    report(Score::Loss(0), &Positions::Listed(defenders.lost), &Positions::NONE)?;
    report(Score::Loss(1), &losses, &Positions::Listed(wins))?;

    let mut plies = 1_u16;
    analysis.run(losses, Positions::Untold, &mut |losses, wins| {
        plies = plies.checked_add(1).ok_or(TableError::TOO_LONG)?;
        report(Score::Loss(plies), losses, wins)
    })?;

    while let Some(ranks) = find_trap(&analysis)? {
        for losses in ranks {
            space.merge(&mut analysis.alive, &losses, |alive, lost| alive & !lost);
            let losses = Positions::Listed(losses);
            report(Score::ENDLESS_LOSS, &losses, &analysis.attack(&losses)?)?;
        }
        if endless_winner(&space.layout.rules) == Some(ATTACKER) {
            // The first trap then has all that the attacker wins.
            break;
        }
        let mut report = |losses: &_, wins: &_| report(Score::ENDLESS_LOSS, losses, wins);
        analysis.run(Positions::NONE, Positions::Untold, &mut report)?;
    }
    Ok(())
}
