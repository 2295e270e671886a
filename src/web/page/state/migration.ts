// What version 1 of the board stored becomes entries of the list. It had one game in Play and one in Analyse.

import * as v from "valibot";
import { TOP_LEVEL } from "../engine/search";
import { treeOf, withMoves, withName, withNotes } from "../records/tree";
import { flush, save } from "../storage/library";
import * as schemas from "../storage/schemas";
import { unwrap, withStorage } from "../storage/stored";
import { cursor, studySlot } from "./analysis";
import { draftSlot } from "./editor";
import { attemptSchema, learning, partSchema, progress } from "./learn";
import { matchOf, matchSlot, seat } from "./play";
import { screenSchema, settings, showScreen } from "./settings";

const { count, game, moves, side } = schemas;
const verdict = v.nullable(schemas.verdict);

const play = v.object({
  game,
  raion: v.nullable(side),
  level: v.pipe(count, v.maxValue(TOP_LEVEL)),
  viewer: side,
  ending: verdict,
  awaitsCoach: v.boolean(),
});

const analyse = v.object({
  record: v.object({
    game,
    names: v.object({ first: v.string(), second: v.string() }),
    verdict,
    comments: v.record(v.string(), v.string()),
  }),
  variation: v.nullable(moves),
  ply: count,
  viewer: side,
});

const editor = v.object({ draft: v.nullable(v.object({ variant: v.string(), setup: schemas.setup })) });
const learn = v.object({ variant: v.string(), part: partSchema, attempt: v.nullable(attemptSchema) });

function movePlay({ game, raion, level, viewer, ending, awaitsCoach }: v.InferOutput<typeof play>): void {
  const match = matchOf(game, { raion, level, clock: null }, ending);
  if (game.moves.length > 0) matchSlot.open(save(match));
  else matchSlot.begin(match);
  seat.update({ viewer, awaitsCoach });
}

function moveAnalyse({ record, variation, ply, viewer }: v.InferOutput<typeof analyse>): void {
  const { game, names, verdict, comments } = record;
  let tree = withName(withName(treeOf(game, verdict), "first", names.first), "second", names.second);
  for (const [node, comment] of Object.entries(comments)) tree = withNotes(tree, Number(node), { comment });
  tree = withMoves(tree, 0, variation ?? [], true).tree;
  const { node } = withMoves(tree, 0, (variation ?? game.moves).slice(0, ply), true);
  const isBlank = tree.nodes.length === 1 && game.start === null && !comments[0];
  if (isBlank) studySlot.begin({ kind: "study", tree });
  else studySlot.open(save({ kind: verdict || tree.headers.length > 0 ? "record" : "study", tree }));
  cursor.update({ node, viewer });
}

function moveEditor({ draft }: v.InferOutput<typeof editor>): void {
  if (draft) draftSlot.open(save({ kind: "draft", game: { variant: draft.variant }, setup: draft.setup }));
}

function moveLearn({ variant, part, attempt }: v.InferOutput<typeof learn>): void {
  learning.update({ game: { variant }, part, attempts: { [variant]: attempt ?? undefined } });
  progress.update({});
}

function moveSettings({ screen }: { screen: v.InferOutput<typeof screenSchema> }): void {
  showScreen(screen);
  settings.update({});
}

/** Each old key goes only once what it held is safe elsewhere. The last two live on in version 2. */
export async function migrate(): Promise<void> {
  const moved: string[] = [];
  const move = <T>(
    name: string,
    schema: v.GenericSchema<unknown, T>,
    use: (data: T) => void,
    livesOn = false,
  ): void => {
    const key = `raion.${name}`;
    const text = withStorage(() => localStorage.getItem(key));
    const data = livesOn && !(text && JSON.parse(text).version === 1) ? null : unwrap(key, text, 1, schema);
    if (data) use(data);
    if (data && !livesOn) moved.push(key);
  };
  move("play", play, movePlay);
  move("analyse", analyse, moveAnalyse);
  move("editor", editor, moveEditor);
  move("learn", learn, moveLearn, true);
  move("settings", v.object({ screen: screenSchema }), moveSettings, true);
  if (moved.length > 0 && (await flush())) moved.forEach((key) => localStorage.removeItem(key));
}
