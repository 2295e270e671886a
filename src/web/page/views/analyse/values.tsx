// The engine's view of the position in Analyse: the best line, and every move's value.

import type { JSX } from "preact";
import type { MoveLabel } from "../../../board/props";
import type { Rules, Value } from "../../../engine/questions";
import { isEndless } from "../../engine/usi";
import { here, tryMoves } from "../../state/analysis";
import { words } from "../../state/settings";
import { bestLine, thinkOn, values } from "../../state/values";
import { EVEN_CENTIPAWNS, valueText, writtenMove } from "../../words/naming";
import { Button } from "../parts/controls";
import { TableStatus } from "../parts/table-status";

export function labelOf(value: Value): MoveLabel {
  const lean =
    value.kind === "estimate"
      ? Math.trunc(value.centipawns / EVEN_CENTIPAWNS)
      : { win: 1, draw: 0, loss: -1 }[value.kind];
  return { text: valueText(value), tone: lean > 0 ? "good" : lean < 0 ? "bad" : "level" };
}

export function Values({ rules }: { rules: Rules }): JSX.Element {
  const { analyse, say } = words.value;
  const { lines = [], isFinal = false } = values.value ?? {};
  const legal = new Map(here.current.value?.legal.map((move) => [move.text, move]));
  const best = lines[0];
  return (
    <section class="card values">
      <header>
        <h2>{analyse.bestLine}</h2>
        {best && <small class="certainty">{best.isExact ? analyse.exact : say.depth(best.depth)}</small>}
        {isFinal && best?.value.kind === "estimate" && !isEndless(best.value) && (
          <Button label={analyse.thinkOn} run={thinkOn} />
        )}
      </header>
      <div class="chips best-line">
        {bestLine.value.map((move, index, moves) => (
          <button
            type="button"
            key={index}
            onClick={() => tryMoves(...moves.slice(0, index + 1).map(({ text }) => text))}
          >
            {writtenMove(rules, move)}
          </button>
        ))}
      </div>
      <h2>{analyse.everyMove}</h2>
      <div class="chips every-move">
        {lines.map(({ moves: [text], value }) => {
          const [move, label] = [legal.get(text), labelOf(value)];
          return (
            move && (
              <button type="button" key={text} data-move={text} onClick={() => tryMoves(text)}>
                {writtenMove(rules, move)} <b data-tone={label.tone}>{label.text}</b>
              </button>
            )
          );
        })}
      </div>
      <p class="quiet">{analyse.legend}</p>
      <TableStatus rules={rules} />
    </section>
  );
}
