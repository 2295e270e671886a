// A piece on a little board, with where it goes.

import type { Face, Offset, Rules } from "../engine/questions";
import { svg } from "./dom";
import { drawPiece, reach } from "./piece";
import type { Look } from "./props";

const CELL = 20;

const times = ({ forward, right }: Offset, count: number): Offset => ({ forward: forward * count, right: right * count });
const at = ({ forward, right }: Offset): string => `translate(${right * CELL} ${-forward * CELL})`;

function square(offset: Offset, kind: string): SVGElement {
  return svg("rect", { class: kind, x: -9.4, y: -9.4, width: 18.8, height: 18.8, rx: 3, transform: at(offset) });
}

function leapMark(offset: Offset): SVGElement {
  return svg("circle", { class: reach(offset) > 1 ? "diagram-jump" : "diagram-step", r: 4, transform: at(offset) });
}

/** A line out to the last square, which ends in an arrowhead if the slide goes on. */
function slideMark(last: Offset, goesOn: boolean): SVGElement {
  const length = Math.hypot(last.forward, last.right) * CELL;
  const end = goesOn ? "v-4m-4.5 5l4.5-5l4.5 5" : "m-4 0h8";
  const degrees = (Math.atan2(last.right, last.forward) * 180) / Math.PI;
  return svg("path", { class: "diagram-slide", d: `M0 0V${-length}${end}`, transform: `rotate(${degrees})` });
}

/** A picture only: whoever shows it names it. */
export function drawMoves(rules: Rules, face: Face, look: Look): SVGSVGElement {
  // All the diagrams of a game have one size.
  const farthest = rules.faces.flatMap(({ leaps, slides }) => [
    ...leaps.map(reach),
    ...slides.map((slide) => reach(slide) * (slide.range ?? 2)),
  ]);
  const radius = Math.max(1, ...farthest);
  const span = Array.from({ length: 2 * radius + 1 }, (_, index) => index - radius);
  const rays = face.slides.map((slide) => ({ slide, length: slide.range ?? Math.floor(radius / reach(slide)) }));
  const passed = rays.flatMap(({ slide, length }) => Array.from({ length }, (_, index) => times(slide, index + 1)));
  const piece = drawPiece(rules, face, "first", look, true);
  const size = radius > 1 ? 26 : 22;
  for (const name of ["x", "y"]) piece.setAttribute(name, String(-size / 2));
  for (const name of ["width", "height"]) piece.setAttribute(name, String(size));
  const half = (radius + 0.5) * CELL;
  return svg(
    "svg",
    { class: "diagram", viewBox: `${-half} ${-half} ${2 * half} ${2 * half}`, "aria-hidden": "true" },
    ...span.flatMap((forward) => span.map((right) => square({ forward, right }, "diagram-square"))),
    ...[...face.leaps, ...passed].map((offset) => square(offset, "diagram-reached")),
    ...rays.map(({ slide, length }) => slideMark(times(slide, length), slide.range === null)),
    ...face.leaps.map(leapMark),
    piece,
  );
}
