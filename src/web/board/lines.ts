// The lines of a board whose pieces stand on points, with its palaces.

import type { Rules, Side, Square } from "../engine/questions";
import { svg } from "./dom";
import { coordinatesOf, shifted } from "./squares";

/** Diagonal lines can only join points. */
export function isOnPoints(rules: Rules): boolean {
  return rules.diagonalLines.length > 0;
}

/** The points to which a player's king must keep, if they make a box within the board. */
function palace(rules: Rules, side: Side, points: [number, number][]): SVGElement[] {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  const [width, height] = [Math.max(...xs) - x, Math.max(...ys) - y];
  const isBox = points.length === (width + 1) * (height + 1) && points.length < rules.files * rules.ranks;
  return isBox ? [svg("rect", { class: "lines-palace", "data-owner": side, x, y, width, height })] : [];
}

/** Each point has a unit square around it. */
export function drawLines(rules: Rules, viewer: Side): SVGSVGElement {
  const { files, ranks, diagonalLines } = rules;
  const pointOf = (square: Square): [number, number] => {
    const { file, rank } = coordinatesOf(square);
    return viewer === "first" ? [files - 1 - file, rank] : [file, ranks - 1 - rank];
  };
  const straight = [
    ...Array.from({ length: files }, (_, x) => `M${x} 0V${ranks - 1}`),
    ...Array.from({ length: ranks }, (_, y) => `M0 ${y}H${files - 1}`),
  ];
  const diagonals = diagonalLines.flatMap((from) =>
    [-1, 1]
      .map((right) => shifted(from, "first", { forward: 1, right }))
      .filter((to) => diagonalLines.includes(to))
      .map((to) => `M${pointOf(from).join(" ")}L${pointOf(to).join(" ")}`),
  );
  const region = rules.faces.find(({ isKing }) => isKing)?.region;
  return svg(
    "svg",
    { class: "lines", viewBox: `-.5 -.5 ${files} ${ranks}`, "aria-hidden": "true" },
    ...(region ? (["first", "second"] as const).flatMap((side) => palace(rules, side, region[side].map(pointOf))) : []),
    svg("path", { class: "lines-straight", d: straight.join("") }),
    svg("path", { class: "lines-diagonal", d: diagonals.join("") }),
  );
}
