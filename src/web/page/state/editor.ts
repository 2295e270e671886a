// The position editor. It lets anything be set up, and leaves it to the engine to refuse what cannot occur.

import { batch, signal } from "@preact/signals";
import { faceOf } from "../../board/piece";
import type { Place } from "../../board/props";
import type { Face, FaceId, Rules, Setup, Side, Variant } from "../../engine/questions";
import { ask, Refusal } from "../engine/client";
import { complain, dismiss } from "../notices";
import type { Draft, Entry } from "../storage/entries";
import { save } from "../storage/library";
import { slot } from "../storage/slots";
import { stable, task } from "../task";
import { analyseEntry, cursor, studyOf } from "./analysis";
import { builtIn, newGame, resolveGame, rulesOf, variantOf } from "./games";
import { shown, showScreen } from "./settings";

export const draftSlot = slot<Draft>("editor", "draft");
export const draft = draftSlot.content;

/** What a tap puts on a square. Without a face it erases. */
export const brush = signal<{ side: Side; face: FaceId | null }>({ side: "first", face: null });

const checked = signal<{ game: Variant; rules: Rules } | null>(null);
const game = stable(() => draft.value?.game);

/** Those of the draft's game, once its pieces are known to be that game's. */
export function draftRules(): Rules | null {
  return checked.value && checked.value.game === game.value ? checked.value.rules : null;
}

task(async (abort) => {
  if (!game.value || builtIn.value.length === 0) return;
  const { pieces = [], hands = { first: [], second: [] } } = draft.peek()?.setup ?? {};
  try {
    const rules = await rulesOf(game.value);
    abort.throwIfAborted();
    const unknown = [...pieces, ...hands.first, ...hands.second].find(({ face }) =>
      rules.faces.every(({ id }) => id !== face),
    );
    if (unknown) throw new Refusal(`${rules.id} has no piece ${unknown.face}`);
    brush.value = { side: "first", face: rules.faces[0]?.id ?? null };
    checked.value = { game: game.value, rules };
  } catch (error) {
    if (abort.aborted) return;
    complain("badStore", error);
    draftSlot.open();
  }
});

export function edit(game: Variant, { turn, pieces, hands }: Setup): void {
  draftSlot.begin({ kind: "draft", game: variantOf(game), setup: { turn, pieces, hands } });
}

export function resumeEditing(entry: Entry): void {
  batch(() => {
    draftSlot.open(entry);
    showScreen("analyse");
  });
}

export function change(part: Partial<Setup>): void {
  if (draft.value) draftSlot.change({ ...draft.value, setup: { ...draft.value.setup, ...part } });
}

/** Begins another draft. One that has been changed stays in the list. */
export async function editStart(game: Variant): Promise<void> {
  edit(game, (await resolveGame(newGame(game))).start);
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
  draftSlot.open();
}

export async function finishEditing({ game, setup }: Draft): Promise<void> {
  try {
    const start = await ask("sfen", { ...game, setup });
    const entry = save(studyOf(newGame(game, start)), draftSlot.entry());
    analyseEntry(entry, { viewer: cursor.value.viewer, hasKanji: shown.value.hasKanji });
    closeEditor();
  } catch (error) {
    complain("badPosition", error);
  }
}
