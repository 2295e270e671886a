// A piece on a little board, with where it goes.

import type { Face, Offset, Rules, SpecialMove } from "../engine/questions";
import { svg } from "./dom";
import { isOnPoints } from "./lines";
import { isHop, type MoveGroup, movesOf, reach } from "./moves";
import { drawPiece } from "./piece";
import type { Look } from "./props";

const CELL = 20;

const times = ({ forward, right }: Offset, count: number): Offset => ({ forward: forward * count, right: right * count });
const point = ({ forward, right }: Offset): string => `${right * CELL} ${-forward * CELL}`;
const at = (offset: Offset): string => `translate(${point(offset)})`;
const towards = ({ forward, right }: Offset): string => `rotate(${(Math.atan2(right, forward) * 180) / Math.PI})`;
const lengthOf = ({ forward, right }: Offset): number => Math.hypot(forward, right) * CELL;
const isLeap = ({ kind }: SpecialMove): boolean => kind === "leap" || kind === "lameLeap";

function square(offset: Offset, kind: string): SVGElement {
  return svg("rect", { class: kind, x: -9.4, y: -9.4, width: 18.8, height: 18.8, rx: 3, transform: at(offset) });
}

function dot(offset: Offset, kind: string): SVGElement {
  return svg("circle", { class: kind, r: 4, transform: at(offset) });
}

/** A line out to the last square, which ends in an arrowhead if the slide goes on. */
function slideMark(last: Offset, goesOn: boolean): SVGElement {
  const end = goesOn ? "v-4m-4.5 5l4.5-5l4.5 5" : "m-4 0h8";
  return svg("path", { class: "diagram-slide", d: `M0 0V${-lengthOf(last)}${end}`, transform: towards(last) });
}

/** A line that bends round the piece that it passes. */
function hopMarks(step: Offset, last: Offset, goesOn: boolean): SVGElement[] {
  const end = goesOn ? "v-4m-4.5 5l4.5-5l4.5 5" : "";
  const d = `M0 0V${8 - lengthOf(step)}a8 8 0 0 0 0-16V${-lengthOf(last)}${end}`;
  return [
    svg("circle", { class: "diagram-screen", r: 4.6, transform: at(step) }),
    svg("path", { class: "diagram-hop", d, transform: towards(step) }),
    ...(goesOn ? [] : [dot(last, "diagram-step")]),
  ];
}

/** Its path, which goes straight first. */
function lameMarks(leap: Offset): SVGElement[] {
  const slant = Math.min(Math.abs(leap.forward), Math.abs(leap.right));
  const bend = { forward: leap.forward - slant * Math.sign(leap.forward), right: leap.right - slant * Math.sign(leap.right) };
  return [svg("path", { class: "diagram-hop", d: `M0 0L${point(bend)}L${point(leap)}` }), dot(leap, "diagram-step")];
}

/** In steps, as far as the diagram shows it. */
function shownRange(move: SpecialMove, radius: number): number {
  return isLeap(move) ? 1 : move.kind === "grasshop" ? 2 : (move.range ?? radius);
}

function marksOf(move: SpecialMove, radius: number): SVGElement[] {
  const last = times(move, shownRange(move, radius));
  if (isHop(move)) return hopMarks(move, last, move.kind === "hop" && move.range === null);
  if (move.kind === "slide") return [slideMark(last, move.range === null)];
  return move.kind === "lameLeap" ? lameMarks(move) : [dot(move, reach(move) > 1 ? "diagram-jump" : "diagram-step")];
}

function cells(span: number[], moves: SpecialMove[], radius: number): SVGElement[] {
  const reached = moves.flatMap((move) =>
    Array.from({ length: shownRange(move, radius) }, (_, index) => times(move, index + 1)).slice(isHop(move) ? 1 : 0),
  );
  return [
    ...span.flatMap((forward) => span.map((right) => square({ forward, right }, "diagram-square"))),
    ...reached.map((offset) => square(offset, "diagram-reached")),
  ];
}

function lines(span: number[], radius: number, isPalace: boolean): SVGElement[] {
  const [edge, half] = [radius * CELL, (radius + 0.5) * CELL];
  const straight = span.map((line) => `M${line * CELL} ${-edge}V${edge}M${-edge} ${line * CELL}H${edge}`);
  const diagonals = isPalace ? `M${-edge} ${-edge}L${edge} ${edge}M${-edge} ${edge}L${edge} ${-edge}` : "";
  return [
    svg("rect", { class: "diagram-square", x: -half, y: -half, width: 2 * half, height: 2 * half, rx: 6 }),
    svg("path", { class: "diagram-lines", d: straight.join("") + diagonals }),
  ];
}

/** A picture only: whoever shows it names it. */
export function drawMoves(rules: Rules, face: Face, { only, moves }: MoveGroup, look: Look): SVGSVGElement {
  // All the diagrams of a game have one size, but those of a palace.
  const farthest = rules.faces.flatMap(movesOf).map((move) => reach(move) * shownRange(move, 2));
  const isPalace = only === "diagonalLines";
  const radius = isPalace ? 1 : Math.max(1, ...farthest);
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  const piece = drawPiece(rules, face, "first", look, true, isPalace ? { moves, lender: null } : undefined);
  const size = radius > 1 ? 26 : 22;
  for (const name of ["x", "y"]) piece.setAttribute(name, String(-size / 2));
  for (const name of ["width", "height"]) piece.setAttribute(name, String(size));
  const half = (radius + 0.5) * CELL;
  return svg(
    "svg",
    { class: "diagram", "data-only": only ?? "", viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" },
    ...(isOnPoints(rules) ? lines(span, radius, isPalace) : cells(span, moves, radius)),
    ...moves.flatMap((move) => marksOf(move, radius)),
    piece,
  );
}
