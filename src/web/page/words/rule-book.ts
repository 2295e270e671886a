// Which sentences are true of a game, by its rules.

import { movesOf } from "../../board/moves";
import { isPromoted } from "../../board/piece";
import { ranksOf, shifted } from "../../board/squares";
import type { Face, Rules, Square } from "../../engine/questions";
import { words } from "../state/settings";
import { kingName, pieceName } from "./naming";

type Sentence = string | false | null | undefined;

function said(sentences: Sentence[]): string[] {
  return sentences.filter((sentence) => typeof sentence === "string");
}

function paragraph(...sentences: Sentence[]): string {
  return said(sentences).join(" ");
}

/** For the first player, on an empty board. Of a slide or a hop, only the first step counts. */
function stepsFrom(rules: Rules, face: Face, square: Square): Square[] {
  const board = ranksOf(rules).flat();
  return movesOf(face)
    .map((move) => shifted(square, "first", move))
    .filter((to) => board.includes(to));
}

function turners({ faces }: Rules): Face[] {
  return faces.filter(({ turnsInto }) => turnsInto);
}

export function goalText(rules: Rules, checks: number): string {
  const { rule } = words.value;
  const { goal, extinction, faces } = rules;
  const king = kingName(rules);
  const counted =
    extinction?.faces.length === faces.length ? undefined : extinction?.faces.map((id) => pieceName(rules, id));
  return paragraph(
    goal === "checks" ? rule.checks(king, checks) : rule[goal](king),
    extinction && rule.extinction(extinction.count, extinction.result, king, counted),
  );
}

export function tryText(rules: Rules, { winsWhenSafe, winsAfterReply }: NonNullable<Rules["try"]>): string {
  const { rule } = words.value;
  const [safe, other] = winsAfterReply
    ? [rule.trySafeOrAfterReply, rule.tryAfterReply]
    : [rule.trySafe, rule.tryAtOnce];
  return paragraph(rule.try(kingName(rules)), winsWhenSafe ? safe : other);
}

export function takingText(rules: Rules): string {
  const { learn } = words.value;
  if (!rules.drops.ofCaptures) return paragraph(learn.takes, learn.leavesGame);
  return paragraph(learn.takes, learn.keeps, turners(rules).length > 0 && learn.turnsBack);
}

export function dropText(rules: Rules): string {
  const { learn, rule } = words.value;
  const { drops, faces, forbidsDeadPieces, borrowsMoves } = rules;
  const hasLimits =
    forbidsDeadPieces ||
    faces.some(({ mostPerFile, mayDropToMate, region }) => mostPerFile !== null || !mayDropToMate || region);
  const canBeStuck = (face: Face): boolean =>
    !forbidsDeadPieces &&
    !borrowsMoves &&
    !face.isKing &&
    (drops.withEitherFace || !isPromoted(face)) &&
    drops.squares.first.some((square) => stepsFrom(rules, face, square).length === 0);
  return paragraph(
    drops.squares.first.length === rules.files * rules.ranks ? learn.drops : learn.dropsOnStars,
    hasLimits && learn.dropLimits,
    drops.withEitherFace ? learn.eitherFace : turners(rules).length > 0 && learn.dropsUnturned,
    ...faces.filter(canBeStuck).map(({ id }) => rule.stuck(pieceName(rules, id))),
  );
}

export function promotionText(rules: Rules): string {
  const { learn, rule } = words.value;
  const { zone, isForced, needsCapture, isReversible } = rules.promotion;
  const faces = turners(rules);
  const steps = faces.flatMap((face) => zone.first.flatMap((square) => stepsFrom(rules, face, square)));
  const canLeave = rules.borrowsMoves || steps.some((to) => !zone.first.includes(to));
  const where = zone.first.length === rules.files * rules.ranks ? null : canLeave ? "toOrFrom" : "to";
  const only = faces.length === 1 ? faces[0]?.turnsInto : null;
  return paragraph(
    rule.promotes(where, needsCapture, isForced),
    ...faces.map(({ id, mustPromote }) => mustPromote && !isForced && rule.mustPromote(pieceName(rules, id))),
    isReversible ? learn.turnsBoth : rule.staysPromoted(only ? pieceName(rules, only) : undefined),
  );
}

export function declarationText(rules: Rules): string {
  const bigPieces = rules.faces.filter((face) => !isPromoted(face) && face.slides.length === 4);
  return words.value.rule.declaration(
    kingName(rules),
    bigPieces.map(({ id }) => pieceName(rules, id)),
  );
}

function repetitionText(
  { count, results, punishesPerpetualCheck }: NonNullable<Rules["repetition"]>,
  goal: Rules["goal"],
): string {
  const { learn, rule } = words.value;
  const alike = ({ draw: "draw", win: "makerLoses", loss: "makerWins" } as const)[results.first];
  const outcome = results.first === results.second ? alike : results.first === "win" ? "first" : "second";
  // A check that is counted makes the position a new one, and where kings are caught no check is a foul.
  return paragraph(
    rule.repetition(count, outcome),
    punishesPerpetualCheck && goal === "checkmate" && learn.perpetualCheck,
  );
}

export function furtherRules(rules: Rules, checks = 1): string[] {
  const { learn, rule } = words.value;
  // The last check wins before it can be a mate.
  const hasMates = rules.goal === "checkmate" || (rules.goal === "checks" && checks > 1);
  return said([
    ...rules.faces.flatMap(({ id, mostPerFile, mayDropToMate }) => [
      mostPerFile !== null && rule.mostPerFile(pieceName(rules, id), mostPerFile),
      hasMates && !mayDropToMate && rule.noDropMate(pieceName(rules, id), kingName(rules)),
    ]),
    rules.forbidsDeadPieces && learn.noDeadPieces,
    rule.stalemate(rules.stalemate, rules.goal !== "capture"),
    rules.repetition && repetitionText(rules.repetition, rules.goal),
    rules.quietPlies !== null && rule.moveLimit(rules.quietPlies / 2),
  ]);
}
