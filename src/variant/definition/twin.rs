//! A game that differs from one of [`Variant::NAMED`] only in its names, its letters and its start
//! is that one's twin. It shares its table, network, margins, piece values and declaration.

use super::draft::Draft;
use crate::types::{Color, PieceKind};
use crate::variant::placement::Placement;
use crate::variant::{
    Definition, Letters, Names, PieceNames, PieceRules, PieceTable, Repetition, Rules, TryRule,
    Variant,
};

/// `game`, with what it gains if it has a twin. `draft` is what it was made from.
pub fn paired(game: Definition, draft: &Draft) -> Definition {
    let Some(twin) = Variant::NAMED.into_iter().find(|it| is_within(&game.rules, it.rules()))
    else {
        return game;
    };
    let (rules, names) = if is_written_alike(&game.names, twin.names()) {
        // So any position of the twin can be set up, also with pieces that this start lacks.
        let pieces = twin.names().pieces().map(|(kind, twins)| {
            (kind, game.names.get(kind).map_or(twins.clone(), |own| merged(own, twins, draft)))
        });
        let rules = Rules { repetition: game.rules.repetition, ..*twin.rules() };
        (rules, Names { pieces: PieceTable::new(pieces.collect()), ..game.names })
    } else {
        (Rules { declaration: twin.rules().declaration, ..game.rules }, game.names)
    };
    let given_values = twin.piece_values().0.map(Some);
    Definition { names, rules, given_values, twin: Some(twin), ..game }
}

pub fn is_same_game(one: &Definition, other: &Definition) -> bool {
    let start = |Definition { start, .. }: &Definition| -> (Option<Placement>, Color) {
        let mut placement = Placement::parse(&start.board, &start.hands).ok();
        placement.iter_mut().for_each(|it| it.hands.sort_by_key(|(symbol, _)| symbol.letter));
        (placement, start.turn)
    };
    // Referees differ on Dōbutsu shōgi's count, and the option `Repetitions` follows them.
    let repeats_alike =
        one.rules.repetition == other.rules.repetition || !one.rules.has_check_rule();
    is_within(&one.rules, &other.rules)
        && is_written_alike(&one.names, &other.names)
        && start(one) == start(other)
        && repeats_alike
}

/// The twin's names, but for those that the user has given.
fn merged(own: &PieceNames, twins: &PieceNames, draft: &Draft) -> PieceNames {
    let by = |key| if draft.is_users(key) { own } else { twins };
    // A record may have the twin's, so they are still read.
    let japanese: Vec<_> = by("japanesePieceNames").japanese().chain(twins.japanese()).collect();
    PieceNames {
        type_letter: own.type_letter,
        english: by("pieceNames").english.clone(),
        japanese: japanese.join("/").into(),
        animal: by("animals").animal,
        ..*twins
    }
}

fn is_written_alike(names: &Names, whole: &Names) -> bool {
    let symbol = |names, kind| Letters::Own.of_kind(names, kind);
    names.pieces().all(|(kind, _)| symbol(names, kind) == symbol(whole, kind))
}

/// Whether every position of `rules` is one of `whole`, with the same moves and the same value.
fn is_within(rules: &Rules, whole: &Rules) -> bool {
    let has_piece = |(kind, piece): (PieceKind, &PieceRules)| {
        whole.pieces.get(kind).is_some_and(|other| {
            let essence = |it: &PieceRules| PieceRules {
                supply: 0,
                may_drop_to_mate: it.may_drop_to_mate || !rules.has_check_rule(),
                ..*it
            };
            essence(piece) == essence(other) && piece.supply <= other.supply
        }) && rules.turns(kind) == whole.turns(kind)
    };
    let rest = |it: &Rules| Rules {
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
