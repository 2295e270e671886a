import { type Point, svg } from "./dom";
import type { Arrow } from "./props";

/** Advice is a smooth arrow, and a threat is a bolt of lightning. `cell` is a square's size. */
export function drawArrow(kind: Arrow["kind"], from: Point, to: Point, cell: number): SVGElement {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // It starts and ends off centre, and leaves the faces clear.
  const [tail, tip] = [22, (100 * Math.hypot(dx, dy)) / cell - 12];
  const neck = tip - 28;
  const bends = kind === "threat" ? 2 * Math.max(1, Math.round((neck - tail) / 45)) : 0;
  const spine = Array.from({ length: bends + 2 }, (_, index) => ({
    x: tail + ((neck - tail) * index) / (bends + 1),
    y: index === 0 || index > bends ? 0 : index % 2 ? -6 : 6,
  }));
  const edge = (shift: number): string[] => spine.map(({ x, y }) => `${x},${y + shift}`);
  const points = [...edge(-7.5), `${neck},-20`, `${tip},0`, `${neck},20`, ...edge(7.5).reverse()].join(" ");
  const transform = `translate(${from.x} ${from.y}) rotate(${(Math.atan2(dy, dx) * 180) / Math.PI}) scale(${cell / 100})`;
  return svg("polygon", { class: "board-arrow", "data-arrow": kind, points, transform });
}
