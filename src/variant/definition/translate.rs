//! From a [`Draft`] to the [`Definition`] that it means, or to the rule that Raion lacks.

use std::sync::OnceLock;

use super::draft::{Declared, Draft, Type};
use super::pieces::Face;
use super::values::{Area, bad};
use super::{Cause, DefinitionError, naming, pieces};
use crate::types::{ByColor, Color, Geometry, Piece, PieceKind, Region};
use crate::variant::placement::Placement;
use crate::variant::{
    Definition, Drops, Extinction, GivenValues, Goal, Movement, PieceRules, Pieces, Promotion,
    Repetition, Rules, Start, TryRule, Wdl,
};

pub fn definition(draft: &Draft) -> Result<Definition, DefinitionError> {
    if let Some((key, cause)) = draft.unsupported.first() {
        return Err(draft.place_of(key).fault(cause.clone()));
    }
    let geometry = draft.geometry();
    let in_start = |cause| draft.place_of("startFen").fault(cause);
    let fen = Fen::parse(draft.start.ok_or_else(|| in_start(Cause::NoStart))?, geometry)
        .map_err(in_start)?;
    let in_play = pieces::in_play(draft, &fen.placement).map_err(in_start)?;
    let (king, goal) = goal(draft, &in_play, fen.checks)?;
    let regions = |areas: &ByColor<Area>| ByColor(Color::ALL.map(|it| areas[it].on(geometry)));
    let try_rule = try_rule(draft, regions(&draft.flag_region), king, goal)?;
    let repetition = repetition(draft, goal)?;
    let faces = pieces::faces(draft, &in_play, king)?;
    let uses_diagonals = faces.iter().any(|it| it.rules.moves.along_diagonals != Movement::NONE);

    let rules = Rules {
        geometry,
        diagonal_lines: if uses_diagonals { draft.diagonal_lines.on(geometry) } else { Region(0) },
        borrows_moves: draft.is_set("movesAsPieceBehind"),
        extinction: extinction(draft, &faces, king)?,
        try_rule,
        repetition,
        pieces: faces.iter().fold(Pieces::NONE, |pieces, face| pieces.with(face.kind, face.rules)),
        promotion: Promotion {
            zone: regions(&draft.promotion_region),
            is_forced: draft.is_set("mandatoryPiecePromotion"),
            needs_capture: draft.is_set("piecePromotionOnCapture"),
            is_reversible: draft.is_set("pieceDemotion"),
        },
        drops: Drops {
            region: if draft.is_set("pieceDrops") {
                regions(&draft.drop_region)
            } else {
                ByColor::default()
            },
            of_captures: draft.is_set("capturesToHand"),
            with_either_face: draft.is_set("dropPromoted"),
        },
        forbids_dead_pieces: draft.is_set("immobilityIllegal"),
        allows_dead_king: false,
        goal,
        stalemate: draft.stalemate.unwrap_or(Wdl::Draw),
        quiet_plies: Some(2 * draft.quiet_moves).filter(|&plies| plies > 0),
        declaration: draft.has_declaration,
    };
    let is_spared = goal != Goal::Capture || draft.is_version_1;
    let rules = Rules { allows_dead_king: is_spared && bars_king(&rules), ..rules };
    let rules =
        faces.iter().try_fold(rules, |rules, face| with_pawn_promotion(draft, rules, face))?;
    let start = Start { board: fen.board.into(), hands: fen.hands.into(), turn: fen.turn };
    Ok(Definition {
        names: naming::names(draft, &faces)?,
        start,
        rules,
        given_values: given_values(draft, &faces),
        values: OnceLock::new(),
        twin: None,
    })
}

fn given_values(draft: &Draft, faces: &[Face]) -> GivenValues {
    let mut values = [None; _];
    for face in faces.iter().filter(|face| face.kind != PieceKind::KING) {
        let value = draft.said_of(face.symbol, "pieceValues");
        values[face.kind.index()] = value.and_then(|it| it.parse().ok());
    }
    values
}

/// With nothing to become, a piece that promotes as a chess pawn does is left with one rule: no
/// move may leave it in the zone as it is.
fn with_pawn_promotion(draft: &Draft, rules: Rules, face: &Face) -> Result<Rules, DefinitionError> {
    let refuse = |rule| Err(draft.place_of("promotionPawnTypes").fault(Cause::Unsupported(rule)));
    let is_pawn = |&color: &Color| draft.promotion_pawn_types[color].contains(&face.key);
    let owners = || Color::ALL.into_iter().filter(is_pawn);
    if owners().any(|color| !draft.promotion_piece_types[color].is_empty()) {
        return refuse("promotion to a piece of the player's choice");
    }
    let Promotion { is_forced, needs_capture, .. } = rules.promotion;
    let may_stay = |color| {
        let mut zone = rules.geometry.squares().filter(|&square| rules.in_zone(color, square));
        !(rules.turns(face.kind) && is_forced && !needs_capture)
            && zone.any(|square| !rules.bars(Piece::new(color, face.kind), square))
    };
    if draft.is_pawn_promotion_optional || !owners().any(may_stay) {
        return Ok(rules);
    }
    if owners().count() == 1 || face.kind == PieceKind::KING {
        return refuse("pawn's promotion for a king, or for one player alone");
    }
    let pieces = rules.pieces.with(face.kind, PieceRules { must_promote: true, ..face.rules });
    Ok(Rules { pieces, ..rules })
}

fn bars_king(rules: &Rules) -> bool {
    let kings = Color::ALL.map(|color| Piece::new(color, PieceKind::KING));
    rules.geometry.squares().any(|square| kings.iter().any(|&king| rules.bars(king, square)))
}

