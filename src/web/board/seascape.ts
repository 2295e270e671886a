// The surface at the far side, and the sea bed at the near side.

import { svg } from "./dom";
import { placed, strip } from "./scenery";

const WAVES = `M-600 0V16${"q20 12 40 0t40 0".repeat(15)}V0z`;
const WEED = "M0 0q-9-12 0-24t0-24M9 0q9-9 3-18t3-17";
const STARFISH = "M0-10L3-3L10-3L4.5 2L6.5 9L0 5L-6.5 9L-4.5 2L-10-3L-3-3z";
const SHELL = "M0 6L-9-2Q-8-9-3-8Q0-11 3-8Q8-9 9-2zM0 6L-3-7M0 6L3-7";

function drawFind(index: number): SVGElement {
  const [kind, d] = index % 2 === 0 ? ["weed", WEED] : index % 4 === 1 ? ["starfish", STARFISH] : ["shell", SHELL];
  return svg("path", { class: `board-${kind}`, d, transform: placed(index * 47 - 590, 98 + ((index * 29) % 53), 0.9) });
}

function drawBubble(index: number): SVGElement {
  return svg("circle", { class: "board-bubble", cx: index * 37 - 590, cy: 40 + ((index * 47) % 110), r: 3 + ((index * 5) % 7) });
}

export function drawSeascape(): SVGElement[] {
  return [
    strip(
      "board-sky",
      svg("path", { d: WAVES, fill: "#fff", opacity: 0.35, transform: "translate(-25 9) scale(1.1)" }),
      svg("path", { d: WAVES, fill: "#e9fbff" }),
      ...Array.from({ length: 33 }, (_, index) => drawBubble(index)),
    ),
    strip(
      "board-meadow",
      svg("path", { d: "M-600 70Q-450 40-300 66T0 62T300 64T600 56V160H-600z", fill: "#f3e4b4" }),
      svg("path", { d: "M-600 100Q-480 124-330 102T-40 106T250 100T600 108V160H-600z", fill: "#ecd394" }),
      ...Array.from({ length: 26 }, (_, index) => drawFind(index)),
    ),
  ];
}
