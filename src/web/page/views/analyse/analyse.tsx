import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { hasModifier } from "../../board/keys";
import type { Rules, View, Side, Value } from "../../engine/questions";
import {
  analyse,
  bareRecord,
  goTo,
  here,
  leaveVariation,
  line,
  ply,
  sharedPlies,
  study,
  tryMoves,
  wholeLine,
} from "../state/analysis";
import { dialog } from "../state/dialogs";
import { edit } from "../state/editor";
import { newGame, opponent, truncated, type ResolvedGame } from "../state/games";
import { judgements } from "../state/review";
import { words } from "../state/settings";
import { values } from "../state/values";
import { bySide, pawns, spokenMove, verdictText, writtenMove } from "../words/naming";
import { Button, GameSelect, IconButton, type Action } from "./controls";
import { BoardHost, GraphHost } from "./drawings";
import { MoveList } from "./move-list";
import { Stage, type Speech } from "./stage";
import { EVEN_CENTIPAWNS, labelOf, Values } from "./values";

function step(event: KeyboardEvent): void {
  const isTaken = dialog.value !== null || event.target instanceof HTMLSelectElement || hasModifier(event);
  const keys: Record<string, number> = { ArrowLeft: ply.value - 1, ArrowRight: ply.value + 1, Home: 0, End: Infinity };
  const wanted = keys[event.key];
  if (isTaken || wanted === undefined) return;
  event.preventDefault();
  goTo(wanted);
}

function evaluationText(value: Value, turn: Side): string {
  const { say, analyse } = words.value;
  if (value.kind === "draw") return analyse.drawn;
  if (value.kind !== "estimate") return say.forced(bySide(value.kind === "win" ? turn : opponent(turn)), value.plies);
  if (Math.abs(value.centipawns) < EVEN_CENTIPAWNS) return analyse.even;
  return say.better(bySide(value.centipawns > 0 ? turn : opponent(turn)), pawns(value.centipawns));
}

/** A screen reader hears an estimate only once it has settled. */
function speechOf({ rules, steps, verdict }: ResolvedGame, { turn }: View): Speech {
  const { analyse, say } = words.value;
  const end = ply.value === steps.length ? (line.value.verdict ?? verdict) : null;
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

function tools({ rules, steps }: ResolvedGame, view: View): Action[] {
  const { analyse, flip } = words.value;
  return [
    { label: analyse.open, icon: "open", run: () => (dialog.value = { name: "open" }) },
    { label: analyse.share, icon: "share", run: () => (dialog.value = { name: "share" }) },
    { label: analyse.edit, icon: "edit", run: () => edit(rules.id, view) },
    { label: flip, icon: "flip", run: () => study.update({ viewer: opponent(study.value.viewer) }) },
    { label: analyse.back, icon: "back", run: () => goTo(ply.value - 1), isOff: ply.value === 0 },
    { label: analyse.forward, icon: "forward", run: () => goTo(ply.value + 1), isOff: ply.value === steps.length },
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
      <IconButton label={toEnd} icon="toEnd" run={() => goTo(length)} />
    </div>
  );
}

function Record({ resolved: { rules, steps } }: { resolved: ResolvedGame }): JSX.Element {
  const { names, comments } = line.value;
  const comment = comments[ply.value];
  const isVariation = study.value.variation !== null;
  return (
    <section class="card">
      <h2 class="names">
        <bdi>☗ {names.first || bySide("first")}</bdi> <bdi>☖ {names.second || bySide("second")}</bdi>
      </h2>
      <MoveList
        rules={rules}
        moves={steps.map(({ move }) => move)}
        ply={ply.value}
        marks={judgements.value.map(({ mark }) => mark)}
        shared={sharedPlies.value}
        onPick={goTo}
      />
      {comment && <p class="comment">{comment}</p>}
      {isVariation && <Button label={words.value.analyse.leaveVariation} icon="undo" run={leaveVariation} />}
    </section>
  );
}

function Actions({ rules }: { rules: Rules }): JSX.Element {
  const { analyse: text, setup } = words.value;
  const begin = (variant: string): void => analyse(bareRecord(newGame(variant)), 0);
  const playOn = (): unknown => (dialog.value = { name: "new", from: truncated(line.value.game, ply.value) });
  return (
    <div class="actions">
      <Button label={setup.fromHere} icon="play" run={playOn} isOff={here.latest.value?.legal.length === 0} />
      <GameSelect value={rules.id} onChange={begin} />
      <IconButton label={text.fresh} icon="new" run={() => begin(rules.id)} />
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
      viewer={study.value.viewer}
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
      <Actions rules={rules} />
      {(steps.length > 0 || line.value.comments[0]) && <Record resolved={resolved} />}
      {here.latest.value?.legal.length !== 0 && <Values rules={rules} />}
    </Stage>
  );
}
