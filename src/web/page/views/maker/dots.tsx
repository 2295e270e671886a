// A piece among the squares that it could reach, each of which is a switch.

import type { JSX } from "preact";
import type { FaceId, Offset, Rules } from "../../../engine/questions";
import { dotsOf, LION, withDotTapped } from "../../maker/design";
import { changeDesign } from "../../state/maker";
import { words } from "../../state/settings";
import type { Design } from "../../storage/entries";
import { Piece } from "../parts/drawings";
import { Icon } from "../parts/icon";

const SPAN = [2, 1, 0, -1, -2];

export function Dots({ design, rules, face }: { design: Design; rules: Rules; face: FaceId }): JSX.Element {
  const { maker, say } = words.value;
  const dots = dotsOf(design, face);
  const at = ({ forward, right }: Offset): (typeof dots)[number] | undefined =>
    dots.find((dot) => dot.forward === forward && dot.right === right);

  function cell(offset: Offset): JSX.Element {
    const { forward, right } = offset;
    const reach = Math.max(Math.abs(forward), Math.abs(right));
    if (reach === 0) return <Piece key="piece" rules={rules} face={face} />;
    const dot = at(offset);
    const kind = dot && (dot.slides ? "slide" : reach > 1 ? "jump" : "step");
    return (
      <button
        type="button"
        key={`${forward} ${right}`}
        data-dot={`${forward} ${right}`}
        data-kind={kind}
        data-passed={at({ forward: forward / 2, right: right / 2 })?.slides || undefined}
        style={{ "--turn": `${Math.atan2(right, forward)}rad` }}
        aria-label={`${say.offset(forward, right)}: ${maker.dots[kind ?? "none"]}`}
        aria-pressed={dot !== undefined}
        onClick={() => changeDesign(withDotTapped(design, face, offset))}
      >
        {kind === "slide" && <Icon name="up" />}
      </button>
    );
  }

  return (
    <div class="sheet dots-sheet">
      <div class="dots" role="group" aria-label={face === LION ? maker.help.lionsMoves : maker.help.moves}>
        {SPAN.flatMap((forward) => SPAN.map((left) => cell({ forward, right: -left || 0 })))}
      </div>
    </div>
  );
}
