// The sky at the far side, and the meadow at the near side.

import { svg } from "./dom";

const CLOUD = "M-30 10a10 10 0 0 1 1-20a15 15 0 0 1 28-7a12 12 0 0 1 20 7a10 10 0 0 1 1 20z";
/** Across, down and size. */
const CLOUDS = [
  [-520, 70, 1],
  [-390, 40, 0.7],
  [-270, 100, 1.1],
  [-175, 62, 0.8],
  [-20, 28, 0.55],
  [115, 42, 0.8],
  [200, 120, 0.9],
  [330, 70, 1.1],
  [500, 45, 0.8],
] as const;
const TUFT = "M-5 0l-2-7M0 0v-10M5 0l3-7";

export const placed = (x: number, y: number, scale: number): string => `translate(${x} ${y}) scale(${scale})`;

function flower(x: number, y: number, fill: string): SVGElement {
  const petals = [0, 72, 144, 216, 288].map((turn) => svg("circle", { cy: -4, r: 3, fill, transform: `rotate(${turn})` }));
  return svg("g", { transform: placed(x, y, 0.85) }, ...petals, svg("circle", { r: 2.4, fill: "#ffc933" }));
}

/** It is much wider than it is high, and a narrow host shows its middle. */
export function strip(name: string, ...parts: SVGElement[]): SVGElement {
  const frame = { viewBox: "-600 0 1200 160", preserveAspectRatio: "xMidYMin slice", "aria-hidden": "true" };
  return svg("svg", { class: name, ...frame }, ...parts);
}

export function drawScenery(): SVGElement[] {
  const beds = Array.from({ length: 26 }, (_, index) => ({ x: index * 47 - 590, y: 78 + ((index * 29) % 73) }));
  return [
    strip(
      "board-sky",
      svg("circle", { cx: -118, cy: 36, r: 30, fill: "#fff6c2", opacity: 0.55 }),
      svg("circle", { cx: -118, cy: 36, r: 21, fill: "#ffe270" }),
      ...CLOUDS.map(([x, y, scale]) => svg("path", { d: CLOUD, fill: "#fff", opacity: 0.9, transform: placed(x, y, scale) })),
    ),
    strip(
      "board-meadow",
      svg("path", { d: "M-600 30Q-450-10-300 24T0 20T300 22T600 14V160H-600z", fill: "#c0e59a" }),
      svg("path", { d: "M-600 50Q-480 80-330 54T-40 58T250 52T600 60V160H-600z", fill: "#9bd477" }),
      ...beds.map(({ x, y }, index) =>
        index % 2
          ? flower(x, y, index % 4 === 1 ? "#fff" : "#ffc6d6")
          : svg("path", { class: "board-tuft", d: TUFT, transform: placed(x, y, 0.9) }),
      ),
    ),
  ];
}
