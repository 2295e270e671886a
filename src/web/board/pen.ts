// What the pictures on the pieces are drawn with. Each stands upright around the origin, and reaches about 32 units from it.

import { svg } from "./dom";

export const INK = "#43291c";
export const WHITE = "#fffdf8";
export const PINK = "#ffa9b4";
export const RED = "#e8433a";
export const ORANGE = "#ff9426";

export const shape = (d: string, fill: string): SVGElement => svg("path", { d, fill });
export const line = (d: string, stroke = INK, width = 1.7): SVGElement =>
  svg("path", { d, fill: "none", stroke, "stroke-width": width });
export const oval = (cx: number, cy: number, rx: number, ry: number, fill: string): SVGElement =>
  svg("ellipse", { cx, cy, rx, ry, fill });

/** Colour with no outline. */
export const flat = (...parts: SVGElement[]): SVGElement => svg("g", { stroke: "none" }, ...parts);

/** The parts, and their mirror image. */
export function pair(...parts: SVGElement[]): SVGElement {
  const mirrored = parts.map((part) => part.cloneNode(true));
  return svg("g", {}, ...parts, svg("g", { transform: "scale(-1 1)" }, ...mirrored));
}

/** Both catch the light on the same side. */
export const eyes = (x: number, y: number): SVGElement =>
  flat(...[-x, x].flatMap((at) => [oval(at, y, 3, 3.6, INK), oval(at + 1, y - 1.3, 1.1, 1.1, WHITE)]));
export const cheeks = (x: number, y: number): SVGElement => flat(pair(oval(x, y, 3.8, 2.6, "#ff7f7f88")));

export const moved = (transform: string, ...parts: SVGElement[]): SVGElement => svg("g", { transform }, ...parts);

/** A whole picture. */
export function outlined(...parts: SVGElement[]): SVGElement {
  return svg("g", { stroke: INK, "stroke-width": 2, "stroke-linejoin": "round", "stroke-linecap": "round" }, ...parts);
}
