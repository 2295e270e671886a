// A piece: a tile that points the way it goes, with its moves marked round the rim.

import type { Face, FaceId, Rules, Side } from "../engine/questions";
import { drawAnimal, isDrawn } from "./animals";
import { drawCannon, isCannon } from "./cannons";
import { svg } from "./dom";
import { isOnPoints } from "./lines";
import { drawMarks, fiveSidedRim, roundRim } from "./marks";
import { isHop, ownRole } from "./moves";
import type { Look } from "./props";

const TILES = {
  animal: {
    d: "M43 3.5Q50 1 57 3.5L86 14Q94 17 94.5 26L97 86Q97 97 86 97H14Q3 97 3 86L5.5 26Q6 17 14 14z",
    rim: fiveSidedRim(0.3),
  },
  shogi: {
    d: "M48 2Q50 1 52 2L85 15Q88 16 88.5 19L97 94Q97 97 94 97H6Q3 97 3 94L11.5 19Q12 16 15 15z",
    rim: fiveSidedRim(3.4),
  },
  /** It leaves the lines of the board to be seen. */
  round: { d: "M47 .5Q50-1.5 53 .5Q59 5 67 9.3A46 46 0 1 1 33 9.3Q41 5 47 .5z", rim: roundRim },
};

/** Twelve Janggi's records use Dōbutsu's kana, but its pieces bear these. */
const HANJA: Record<FaceId, string> = { L: "王", G: "將", E: "相", C: "子", "+C": "侯" };

function hasPicture(face: Face): boolean {
  return isDrawn(face.animal) || isCannon(face.name);
}

/** In a user's game, a piece with no picture shows its emoji or its writing among the animals. */
export function hasAnimals({ faces, definition }: Rules): boolean {
  return definition === null ? faces.every(hasPicture) : faces.some(hasPicture);
}

/** The one character that a piece bears, if it has one. */
export function kanjiOf(rules: Rules, face: Face): string | undefined {
  return rules.id === "twelvejanggi" ? HANJA[face.id] : face.japanese?.[1];
}

export function isPromoted(face: Face): boolean {
  return face.id.startsWith("+");
}

export function faceOf(rules: Rules, id: FaceId): Face {
  const face = rules.faces.find((face) => face.id === id);
  if (!face) throw new Error(`${rules.id} has no piece ${id}`);
  return face;
}

function picture(rules: Rules, face: Face, scale: number): SVGElement {
  const base = rules.faces.find((other) => `+${other.id}` === face.id);
  const drawing = isDrawn(face.animal)
    ? drawAnimal(face.animal, base?.animal === face.animal)
    : drawCannon(face.name, isPromoted(face));
  return svg("g", { transform: `translate(50 51.5) scale(${scale})` }, drawing);
}

function writing(rules: Rules, face: Face, look: Look, scale: number): SVGElement {
  const emoji = look === "animals" && hasAnimals(rules) ? face.animal : null;
  const kanji = look === "letters" ? undefined : (emoji ?? kanjiOf(rules, face));
  const text = kanji ?? face.id;
  const script = kanji ? "piece-kanji" : "piece-letter";
  const attributes = { x: 50, y: 53, dy: ".36em", "font-size": ([...text].length > 1 ? 35 : 51) * scale };
  return svg("text", { class: isPromoted(face) ? `${script} piece-promoted` : script, ...attributes }, text);
}

/** Two clasps on the rear edge, which tie a piece to the one whose moves it has. */
function clasps(): SVGElement {
  return svg("path", { class: "piece-clasps", d: "M25 104V95l6-6l6 6v9zM63 104V95l6-6l6 6v9z" });
}

/** A picture only: whoever shows it names it. */
export function drawPiece(
  rules: Rules,
  face: Face,
  side: Side,
  look: Look,
  pointsUp: boolean,
  { moves, lender } = ownRole(face),
): SVGSVGElement {
  const isAnimal = look === "animals" && hasAnimals(rules);
  const shape = isOnPoints(rules) ? "round" : isAnimal ? "animal" : "shogi";
  const { d, rim } = TILES[shape];
  const turn = pointsUp ? "" : "rotate(180 50 50)";
  // A piece that both slides and hops has two rows of marks, and a round tile has no corners for them.
  const scale = moves.some(isHop) && !moves.every(isHop) ? 0.86 : shape === "round" ? 0.94 : 1;
  const attributes = { "data-side": side, "data-face": face.id, "data-shape": shape, ...(lender && { "data-moves-as": lender.id }) };
  return svg(
    "svg",
    { class: "piece", viewBox: "-1 -1 102 105", "aria-hidden": "true", ...attributes },
    svg("path", { class: "piece-edge", d, transform: `translate(0 3.5) ${turn}` }),
    svg(
      "g",
      pointsUp ? {} : { transform: turn },
      svg("path", { class: "piece-tile", d }),
      isAnimal && hasPicture(face) ? picture(rules, face, 0.95 * scale) : writing(rules, face, look, scale),
      ...drawMarks(moves, rim),
      ...(lender ? [clasps()] : []),
    ),
  );
}
