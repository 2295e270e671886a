// Make a game, in five steps that can be taken in any order.

import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Place } from "../../../board/props";
import type { FaceId, Rules, Side } from "../../../engine/questions";
import { ANIMALS, dotsOf, facesInPlay, HEN, LION, resized, SIZES, sketchOf, withPiece } from "../../maker/design";
import { openDialog } from "../../state/dialogs";
import { builtIn, opponent } from "../../state/games";
import {
  changeDesign,
  goToStep,
  keepInvention,
  made,
  refusal,
  startMaking,
  step,
  STEPS,
  type Step,
} from "../../state/maker";
import { words } from "../../state/settings";
import type { Design, Invention } from "../../storage/entries";
import { pieceName, titleOf } from "../../words/naming";
import { Button, IconButton, Stepper, Switch, type Action } from "../parts/controls";
import { BoardHost, Piece } from "../parts/drawings";
import type { IconName } from "../parts/icon";
import { Stage, type Speech } from "../parts/stage";
import { Dots } from "./dots";
import { Goal } from "./goal";
import { Result } from "./result";

const ICONS: Record<Step, IconName> = { board: "grid", animals: "paw", moves: "dots", goal: "cup", result: "done" };
const LONGEST_TITLE = 40;
const PLACEABLE = Object.keys(ANIMALS).filter((face) => face !== HEN);

interface PaletteProps {
  rules: Rules;
  faces: FaceId[];
  chosen: FaceId | null;
  side?: Side;
  onChange(face: FaceId): void;
}

function Palette({ rules, faces, chosen, side, onChange }: PaletteProps): JSX.Element {
  const button = (face: FaceId): JSX.Element => (
    <button
      type="button"
      key={face}
      class="icon-button"
      aria-label={pieceName(rules, face)}
      aria-pressed={face === chosen}
      onClick={() => onChange(face)}
    >
      <Piece rules={rules} face={face} side={side} />
    </button>
  );
  return <>{faces.map(button)}</>;
}

function Panel({ design }: { design: Design | null }): JSX.Element {
  const { maker, library } = words.value;
  return (
    <section class="card">
      <h2>{maker.title}</h2>
      {design && step.value === "animals" && (
        <Switch
          label={maker.isSymmetric}
          isOn={design.isSymmetric}
          onChange={(isSymmetric) => changeDesign({ ...design, isSymmetric })}
        />
      )}
      <p class="quiet">{maker.about}</p>
      <Button label={maker.paste} icon="open" run={() => openDialog({ name: "open", wants: "rules" })} />
      <div class="actions">
        <Button label={maker.another} icon="new" run={startMaking} />
        <Button label={library.title} icon="list" run={() => openDialog({ name: "library" })} />
      </div>
    </section>
  );
}

function resultSpeech(design: Design | null, rules: Rules): Omit<Speech, "side"> {
  const { maker, say } = words.value;
  if (!refusal.value) return { text: maker.help.result };
  const still = design && facesInPlay(design).find((face) => dotsOf(design, face).length === 0);
  return { text: still ? say.cannotMove(pieceName(rules, still)) : maker.refused, mood: "worried" };
}

function Designer({ design, model }: { design: Design; model: Rules }): JSX.Element {
  const { maker, editor } = words.value;
  const rules = useMemo(() => sketchOf(design, model), [design]);
  const [brush, setBrush] = useState<FaceId | null>("S");
  const [side, setSide] = useState<Side>("first");
  const [picked, setPicked] = useState(LION);
  const moving = facesInPlay(design).includes(picked) ? picked : LION;
  const { files, ranks, pieces } = design;

  const place = (place: Place): void => {
    if (!("square" in place)) return;
    const isThere = pieces.some(({ square, face }) => square === place.square && face === brush);
    changeDesign(withPiece(design, place.square, side, isThere ? null : brush));
  };
  const view = { turn: "first" as const, pieces, hands: { first: [], second: [] }, check: null, checksLeft: null };
  const board = (
    <BoardHost rules={rules} view={view} viewer="first" onTap={step.value === "animals" ? place : undefined} />
  );
  const sizes = (
    <div class="sizes">
      <input
        type="text"
        aria-label={maker.name}
        placeholder={maker.name}
        value={design.title}
        maxLength={LONGEST_TITLE}
        onInput={(event) => changeDesign({ ...design, title: event.currentTarget.value })}
      />
      <Stepper
        label={maker.files}
        value={files}
        range={SIZES.files}
        onChange={(files) => changeDesign(resized(design, files, ranks))}
      />
      <Stepper
        label={maker.ranks}
        value={ranks}
        range={SIZES.ranks}
        onChange={(ranks) => changeDesign(resized(design, files, ranks))}
      />
    </div>
  );
  const animals = (
    <div class="palette" role="group" aria-label={editor.palette}>
      <Palette
        rules={rules}
        faces={PLACEABLE}
        chosen={brush}
        side={design.isSymmetric ? "first" : side}
        onChange={setBrush}
      />
      <IconButton label={editor.eraser} icon="eraser" isPressed={brush === null} run={() => setBrush(null)} />
      {!design.isSymmetric && <IconButton label={editor.otherSide} icon="flip" run={() => setSide(opponent(side))} />}
    </div>
  );
  const movers = (
    <div class="palette" role="group" aria-label={editor.palette}>
      <Palette rules={rules} faces={facesInPlay(design)} chosen={moving} onChange={setPicked} />
    </div>
  );
  const [main, extra, speech] = {
    board: () => [board, sizes, { text: maker.help.board }] as const,
    animals: () => [board, animals, { text: maker.help.animals }] as const,
    moves: () =>
      [
        <Dots design={design} rules={rules} face={moving} />,
        movers,
        { text: maker.help[moving === LION ? "lionsMoves" : "moves"] },
      ] as const,
    goal: () => [<Goal design={design} rules={rules} />, null, { text: maker.help.goal }] as const,
    result: () =>
      [
        <Result {...{ rules, pieces }} title={design.title} start={made.current.value} refusal={refusal.value} />,
        null,
        resultSpeech(design, rules),
      ] as const,
  }[step.value]();
  const go = (next: Step): void => {
    if (next === "result") keepInvention();
    goToStep(next);
  };
  const tools = STEPS.map((name): Action => ({
    label: maker.steps[name],
    icon: ICONS[name],
    isPressed: name === step.value,
    run: () => go(name),
  }));
  return (
    <Stage rules={rules} speech={{ side: "first", ...speech }} board={main} extra={extra} tools={tools}>
      <Panel design={design} />
    </Stage>
  );
}

export function Maker({ invention: { design } }: { invention: Invention }): JSX.Element | null {
  const [model, start] = [builtIn.value[0], made.current.value];
  if (!model) return null;
  if (design) return <Designer design={design} model={model} />;
  if (!start && !refusal.value) return null;
  const rules = start?.rules ?? model;
  const result = (
    <Result
      title={start ? titleOf(rules) : ""}
      rules={rules}
      pieces={start?.view.pieces ?? []}
      start={start}
      refusal={refusal.value}
    />
  );
  return (
    <Stage rules={rules} speech={{ side: "first", ...resultSpeech(null, rules) }} board={result} tools={[]}>
      <Panel design={null} />
    </Stage>
  );
}
