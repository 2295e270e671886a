// Pictures that stand alone: an animal, the lion's moods, and what ends a game.

import { drawAnimal, lion } from "./animals";
import { svg } from "./dom";
import { flat, INK, line, moved, outlined, oval, pair, RED, shape, WHITE } from "./pen";

const GOLD = "#ffc933";
const STAR = "M0-33L9.5-12L32-9.5L15 6L20 28.5L0 17L-20 28.5L-15 6L-32-9.5L-9.5-12z";
const HEART = "M0 9C-14 0-9-11 0-4C9-11 14 0 0 9z";

const EMBLEMS = {
  happy: () => [...lion(pair(line("M5 0q4-6.5 8 0", INK, 2.4))), shape("M-5 16.5q5-1.5 10 0q-1 6-5 6t-5-6z", RED)],
  /** For one who has lost. */
  gentle: () => [...lion(pair(line("M5-2q4 4.5 8 0", INK, 2.2))), moved("translate(23 22)", shape(HEART, "#ff7f9f"))],
  star: () => [shape(STAR, GOLD)],
  cup: () => [
    pair(line("M15-19c17-3 15 19-3 20", INK, 6), line("M15-19c17-3 15 19-3 20", GOLD, 2.6)),
    shape("M-4 6h8v14h-8z", GOLD),
    shape("M-18-27h36c0 26-8 36-18 36s-18-10-18-36z", GOLD),
    shape("M-15 19h30v10h-30z", "#dd6425"),
    flat(moved("translate(0 -12) scale(.3)", shape(STAR, WHITE))),
  ],
  /** It goes over a piece. */
  cage: () => [
    line("M0-31v-3m-29 63v-37q0-23 29-23t29 23v37M-14 29v-38q0-17 14-22q14 5 14 22v38M-29-8q29-7 58 0", "#6b5a4c", 2.4),
    shape("M-32 28h64v6h-64z", "#c99a62"),
  ],
  flag: () => [shape("M-16-26q10-6 20 0t21 0v28q-11 6-21 0t-20 0z", WHITE), shape("M-20-30h4v62h-4z", "#c99a62")],
  clock: () => [
    pair(oval(18, -22, 8, 8, GOLD)),
    oval(0, 3, 27, 27, RED),
    oval(0, 3, 21, 21, WHITE),
    line("M0-11V3l10 6", INK, 3),
  ],
  equal: () => [shape("M-22-16h44v11h-44zM-22 5h44v11h-44z", "#8fd0f7")],
} satisfies Record<string, () => SVGElement[]>;

export type Emblem = keyof typeof EMBLEMS;

function framed(picture: SVGElement): SVGSVGElement {
  return svg("svg", { viewBox: "-36 -36 72 72", "aria-hidden": "true" }, picture);
}

export function drawEmblem(name: Emblem): SVGSVGElement {
  return framed(outlined(...EMBLEMS[name]()));
}

export function drawPortrait(emoji: string): SVGSVGElement {
  return framed(drawAnimal(emoji, false));
}
