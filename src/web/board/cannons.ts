// The cannons, which stand among the animals. No emoji tells them apart, so they go by their names.

import { cheeks, eyes, flat, line, moved, outlined, oval, pair, RED, shape, WHITE } from "./pen";

/** Colour alone must not tell them apart: one that shoots diagonally leans, and one that only hops has bands. */
const METALS = new Map([
  ["gold", { body: "#ffc928", trim: "#d98a00", leans: false, hasBands: false }],
  ["silver", { body: "#c9dcee", trim: "#7d97b3", leans: false, hasBands: true }],
  ["copper", { body: "#ec8248", trim: "#a8481f", leans: true, hasBands: false }],
  ["iron", { body: "#7f8794", trim: "#3c4250", leans: true, hasBands: true }],
]);

const metalOf = (name: string): string => /^(?:flying )?(\w+) cannon$/.exec(name)?.[1] ?? "";

export function isCannon(name: string): boolean {
  return METALS.has(metalOf(name));
}

export function drawCannon(name: string, hasWings: boolean): SVGElement {
  const metal = METALS.get(metalOf(name));
  if (!metal) throw new Error(`there is no drawing of a ${name}`);
  const { body, trim, leans, hasBands } = metal;
  const barrel = [
    shape("M-13 4L-9.5-24H9.5L13 4z", body),
    ...(hasBands ? [line("M-9-16.5q9 3 18 0M-9.8-11q9.8 3 19.6 0", trim, 2.8)] : []),
    shape("M-12.5-29H12.5V-23Q0-18-12.5-23z", trim),
    oval(0, -29, 12.5, 3.6, "#2f2a33"),
  ];
  // Red, as the crown of a promoted animal is.
  const wing = shape("M10 6Q11-20 31-27Q35-19 30-14Q35-8 29-3Q30 5 16 12z", RED);
  return outlined(
    ...(hasWings ? [pair(wing, line("M19-4l9-9M20 1l7-4", WHITE, 1.4))] : []),
    moved(leans ? "rotate(38 0 10)" : "", ...barrel),
    pair(oval(18, 21, 9, 9, "#9a6236"), oval(18, 21, 3, 3, "#f3dfc2")),
    oval(0, 10, 18.5, 17, body),
    flat(oval(-8, -1, 3.6, 1.8, "#ffffffa0")),
    eyes(7.5, 8),
    cheeks(12, 14.5),
    line("M-4 15Q0 19.5 4 15"),
  );
}
