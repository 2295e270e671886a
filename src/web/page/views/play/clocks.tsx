import type { JSX } from "preact";
import { SIDES } from "../../../board/squares";
import type { Rules, Side } from "../../../engine/questions";
import { timeText } from "../../records/time";
import { running } from "../../state/clock";
import { timeOf } from "../../state/play";
import { King } from "../parts/drawings";
import { player } from "./speech";

/** With fewer seconds the clock turns red. */
const LOW_SECONDS = 10;

function Clock({ rules, side }: { rules: Rules; side: Side }): JSX.Element {
  const { main = 0, byoyomi = 0 } = timeOf(side) ?? {};
  const seconds = Math.ceil((main || byoyomi) / 1000);
  return (
    <div
      class="clock"
      role="timer"
      data-side={side}
      data-running={running.value === side || undefined}
      data-low={main + byoyomi < LOW_SECONDS * 1000 || undefined}
    >
      <King rules={rules} side={side} />
      <span>{player(side)}</span>
      <b>{timeText(seconds)}</b>
    </div>
  );
}

export function Clocks({ rules }: { rules: Rules }): JSX.Element {
  return (
    <div class="clocks">
      {SIDES.map((side) => (
        <Clock key={side} rules={rules} side={side} />
      ))}
    </div>
  );
}
