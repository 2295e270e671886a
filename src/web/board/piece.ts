// A piece: a five-sided tile that points the way it goes, with its moves marked round the rim.

import type { Face, FaceId, Offset, Rules, Side } from "../engine/questions";
import { drawAnimal, isDrawn } from "./animals";
import { svg } from "./dom";
import type { Look } from "./props";

const ROUND_TILE = "M43 3.5Q50 1 57 3.5L86 14Q94 17 94.5 26L97 86Q97 97 86 97H14Q3 97 3 86L5.5 26Q6 17 14 14z";
const SHOGI_TILE = "M48 2Q50 1 52 2L85 15Q88 16 88.5 19L97 94Q97 97 94 97H6Q3 97 3 94L11.5 19Q12 16 15 15z";
const ARROWHEAD = "M0-5.5L6 5L0 2.5L-6 5z";

export function hasAnimals(rules: Rules): boolean {
  return rules.faces.every((face) => isDrawn(face.animal));
}

export function isPromoted(face: Face): boolean {
  return face.id.startsWith("+");
}

export function faceOf(rules: Rules, id: FaceId): Face {
  const face = rules.faces.find((face) => face.id === id);
  if (!face) throw new Error(`${rules.id} has no piece ${id}`);
  return face;
}

/** In king's steps. */
export function reach({ forward, right }: Offset): number {
  return Math.max(Math.abs(forward), Math.abs(right));
}

/** A dot for a step, a ring for a jump, and an arrowhead for a slide. `taper` narrows the front, as the tile does. */
function moveMarks(face: Face, taper: number): SVGElement[] {
  const taken = new Set<string>();
  const onRim = (offset: Offset): string => {
    // The root moves a knight's marks apart, and clear of the rabbit's ears.
    const across = Math.sign(offset.right) * Math.sqrt(Math.abs(offset.right) / reach(offset));
    const along = offset.forward / reach(offset);
    const x = 50 + across * (39 - 2 * Math.abs(along) - taper * (along + 1));
    const y = 57 - along * (along > 0 ? 45.5 - 13.5 * Math.abs(across) : 32.5 - 2 * Math.abs(across));
    const place = `translate(${x} ${y}) rotate(${(Math.atan2(across, along) * 180) / Math.PI})`;
    // A second mark in one direction stands inside the first.
    if (taken.has(place)) return `${place} translate(0 10)`;
    taken.add(place);
    return place;
  };
  const [jumps, steps] = [face.leaps.filter((leap) => reach(leap) > 1), face.leaps.filter((leap) => reach(leap) === 1)];
  return [
    ...face.slides.map((slide) => svg("path", { class: "piece-slide", d: ARROWHEAD, transform: onRim(slide) })),
    ...jumps.map((jump) => svg("circle", { class: "piece-jump", r: 4, transform: onRim(jump) })),
    ...steps.map((step) => svg("circle", { class: "piece-step", r: 4, transform: onRim(step) })),
  ];
}

function animal(rules: Rules, face: Face): SVGElement {
  const base = rules.faces.find((other) => `+${other.id}` === face.id);
  return svg("g", { transform: "translate(50 51.5) scale(.95)" }, drawAnimal(face.animal, base?.animal === face.animal));
}

function writing(face: Face, look: Look): SVGElement {
  const kanji = look === "letters" ? undefined : face.japanese?.[1];
  const text = kanji ?? face.id;
  const script = kanji ? "piece-kanji" : "piece-letter";
  const attributes = { x: 50, y: 53, dy: ".36em", "font-size": text.length > 1 ? 35 : 51 };
  return svg("text", { class: isPromoted(face) ? `${script} piece-promoted` : script, ...attributes }, text);
}

/** A picture only: whoever shows it names it. */
export function drawPiece(rules: Rules, face: Face, side: Side, look: Look, pointsUp: boolean): SVGSVGElement {
  const isAnimal = look === "animals" && hasAnimals(rules);
  const d = isAnimal ? ROUND_TILE : SHOGI_TILE;
  const turn = pointsUp ? "" : "rotate(180 50 50)";
  return svg(
    "svg",
    { class: "piece", viewBox: "-1 -1 102 105", "aria-hidden": "true", "data-side": side, "data-face": face.id },
    svg("path", { class: "piece-edge", d, transform: `translate(0 3.5) ${turn}` }),
    svg(
      "g",
      pointsUp ? {} : { transform: turn },
      svg("path", { class: "piece-tile", d }),
      isAnimal ? animal(rules, face) : writing(face, look),
      ...moveMarks(face, isAnimal ? 0.3 : 3.4),
    ),
  );
}
