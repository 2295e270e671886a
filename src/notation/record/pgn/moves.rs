//! A game's moves, which can be read only together.
//!
//! Nothing in a file says whether `Rb5+` promotes or checks, and Fairy-Stockfish writes `G@c2` for
//! either of Kyoto shogi's two golds. So each reading is followed until a later move refutes it.

use crate::notation::san::{self, SanError, Style};
use crate::position::Position;
use crate::types::Move;

/// No real game comes near it.
const MAX_READINGS: usize = 64;

/// The moves that `texts` name, or the index of one that cannot be read, and why. Where both styles
/// fit, the `likely` one is taken.
pub fn resolve(
    texts: &[&str],
    start: &Position,
    likely: Style,
) -> Result<Vec<Move>, (usize, SanError)> {
    let first = texts.iter().find_map(|text| san::style_of(text)).unwrap_or(likely);
    let second = if first == Style::Shogi { Style::Chess } else { Style::Shogi };
    match resolve_in(first, texts, start) {
        Err((index, fault)) if fault != SanError::Ambiguous => resolve_in(second, texts, start)
            .map_err(|other| if other.0 > index { other } else { (index, fault) }),
        read => read,
    }
}

fn resolve_in(
    style: Style,
    texts: &[&str],
    start: &Position,
) -> Result<Vec<Move>, (usize, SanError)> {
    let mut lines = vec![(*start, Vec::new())];
    for (index, text) in texts.iter().enumerate() {
        let (mut longer, mut first_fault) = (Vec::new(), None);
        for (position, line) in lines {
            match san::readings(text, &position, style) {
                Ok(moves) => {
                    let copies = std::iter::repeat_n(line, moves.len());
                    longer.extend(moves.into_iter().zip(copies).map(|(mv, mut line)| {
                        line.push(mv);
                        (position.after(mv), line)
                    }));
                }
                Err(fault) => first_fault = first_fault.or(Some(fault)),
            }
        }
        // Readings that meet again differ only in the order in which like pieces were used.
        longer.sort_by_key(|(position, _)| position.key());
        longer.dedup_by_key(|(position, _)| position.key());
        lines = match first_fault {
            Some(fault) if longer.is_empty() => return Err((index, fault)),
            _ => longer,
        };
        if lines.len() > MAX_READINGS {
            break;
        }
    }
    let (_, line) = lines.swap_remove(0);
    let Some((_, other)) = lines.first() else { return Ok(line) };
    Err((
        line.iter().zip(other).take_while(|(one, other)| one == other).count(),
        SanError::Ambiguous,
    ))
}
