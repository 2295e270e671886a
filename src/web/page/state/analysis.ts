// The game in Analyse: its tree, the place in it, and its edits.

import { batch, computed } from "@preact/signals";
import * as v from "valibot";
import type { Game, RecordTree, Side } from "../../engine/questions";
import { complain, dismiss, notify } from "../notices";
import {
  type Edited,
  forkOf,
  lineThrough,
  pathTo,
  promoted,
  treeOf,
  withMoves,
  withNotes,
  without,
} from "../records/tree";
import type { Analysis, Entry, Match } from "../storage/entries";
import { load } from "../storage/library";
import * as schemas from "../storage/schemas";
import { slot } from "../storage/slots";
import { perTab } from "../storage/stored";
import { FIRST_GAME, follow, newGame, truncated } from "./games";
import { screen, shown } from "./settings";

export function studyOf(game: Game): Analysis {
  return { kind: "study", tree: treeOf(game) };
}

const FIRST_STUDY = studyOf(newGame(FIRST_GAME));

export const studySlot = slot<Analysis | Match>("analyse", "study", "record", "match");
export const cursor = perTab("analyse", v.object({ node: schemas.count, viewer: schemas.side }), {
  node: 0,
  viewer: "first",
});

export const study = computed(() => studySlot.content.value ?? FIRST_STUDY);
export const tree = computed(() => study.value.tree);

/** The move that is on the board, or the start. Play or another tab may have changed the tree under the cursor. */
export const node = computed(() => (tree.value.nodes[cursor.value.node]?.move === undefined ? 0 : cursor.value.node));
export const line = computed(() => lineThrough(tree.value, node.value));
export const ply = computed(() => pathTo(tree.value, node.value).length);
export const isInVariation = computed(() => forkOf(tree.value, node.value) !== node.value);

function giveUp(error: unknown): void {
  complain("badStore", error);
  studySlot.open();
}

const isOpen = computed(() => screen.value === "analyse");
export const wholeLine = follow(() => (isOpen.value ? line.value.game : null), giveUp);
export const here = follow(() => wholeLine.current.value && truncated(wholeLine.current.value.game, ply.value), giveUp);

export function goToNode(node: number): void {
  dismiss("replaced");
  cursor.update({ node });
}

/** Along the line that is being followed. */
export function goTo(ply: number): void {
  const { nodes } = line.value;
  goToNode(nodes[Math.min(ply, nodes.length) - 1] ?? 0);
}

export function changeTree(tree: RecordTree): void {
  studySlot.change({ ...study.value, tree });
}

function apply(edited: Edited): void {
  batch(() => {
    changeTree(edited.tree);
    goToNode(edited.node);
  });
}

/** Plays moves from the place on the board. In a game that somebody played they are never the players' own. */
export function tryMoves(...moves: string[]): void {
  const edited = withMoves(tree.value, node.value, moves, study.value.kind !== "study");
  const isNew = JSON.stringify(edited.tree.nodes) !== JSON.stringify(tree.value.nodes);
  if (isNew) apply(edited);
  else goToNode(edited.node);
}

export function leaveVariation(): void {
  goToNode(forkOf(tree.value, node.value));
}

export function promote(): void {
  apply(promoted(tree.value, node.value));
}

export function deleteMoves(): void {
  apply(without(tree.value, node.value));
}

export function writeComment(comment: string): void {
  changeTree(withNotes(tree.value, node.value, { comment: comment || undefined }));
}

export interface Place {
  node?: number;
  viewer?: Side;
  hasKanji?: boolean;
}

/** Shows what `put` puts in the slot, which the engine has accepted, and offers to bring back what it replaces. */
function replace(put: () => void, { node = 0, viewer = "first", hasKanji = false }: Place): void {
  const [before, place] = [studySlot.entry(), { ...cursor.value, hasKanji: shown.value.hasKanji }];
  batch(() => {
    dismiss("badRecord", "badLink", "replaced");
    put();
    cursor.update({ node, viewer });
    shown.update({ screen: "analyse", hasKanji });
  });
  if (!before || before.id === studySlot.entry()?.id) return;
  notify({ topic: "replaced", undo: () => void reopen(before.id, place) });
}

async function reopen(id: string, place: Place): Promise<void> {
  const entry = await load(id);
  if (entry) analyseEntry(entry, place);
  dismiss("replaced");
}

export function analyseEntry(entry: Entry, place: Place = {}): void {
  replace(() => studySlot.open(entry), place);
}

/** A board that enters the list with its first move. */
export function analyseAfresh(game: Game, place: Place = {}): void {
  replace(() => studySlot.begin(studyOf(game)), place);
}
