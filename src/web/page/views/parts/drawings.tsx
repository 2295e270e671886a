// The board's plain DOM, as components.

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Board } from "../../../board/board";
import { drawMoves } from "../../../board/diagram";
import { drawEmblem, drawPortrait, type Emblem as EmblemName } from "../../../board/emblems";
import { Graph, type GraphProps } from "../../../board/graph";
import { drawLines } from "../../../board/lines";
import { type MoveGroup, ownRole } from "../../../board/moves";
import { drawPiece, faceOf } from "../../../board/piece";
import type { BoardProps, Look } from "../../../board/props";
import { drawThumbnail } from "../../../board/thumbnail";
import type { FaceId, Move, PieceOnBoard, Rules, Side } from "../../../engine/questions";
import { playSound } from "../../sounds";
import { cancelChoice } from "../../state/back";
import { look } from "../../state/settings";
import { boardWords } from "../../words/naming";

interface Widget<Props> {
  show(props: Props): void;
}

function Host<Props>({
  kind,
  props,
  name,
}: {
  kind: new (host: HTMLElement) => Widget<Props>;
  props: Props;
  name: string;
}): JSX.Element {
  const host = useRef<HTMLDivElement>(null);
  const widget = useRef<Widget<Props>>(null);
  useLayoutEffect(() => {
    if (host.current) (widget.current ??= new kind(host.current)).show(props);
  });
  return <div class={name} ref={host} />;
}

function sound({ from, captures, turnsInto }: Move): void {
  playSound(turnsInto ? "promotion" : captures ? "capture" : from ? "move" : "drop");
}

function noteChoice(cancel: (() => void) | null): void {
  cancelChoice.value = cancel;
}

export function BoardHost({
  raion = null,
  ...props
}: Omit<BoardProps, "look" | "words"> & { raion?: Side | null }): JSX.Element {
  useLayoutEffect(() => () => noteChoice(null), []);
  const own = { look: look.value, words: boardWords(props.rules, raion), onPlayed: sound, onChoice: noteChoice };
  return <Host kind={Board} name="board" props={{ ...props, ...own }} />;
}

export function GraphHost(props: GraphProps): JSX.Element {
  return <Host kind={Graph} name="graph" props={props} />;
}

/** Draws anew only when one of `inputs` changes. */
function Drawing({ draw, inputs }: { draw: () => SVGElement; inputs: unknown[] }): JSX.Element {
  const host = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => host.current?.replaceChildren(draw()), inputs);
  return <span class="drawing" ref={host} />;
}

interface PieceProps {
  rules: Rules;
  face: FaceId;
  side?: Side;
  pointsUp?: boolean;
  as?: Look;
  /** The face whose moves it has borrowed. */
  lender?: FaceId;
}

export function Piece({
  rules,
  face,
  side = "first",
  pointsUp = true,
  as = look.value,
  lender,
}: PieceProps): JSX.Element {
  const role = lender ? { ...ownRole(faceOf(rules, lender)), lender: faceOf(rules, lender) } : undefined;
  return (
    <Drawing
      draw={() => drawPiece(rules, faceOf(rules, face), side, as, pointsUp, role)}
      inputs={[rules, face, side, as, pointsUp, lender]}
    />
  );
}

export function King(props: Omit<PieceProps, "face">): JSX.Element | null {
  const king = props.rules.faces.find(({ isKing }) => isKing);
  return king ? <Piece {...props} face={king.id} /> : null;
}

export function Moves({ rules, face, group }: { rules: Rules; face: FaceId; group: MoveGroup }): JSX.Element {
  const as = look.value;
  return <Drawing draw={() => drawMoves(rules, faceOf(rules, face), group, as)} inputs={[rules, face, as, group]} />;
}

export function Lines({ rules }: { rules: Rules }): JSX.Element {
  return <Drawing draw={() => drawLines(rules, "first")} inputs={[rules]} />;
}

export function Emblem({ name }: { name: EmblemName }): JSX.Element {
  return <Drawing draw={() => drawEmblem(name)} inputs={[name]} />;
}

export function Portrait({ animal }: { animal: string }): JSX.Element {
  return <Drawing draw={() => drawPortrait(animal)} inputs={[animal]} />;
}

export function Thumbnail({ rules, pieces }: { rules: Rules; pieces: PieceOnBoard[] }): JSX.Element {
  const as = look.value;
  return <Drawing draw={() => drawThumbnail(rules, pieces, as)} inputs={[rules, pieces, as]} />;
}
