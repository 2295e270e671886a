import { batch } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { originOf } from "../../../board/places";
import type { BoardProps } from "../../../board/props";
import { coordinatesOf } from "../../../board/squares";
import type { Verdict } from "../../../engine/questions";
import { lineThrough, treeOf } from "../../records/tree";
import { analyseAfresh, analyseEntry } from "../../state/analysis";
import { chance, playOn, showNextStep, toggleCoach, warning, type Warning } from "../../state/coach";
import { openDialog } from "../../state/dialogs";
import { closeEditor } from "../../state/editor";
import { opponent, truncated, type ResolvedGame } from "../../state/games";
import * as play from "../../state/play";
import { askForHint, hint } from "../../state/raion";
import { words } from "../../state/settings";
import { titleOf } from "../../words/naming";
import { Button, type Action } from "../parts/controls";
import { BoardHost, Emblem } from "../parts/drawings";
import { Cause, Finale } from "../parts/finale";
import { ExactLevel, Strengths } from "../parts/levels";
import { MoveList } from "../parts/move-list";
import { Stage } from "../parts/stage";
import { TableStatus } from "../parts/table-status";
import { Clocks } from "./clocks";
import { coachSpeech, speechOf } from "./speech";

const { match, seat, verdict } = play;

function coachTools({ proof, shown }: Warning): Action[] {
  const { play: text, analyse } = words.value;
  const label = shown === 0 ? text.showMe : shown < proof.length ? text.showNext : analyse.back;
  return [
    { label: text.takeBack, icon: "undo", run: play.undo, isMain: true },
    { label, icon: "eye", run: showNextStep, isOff: proof.length === 0 },
    { label: text.playOn, icon: "play", run: playOn },
  ];
}

function analyseMatch(): void {
  const [entry, { game, nodes }] = [play.matchSlot.entry(), lineThrough(match.value.tree)];
  const place = { node: nodes.at(-1), viewer: seat.value.viewer };
  batch(() => {
    closeEditor();
    if (entry) analyseEntry(entry, place);
    else analyseAfresh(game, place);
  });
}

function toolsOf({ game, rules, view }: ResolvedGame): Action[] {
  const { play: text, flip, screens } = words.value;
  const { raion } = match.value;
  const opening: Action[] = [
    { label: text.newGame, icon: "new", run: () => openDialog({ name: "new", rules }) },
    { label: text.undo, icon: "undo", run: play.undo, isOff: !play.canUndo.value },
  ];
  const turnRound: Action = {
    label: flip,
    icon: "flip",
    run: () => seat.update({ viewer: opponent(seat.value.viewer) }),
  };
  if (verdict.value) {
    return [
      ...opening,
      { label: text.again, icon: "again", run: () => play.startMatch(truncated(game, 0), match.value), isMain: true },
      turnRound,
      { label: screens.analyse, icon: "search", run: analyseMatch },
    ];
  }
  return [
    ...opening,
    { label: text.hint, icon: "hint", run: askForHint, isOff: view.turn === raion },
    { label: text.coach, icon: "coach", run: toggleCoach, isPressed: play.hasCoach.value },
    turnRound,
    play.personsTurn.value?.canDeclare
      ? { label: text.declare, icon: "crown", run: () => play.declare(view.turn), isMain: true }
      : { label: text.resign, icon: "flag", run: () => play.resign(raion ? opponent(raion) : view.turn) },
  ];
}

type Scene = Pick<BoardProps, "view" | "lastMove" | "arrows" | "glow" | "winner">;

function coachScene({ resolved, harm, proof, shown }: Warning): Scene {
  const step = proof[shown - 1];
  if (step) return { view: step.scene, lastMove: step.move };
  const move = proof[0]?.move;
  if (move && harm.kind === "missesWin") {
    return { view: resolved.steps.at(-2)?.scene ?? resolved.start, arrows: [{ kind: "advice", move }] };
  }
  // A check that the move gave would draw the eye from the threat.
  return {
    view: { ...resolved.view, check: null },
    lastMove: resolved.lastMove,
    arrows: move && [{ kind: "threat", move }],
  };
}

function sceneOf({ view, lastMove }: ResolvedGame): Scene {
  const scene = { view, lastMove, winner: verdict.value?.winner };
  const { move, isWhole } = hint.value ?? {};
  if (move) return isWhole ? { ...scene, arrows: [{ kind: "advice", move }] } : { ...scene, glow: originOf(move) };
  return { ...scene, glow: chance.value && { square: chance.value.to } };
}

function Ending({ resolved: { rules, lastMove }, verdict }: { resolved: ResolvedGame; verdict: Verdict }): JSX.Element {
  const mood = verdict.winner === null ? "even" : verdict.winner === match.value.raion ? "gentle" : "happy";
  const isLow = lastMove !== null && 2 * coordinatesOf(lastMove.to).rank >= rules.ranks;
  return (
    <Finale mood={mood} isHigh={isLow === (seat.value.viewer === "first")}>
      <Cause rules={rules} verdict={verdict} />
      {mood !== "even" && <Emblem name={mood === "happy" ? "cup" : "gentle"} />}
    </Finale>
  );
}

function Moves({ resolved: { rules, game, steps } }: { resolved: ResolvedGame }): JSX.Element {
  const listed = useMemo(() => ({ tree: treeOf(game), moves: [null, ...steps.map(({ move }) => move)] }), [steps]);
  if (steps.length === 0) return <p class="quiet">{words.value.play.noMoves}</p>;
  return <MoveList rules={rules} current={steps.length} {...listed} />;
}

export function Play(): JSX.Element | null {
  const resolved = play.played.latest.value;
  if (!resolved) return null;
  const { rules } = resolved;
  const { raion, level, clock } = match.value;
  const { play: text, setup, moves, library } = words.value;
  const warned = warning.value;
  // The coach may yet offer to take back a move that has ended the game.
  const end = play.awaitsCoach.value ? null : verdict.value;
  return (
    <Stage
      rules={rules}
      speech={warned ? coachSpeech(warned) : speechOf(resolved)}
      tools={warned ? coachTools(warned) : toolsOf(resolved)}
      board={
        <BoardHost
          {...{ rules, raion }}
          {...(warned ? coachScene(warned) : sceneOf(resolved))}
          viewer={seat.value.viewer}
          legal={play.personsTurn.value?.legal}
          onMove={play.playMove}
        />
      }
      overlay={end && <Ending resolved={resolved} verdict={end} />}
      extra={clock && <Clocks rules={rules} />}
    >
      <section class="card">
        <header>
          <h2>{titleOf(rules)}</h2>
          {raion && <ExactLevel level={level} onChange={play.setLevel} />}
        </header>
        {raion ? <Strengths level={level} onChange={play.setLevel} /> : <p>{setup.withFriend}</p>}
        <TableStatus rules={rules} />
      </section>
      <section class="card grows">
        <h2>{moves}</h2>
        <Moves resolved={resolved} />
        <div class="actions">
          <Button label={text.analyse} icon="search" run={analyseMatch} />
          <Button label={library.title} icon="list" run={() => openDialog({ name: "library" })} />
        </div>
      </section>
    </Stage>
  );
}
