// A position in small, by which a game is known without its name.

import type { PieceOnBoard, Rules } from "../engine/questions";
import { svg } from "./dom";
import { drawPiece, faceOf } from "./piece";
import type { Look } from "./props";
import { coordinatesOf } from "./squares";

/** On a larger board nobody could make out the pieces, so they are blank tiles. */
const MOST_DETAILED_SQUARES = 36;
const TILE = "M.5 .08L.84 .24L.92 .92H.08L.16 .24z";

/** A picture only: whoever shows it names it. */
export function drawThumbnail(rules: Rules, pieces: PieceOnBoard[], look: Look): SVGSVGElement {
  const { files, ranks } = rules;
  const draw = ({ square, side, face }: PieceOnBoard): SVGElement => {
    const { file, rank } = coordinatesOf(square);
    const [x, y] = [files - 1 - file, rank];
    if (files * ranks > MOST_DETAILED_SQUARES) {
      const transform = `translate(${x} ${y}) rotate(${side === "first" ? 0 : 180} .5 .5)`;
      return svg("path", { class: "thumbnail-tile", "data-side": side, d: TILE, transform });
    }
    const piece = drawPiece(rules, faceOf(rules, face), side, look, side === "first");
    return svg("svg", { x: x + 0.03, y: y + 0.03, width: 0.94, height: 0.94 }, piece);
  };
  const across = Array.from({ length: ranks - 1 }, (_, rank) => `M0 ${rank + 1}H${files}`);
  const down = Array.from({ length: files - 1 }, (_, file) => `M${file + 1} 0V${ranks}`);
  return svg(
    "svg",
    { class: "thumbnail", viewBox: `-.1 -.1 ${files + 0.2} ${ranks + 0.2}`, "aria-hidden": "true" },
    svg("rect", { class: "thumbnail-board", x: -0.1, y: -0.1, width: files + 0.2, height: ranks + 0.2, rx: 0.2 }),
    svg("path", { class: "thumbnail-lines", d: [...across, ...down].join("") }),
    ...pieces.map(draw),
  );
}
