// The marks round a piece's rim, which show its moves.

import type { Offset, SpecialMove } from "../engine/questions";
import { svg } from "./dom";
import { isHop, reach } from "./moves";

const ARROWHEAD = "M0-5.5L6 5L0 2.5L-6 5z";
const OPEN_ARROWHEAD = "M0-4.5L5.5 4H-5.5z";
const DIAMOND = "M0-4.5L4 0L0 4.5L-4 0z";

/** The transform of a mark, for a move that goes this way. */
export type Rim = (offset: Offset) => string;

const degrees = (across: number, along: number): number => (Math.atan2(across, along) * 180) / Math.PI;

/** `taper` narrows the front, as the tile does. */
export function fiveSidedRim(taper: number): Rim {
  return (offset) => {
    // The root moves a knight's marks apart, and clear of the rabbit's ears.
    const across = Math.sign(offset.right) * Math.sqrt(Math.abs(offset.right) / reach(offset));
    const along = offset.forward / reach(offset);
    const x = 50 + across * (39 - 2 * Math.abs(along) - taper * (along + 1));
    const y = 57 - along * (along > 0 ? 45.5 - 13.5 * Math.abs(across) : 32.5 - 2 * Math.abs(across));
    return `translate(${x} ${y}) rotate(${degrees(across, along)})`;
  };
}

export const roundRim: Rim = ({ forward, right }) => `translate(50 52) rotate(${degrees(right, forward)}) translate(0 -38)`;

/** A dot for a step, an arrowhead for a slide, and a diamond for a lame leap. What passes a piece is hollow. */
function markOf(move: SpecialMove, transform: string): SVGElement {
  if (isHop(move)) return svg("path", { class: "piece-hop", d: OPEN_ARROWHEAD, transform });
  if (move.kind === "slide") return svg("path", { class: "piece-slide", d: ARROWHEAD, transform });
  if (move.kind === "lameLeap") return svg("path", { class: "piece-lame", d: DIAMOND, transform });
  return svg("circle", { class: reach(move) > 1 ? "piece-jump" : "piece-step", r: 4, transform });
}

export function drawMarks(moves: SpecialMove[], rim: Rim): SVGElement[] {
  const taken = new Set<string>();
  const isStep = (move: SpecialMove): boolean => move.kind === "leap" && reach(move) === 1;
  return [...moves.filter((move) => !isStep(move)), ...moves.filter(isStep)].map((move) => {
    const place = rim(move);
    // A second mark in one direction stands inside the first.
    const mark = markOf(move, taken.has(place) ? `${place} translate(0 10)` : place);
    taken.add(place);
    return mark;
  });
}
