import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hasModifier } from "../../../board/keys";
import type { Verdict, View } from "../../../engine/questions";
import { analyseAfresh, cursor, goTo, here, line, ply, tryMoves, wholeLine } from "../../state/analysis";
import { dialog, openDialog } from "../../state/dialogs";
import { edit } from "../../state/editor";
import { newGame, opponent, type ResolvedGame } from "../../state/games";
import { isReviewing, judgements } from "../../state/review";
import { words } from "../../state/settings";
import { values } from "../../state/values";
import { bySide, evaluationText, spokenMove, verdictText, writtenMove } from "../../words/naming";
import { Button, GameSelect, IconButton, type Action } from "../parts/controls";
import { BoardHost, GraphHost } from "../parts/drawings";
import { Stage, type Speech } from "../parts/stage";
import { Record } from "./record";
import { labelOf, Values } from "./values";

function step(event: KeyboardEvent): void {
  const isInField = event.target instanceof Element && event.target.matches("select, input, textarea");
  const isTaken = dialog.value !== null || isInField || hasModifier(event);
  const keys: Record<string, number> = { ArrowLeft: ply.value - 1, ArrowRight: ply.value + 1, Home: 0, End: Infinity };
  const wanted = keys[event.key];
  if (isTaken || wanted === undefined) return;
  event.preventDefault();
  goTo(wanted);
}

/** The result, if the board shows the end of the line. */
function endOf({ steps, verdict }: ResolvedGame): Verdict | null {
  return ply.value === steps.length ? (line.value.verdict ?? verdict) : null;
}

/** A screen reader hears an estimate only once it has settled. */
function speechOf(resolved: ResolvedGame, { turn }: View): Speech {
  const { rules, steps } = resolved;
  const { analyse, say } = words.value;
  const end = endOf(resolved);
  const best = values.value?.lines[0];
  const state = end ? verdictText(rules, end, bySide) : best ? evaluationText(best.value, turn) : analyse.searching;
  const { mark, best: better } = judgements.value[ply.value - 1] ?? {};
  const remark = mark
    ? `${analyse.mistakes[mark]} ${better ? say.betterWas(writtenMove(rules, better.move)) : ""} `
    : "";
  const last = steps[ply.value - 1]?.move;
  return {
    side: end?.winner ?? turn,
    text: remark + state,
    mood: mark ? "worried" : undefined,
    spoken: `${last ? spokenMove(rules, last, bySide) : ""} ${remark}${end || values.value?.isFinal ? state : ""}`,
  };
}

function tools({ game, steps }: ResolvedGame, view: View): Action[] {
  const { analyse, flip } = words.value;
  return [
    { label: analyse.open, icon: "open", run: () => openDialog({ name: "open", wants: "record" }) },
    { label: analyse.share, icon: "share", run: () => openDialog({ name: "share" }) },
    { label: analyse.edit, icon: "edit", run: () => edit(game, view) },
    { label: flip, icon: "flip", run: () => cursor.update({ viewer: opponent(cursor.value.viewer) }) },
    { label: analyse.back, icon: "back", run: () => goTo(ply.value - 1), isOff: ply.value === 0, repeats: true },
    {
      label: analyse.forward,
      icon: "forward",
      run: () => goTo(ply.value + 1),
      isOff: ply.value === steps.length,
      repeats: true,
    },
  ];
}

function Review({ length }: { length: number }): JSX.Element {
  const plies = Array.from({ length }, (_, index) => judgements.value[index]);
  const heights = [plies[0]?.heights[0] ?? null, ...plies.map((judgement) => judgement?.heights[1] ?? null)];
  const marks = [null, ...plies.map((judgement) => judgement?.mark ?? null)];
  const { graph, toStart, toEnd } = words.value.analyse;
  return (
    <div class="review">
      <IconButton label={toStart} icon="toStart" run={() => goTo(0)} />
      <GraphHost heights={heights} marks={marks} current={ply.value} label={graph} onPick={goTo} />
      {isReviewing.value && (
        <small class="reviewing">{words.value.say.reviewing(judgements.value.length, length)}</small>
      )}
      <IconButton label={toEnd} icon="toEnd" run={() => goTo(length)} />
    </div>
  );
}

function Actions({ resolved: { rules } }: { resolved: ResolvedGame }): JSX.Element {
  const { analyse: text, setup } = words.value;
  const from = here.latest.value;
  const playOn = (): unknown => from && openDialog({ name: "new", rules: from.rules, from });
  return (
    <div class="actions board-actions">
      <Button label={setup.fromHere} icon="play" run={playOn} isOff={from?.legal.length === 0} />
      <GameSelect value={rules} onChange={(rules) => analyseAfresh(newGame(rules))} />
      <IconButton label={text.fresh} icon="new" run={() => analyseAfresh(newGame(rules))} />
    </div>
  );
}

export function Analyse(): JSX.Element | null {
  useEffect(() => {
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, []);
  const resolved = wholeLine.latest.value;
  if (!resolved) return null;
  const { rules, steps } = resolved;
  const { scene: view, move } = steps[Math.min(ply.value, steps.length) - 1] ?? { scene: resolved.start, move: null };
  const legal = here.current.value?.legal ?? [];
  const lines = values.value?.lines ?? [];
  const best = legal.find(({ text }) => text === lines[0]?.moves[0]);
  const board = (
    <BoardHost
      {...{ rules, view, legal }}
      viewer={cursor.value.viewer}
      winner={endOf(resolved)?.winner}
      lastMove={move}
      arrows={best ? [{ kind: "advice", move: best }] : []}
      labels={new Map(lines.map(({ moves, value }) => [moves[0], labelOf(value)]))}
      onMove={({ text }) => tryMoves(text)}
    />
  );
  return (
    <Stage
      rules={rules}
      speech={speechOf(resolved, view)}
      board={board}
      extra={<Review length={steps.length} />}
      tools={tools(resolved, view)}
    >
      <Actions resolved={resolved} />
      <Record rules={rules} />
      {here.latest.value?.legal.length !== 0 && <Values rules={rules} />}
    </Stage>
  );
}