/// The piece that decides the game, and how.
fn goal<'a>(
    draft: &Draft<'a>,
    in_play: &[(Declared<'a>, u8)],
    checks: ByColor<u8>,
) -> Result<(Type<'a>, Goal), DefinitionError> {
    let supply =
        |key| in_play.iter().find(|(piece, _)| piece.key == key).map(|&(_, supply)| supply);
    let vital = if draft.extinction.is_some() { &draft.extinction_types[..] } else { &[] };
    match (supply("king"), vital) {
        (Some(_), _) if draft.is_set("checkCounting") => Ok(("king", Goal::Checks(checks))),
        (Some(_), _) => Ok(("king", Goal::Checkmate)),
        (None, []) => Err(draft.place_of("startFen").fault(Cause::NoKing)),
        (None, &[lion]) if draft.extinction == Some(Wdl::Loss) && lion != "*" => {
            match supply(lion) {
                None => Err(draft.place_of("startFen").fault(Cause::NoKing)),
                Some(_) => Ok((lion, Goal::Capture)),
            }
        }
        _ => Err(draft
            .place_of("extinctionValue")
            .fault(Cause::Unsupported("games without a king, or one lion whose capture loses"))),
    }
}

/// The rule for other pieces than `king`, which is never captured or else decides the game itself.
fn extinction(
    draft: &Draft,
    faces: &[Face],
    king: Type,
) -> Result<Option<Extinction>, DefinitionError> {
    let Some(verdict) = draft.extinction else { return Ok(None) };
    let refuse = |key, cause| Err(draft.place_of(key).fault(cause));
    let count = draft.extinction_count.min(u8::MAX.into()) as u8;
    if count > 0 && draft.extinction_types.contains(&king) {
        return refuse("extinctionPieceCount", bad("0 for a king or a lion", &count.to_string()));
    }
    let others: Vec<_> = draft.extinction_types.iter().copied().filter(|&it| it != king).collect();
    let kinds = match others[..] {
        [] => return Ok(None),
        ["*"] if count == 0 => return Ok(None),
        ["*"] => Extinction::EVERY_KIND,
        [key] => faces.iter().filter(|it| it.key == key).map(|it| 1 << it.kind.index()).sum(),
        _ => {
            return refuse(
                "extinctionPieceTypes",
                Cause::Unsupported("extinction of several types"),
            );
        }
    };
    Ok(Some(Extinction { kinds, count, verdict }))
}

fn try_rule(
    draft: &Draft,
    region: ByColor<Region>,
    king: Type,
    goal: Goal,
) -> Result<Option<TryRule>, DefinitionError> {
    let racers = || Color::ALL.into_iter().filter(|&color| region[color] != Region::default());
    if racers().any(|color| draft.flag_piece[color] != Some(king)) {
        return Err(draft
            .place_of("flagPiece")
            .fault(Cause::Unsupported("flag for a piece but the king")));
    }
    let (wins_when_safe, wins_after_reply) =
        (draft.is_set("flagPieceSafe"), draft.is_set("flagMove"));
    if racers().next().is_some() && wins_after_reply && goal != Goal::Capture {
        return Err(draft.place_of("flagMove").fault(Cause::Unsupported("race of kings")));
    }
    Ok(racers().next().map(|_| TryRule { region, wins_when_safe, wins_after_reply }))
}

fn repetition(draft: &Draft, goal: Goal) -> Result<Repetition, DefinitionError> {
    let verdict = draft.repetition.unwrap_or(Wdl::Draw);
    let for_second = if draft.is_set("nFoldValueAbsolute") { verdict.reversed() } else { verdict };
    Ok(Repetition {
        count: match draft.repetitions {
            0 => Repetition::NEVER,
            1 => return Err(draft.place_of("nFoldRule").fault(bad("0, or 2 or more", "1"))),
            count => count,
        },
        verdicts: ByColor([verdict, for_second]),
        punishes_perpetual_check: draft.is_set("perpetualCheckIllegal") && goal != Goal::Capture,
    })
}

/// What a start position's FEN says.
struct Fen<'a> {
    board: &'a str,
    hands: &'a str,
    placement: Placement,
    turn: Color,
    checks: ByColor<u8>,
}

impl<'a> Fen<'a> {
    fn parse(text: &'a str, geometry: Geometry) -> Result<Self, Cause> {
        let mut fields = text.split_whitespace();
        let (first, ranks) = (fields.next().ok_or(Cause::NoStart)?, usize::from(geometry.ranks));
        let (board, hands) = Placement::split_fen(first, |found| found == ranks)
            .ok_or_else(|| bad("a hand that ends with ]", first))?;
        let placement = Placement::parse(board, hands)
            .map_err(|fault| Cause::Start(fault.with_numbered_ranks(board.split('/').count())))?;
        if placement.geometry != geometry {
            let found = placement.geometry;
            return Err(Cause::Start(format!(
                "it is {found}, but maxFile and maxRank say {geometry}"
            )));
        }
        let turn = match fields.next() {
            Some("w") | None => Color::First,
            Some("b") => Color::Second,
            Some(other) => return Err(bad("w or b to move", other)),
        };
        let mut checks = ByColor([1; 2]);
        for field in fields.filter(|it| *it != "-" && it.parse::<u32>().is_err()) {
            checks = match Placement::checks_left(field) {
                Some(left) if !left.0.contains(&0) => left,
                _ if field.chars().all(char::is_alphabetic) => {
                    return Err(Cause::Unsupported("castling"));
                }
                _ => return Err(bad("a dash, a counter or checks such as 3+3", field)),
            };
        }
        Ok(Self { board, hands, placement, turn, checks })
    }
}
