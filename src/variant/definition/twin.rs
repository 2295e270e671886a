//! A game that differs from a compiled one only in how it starts is played as that one, with its
//! speed, its table and its network.

use crate::types::{Color, PieceKind};
use crate::variant::placement::Placement;
use crate::variant::{PieceRules, Repetition, Rules, TryRule, Variant};

pub fn of(rules: &Rules) -> Option<Variant> {
    Variant::COMPILED.into_iter().find(|compiled| is_within(rules, compiled.rules()))
}

/// The rules of `twin` under the name, the start and the count of repetitions of `rules`.
pub fn adopt(rules: &Rules, twin: &Rules) -> Rules {
    Rules { names: rules.names, start: rules.start, repetition: rules.repetition, ..*twin }
}

pub fn is_same_game(one: &Rules, other: &Rules) -> bool {
    let start = |rules: &Rules| -> (Option<Placement>, Color) {
        let mut placement = Placement::parse(rules.start.board, rules.start.hands).ok();
        placement.iter_mut().for_each(|it| it.hands.sort_by_key(|(symbol, _)| symbol.letter));
        (placement, rules.start.turn)
    };
    // Referees differ on Dōbutsu shōgi's count, and the option `Repetitions` follows them.
    let repeats_alike = one.repetition == other.repetition || !one.has_check_rule();
    is_within(one, other) && start(one) == start(other) && repeats_alike
}

/// Whether every position of `rules` is one of `whole`, with the same moves and the same value.
fn is_within(rules: &Rules, whole: &Rules) -> bool {
    let has_piece = |(kind, piece): (PieceKind, &PieceRules)| {
        whole.pieces.get(kind).is_some_and(|other| {
            let essence = |it: &PieceRules| {
                let letter = it.letter.filter(|_| !kind.is_promoted());
                (letter, it.moves, it.most_per_file, it.may_drop_to_mate || !rules.has_check_rule())
            };
            essence(piece) == essence(other) && piece.supply <= other.supply
        }) && rules.turns(kind) == whole.turns(kind)
    };
    let rest = |it: &Rules| Rules {
        names: whole.names,
        start: whole.start,
        pieces: whole.pieces,
        declaration: whole.declaration,
        repetition: Repetition { count: 0, ..it.repetition },
        // A lion that arrives under attack is taken, whatever would happen if it were not.
        try_rule: it
            .try_rule
            .map(|it| TryRule { wins_after_reply: it.wins_after_reply || it.wins_when_safe, ..it }),
        ..*it
    };
    rules.pieces.iter().all(has_piece) && rest(rules) == rest(whole)
}
