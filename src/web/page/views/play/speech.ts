// What is said above the board in Play.

import type { Side, Verdict } from "../../../engine/questions";
import { chance, type Warning } from "../../state/coach";
import { opponent, type ResolvedGame } from "../../state/games";
import { match, verdict } from "../../state/play";
import { awaitsHint, hint } from "../../state/raion";
import { words } from "../../state/settings";
import { chanceText, hintText, threatText, warningText } from "../../words/coaching";
import { bySide, kingName, spokenMove, verdictText } from "../../words/naming";
import type { Speech } from "../parts/stage";

export function player(side: Side): string {
  const { raion } = match.value;
  return raion === null ? bySide(side) : words.value[side === raion ? "raion" : "you"];
}

function endSpeech({ rules, view }: ResolvedGame, verdict: Verdict): Speech {
  const { play, say } = words.value;
  const { winner, reason } = verdict;
  if (winner === null) return { side: view.turn, text: verdictText(rules, verdict, player) };
  const { raion } = match.value;
  const isLost = winner === raion;
  const headline = raion === null || isLost ? say.wins(player(winner)) : play.youWin;
  const own =
    raion !== null && (reason === "resignation" || reason === "time") && play[isLost ? "you" : "raion"][reason];
  const cause = own || say.ending(reason, kingName(rules));
  return { side: winner, text: `${headline} ${cause}`, mood: isLost ? "gentle" : "happy" };
}

function turnText(resolved: ResolvedGame): string {
  const { rules, view, steps, canDeclare } = resolved;
  const { play, say } = words.value;
  if (view.turn === match.value.raion || awaitsHint.value) return play.thinking;
  if (hint.value?.move) return hintText(resolved, hint.value.move, hint.value.isWhole);
  if (canDeclare) return play.mayDeclare;
  const turn =
    match.value.raion === null ? say.turnOf(bySide(view.turn)) : steps.length < 2 ? play.firstTurn : play.yourTurn;
  const threat = threatText(resolved);
  const offer = chance.value && chanceText(rules, chance.value);
  return [threat, threat && offer ? null : turn, offer].filter(Boolean).join(" ");
}

export function speechOf(resolved: ResolvedGame): Speech {
  const speech = verdict.value
    ? endSpeech(resolved, verdict.value)
    : { side: resolved.view.turn, text: turnText(resolved) };
  return resolved.lastMove && !hint.value && !awaitsHint.value
    ? { ...speech, spoken: `${spokenMove(resolved.rules, resolved.lastMove, player)} ${speech.text}` }
    : speech;
}

export function coachSpeech({ resolved, harm, proof, shown }: Warning): Speech {
  const { rules, view } = resolved;
  const text = warningText(resolved, harm);
  const move = proof[Math.max(shown - 1, 0)]?.move;
  const reply = move ? spokenMove(rules, move, player) : "";
  const speech = { side: opponent(view.turn), mood: "worried" } as const;
  return shown > 0 ? { ...speech, text: reply } : { ...speech, text, spoken: `${text} ${reply}` };
}
