// The position editor. It lets anything be set up, and leaves it to the engine to refuse what cannot occur.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { faceOf } from "../../board/piece";
import type { Place } from "../../board/props";
import type { Face, FaceId, Rules, Setup, Side } from "../../engine/questions";
import { ask } from "../engine/client";
import { analyse, bareRecord, study } from "./analysis";
import { newGame, rulesOf, resolveGame } from "./games";
import { complain, dismiss } from "./notices";
import * as schemas from "./schemas";
import { stored } from "./stored";

const schema = v.object({ draft: v.nullable(v.object({ variant: v.string(), setup: schemas.setup })) });

export const editor = stored("editor", schema, { draft: null });

/** What a tap puts on a square. Without a face it erases. */
export const brush = signal<{ side: Side; face: FaceId | null }>({ side: "first", face: null });

function resetBrush({ faces }: Rules): void {
  brush.value = { side: "first", face: faces[0]?.id ?? null };
}

/** Checks a stored draft against the games, since no question to the engine does. */
export function resumeEditing(): void {
  const { draft } = editor.value;
  if (!draft) return;
  try {
    const rules = rulesOf(draft.variant);
    const { pieces, hands } = draft.setup;
    for (const { face } of [...pieces, ...hands.first, ...hands.second]) faceOf(rules, face);
    resetBrush(rules);
  } catch (error) {
    editor.discard(error);
  }
}

export function edit(variant: string, { turn, pieces, hands }: Setup): void {
  if (variant !== editor.value.draft?.variant) resetBrush(rulesOf(variant));
  editor.update({ draft: { variant, setup: { turn, pieces, hands } } });
}

export function change(part: Partial<Setup>): void {
  const { draft } = editor.value;
  if (draft) edit(draft.variant, { ...draft.setup, ...part });
}

export async function editStart(variant: string): Promise<void> {
  edit(variant, (await resolveGame(newGame(variant))).start);
}

/** Adds a piece, or empties the hand of its kind once there are no more. The eraser takes one away. */
function tapHand({ hands, pieces }: Setup, side: Side, { id, supply }: Face): void {
  const heldBy = (side: Side): number => hands[side].find(({ face }) => face === id)?.count ?? 0;
  const used =
    heldBy("first") + heldBy("second") + pieces.filter(({ face }) => face === id || face === `+${id}`).length;
  const count = brush.value.face === null ? heldBy(side) - 1 : used < supply ? heldBy(side) + 1 : 0;
  const others = hands[side].filter(({ face }) => face !== id);
  change({ hands: { ...hands, [side]: count > 0 ? [...others, { face: id, count }] : others } });
}

/** Puts the brush's piece on a square, or takes away the same piece. */
export function tap(rules: Rules, setup: Setup, place: Place): void {
  if (!("square" in place)) return tapHand(setup, place.side, faceOf(rules, place.face));
  const { side, face } = brush.value;
  const there = setup.pieces.find(({ square }) => square === place.square);
  const others = setup.pieces.filter((piece) => piece !== there);
  const erases = face === null || (there?.side === side && there.face === face);
  change({ pieces: erases ? others : [...others, { square: place.square, side, face }] });
}

export function closeEditor(): void {
  dismiss("badPosition");
  editor.update({ draft: null });
}

export async function finishEditing(variant: string, setup: Setup): Promise<void> {
  try {
    const start = await ask("sfen", { variant, setup });
    analyse(bareRecord({ variant, start, moves: [] }), 0, study.value.viewer);
    closeEditor();
  } catch (error) {
    complain("badPosition", error);
  }
}
