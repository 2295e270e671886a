// A design as a section of a `variants.ini`.

import { ranksOf } from "../../board/squares";
import type { FaceId, Variant } from "../../engine/questions";
import type { Design, Dot } from "../storage/entries";
import { ANIMALS, CHICK, dotsOf, facesInPlay, HEN, LION } from "./design";

/** The letter of the type that a chick becomes. */
const HEN_LETTER = "h";

/** By the squares along the leap's longer and shorter leg. */
const ATOMS: Record<string, string> = { "1 0": "W", "1 1": "F", "2 0": "D", "2 1": "N", "2 2": "A" };

/** In Betza's notation. Of a knight's two directions the shorter comes first. */
function term({ forward, right, slides }: Dot): string {
  const [along, across] = [Math.abs(forward), Math.abs(right)];
  const ways = [forward > 0 ? "f" : forward < 0 ? "b" : "", right > 0 ? "r" : right < 0 ? "l" : ""];
  const atom = slides ? (along === across ? "B" : "R") : ATOMS[`${Math.max(along, across)} ${Math.min(along, across)}`];
  return (along > across ? ways.reverse() : ways).join("") + atom;
}

function betza(dots: Dot[]): string {
  const terms = dots.map(term).sort();
  const steps = terms.filter((term) => /[WF]$/.test(term));
  return steps.length === 8 ? ["K", ...terms.filter((term) => !steps.includes(term))].join("") : terms.join("");
}

function startFen(design: Design): string {
  const letter = (at: string): string => {
    const piece = design.pieces.find(({ square }) => square === at);
    return piece ? (piece.side === "first" ? piece.face : piece.face.toLowerCase()) : ".";
  };
  const board = ranksOf(design).map((rank) => rank.map(letter).join(""));
  return `${board.join("/").replace(/\.+/g, (gap) => String(gap.length))}${design.hasDrops ? "[-]" : ""} w`;
}

function pieceLines(design: Design, faces: FaceId[]): string[] {
  const declared = (face: FaceId): string =>
    `${face === HEN ? HEN_LETTER : face.toLowerCase()}:${betza(dotsOf(design, face))}`;
  const hasKing = design.goal !== "capture";
  const custom = faces.filter((face) => !hasKing || face !== LION);
  return [
    ...(hasKing ? [`king = ${declared(LION)}`] : []),
    ...custom.map((face, index) => `customPiece${index + 1} = ${declared(face)}`),
  ];
}

function nameLines(faces: FaceId[]): string[] {
  const each = (text: (animal: (typeof ANIMALS)[FaceId]) => string): string =>
    Object.entries(ANIMALS)
      .flatMap(([id, animal]) => (faces.includes(id) ? [`${id.toLowerCase()}:${text(animal)}`] : []))
      .join(" ");
  return [
    `pieceNames = ${each(({ name }) => name)}`,
    `japanesePieceNames = ${each(({ japanese }) => japanese.join("/"))}`,
    `animals = ${each(({ emoji }) => emoji)}`,
  ];
}

export function define(design: Design): Variant {
  const { files, ranks, goal, hasTry, hasDrops } = design;
  const faces = facesInPlay(design);
  // The prefix keeps it clear of the built-in games' names.
  const slug = design.title
    .toLowerCase()
    .replace(/^my\b/, "")
    .match(/[a-z0-9]+/g)
    ?.join("-")
    .slice(0, 36);
  const variant = `my-${slug ?? "game"}`;
  // These two would start a comment.
  const title = design.title.replaceAll("#", "＃").replaceAll(";", "；").replace(/\s+/g, " ").trim();
  const lion = LION.toLowerCase();
  const regions = (key: string): string[] => [`${key}White = *${ranks}`, `${key}Black = *1`];
  const when = (holds: unknown, ...lines: string[]): string[] => (holds ? lines : []);
  const lines = [
    `[${variant}]`,
    ...when(title, `title = ${title}`),
    `maxFile = ${files}`,
    `maxRank = ${ranks}`,
    `startFen = ${startFen(design)}`,
    ...pieceLines(design, faces),
    ...when(
      faces.includes(HEN),
      `promotedPieceType = ${CHICK.toLowerCase()}:${HEN_LETTER}`,
      ...regions("promotionRegion"),
      "mandatoryPiecePromotion = true",
    ),
    ...when(hasDrops, "pieceDrops = true", "capturesToHand = true"),
    ...when(goal === "capture", "extinctionValue = loss", `extinctionPieceTypes = ${lion}`),
    ...when(goal === "checks", "checkCounting = true"),
    ...when(hasTry, `flagPiece = ${lion}`, ...regions("flagRegion"), "flagPieceSafe = true"),
    ...when(hasTry && goal === "capture", "flagMove = true"),
    "stalemateValue = loss",
    "nFoldRule = 3",
    "nMoveRule = 0",
    ...nameLines(faces),
  ];
  return { variant, definition: `${lines.join("\n")}\n` };
}
