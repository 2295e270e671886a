// The end of a game, a puzzle or a lesson, in a picture on the board.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Rules, Verdict } from "../../../engine/questions";
import { opponent } from "../../state/games";
import { words } from "../../state/settings";
import { Emblem, King } from "./drawings";

const CONFETTI = 28;

interface FinaleProps {
  /** Only `happy` has confetti. */
  mood: "happy" | "gentle" | "even";
  /** Whether it keeps to the top of the board, and so leaves the last move to be seen. */
  isHigh: boolean;
  children: ComponentChildren;
}

/** A tap puts it away. */
export function Finale({ mood, isHigh, children }: FinaleProps): JSX.Element | null {
  const [isShown, setShown] = useState(true);
  if (!isShown) return null;
  return (
    <div class="finale" data-mood={mood} data-high={isHigh || undefined}>
      {mood === "happy" &&
        Array.from({ length: CONFETTI }, (_, index) => (
          <i key={index} style={{ "--n": index, "--x": (index * 37) % 100, "--y": (index * 53) % 90 }} />
        ))}
      <button type="button" aria-label={words.value.close} onClick={() => setShown(false)}>
        {children}
      </button>
    </div>
  );
}

/** How a game ended: the king that was caught, the one that reached the star, a flag or a clock. */
export function Cause({ rules, verdict: { winner, reason } }: { rules: Rules; verdict: Verdict }): JSX.Element {
  if (winner === null) {
    return (
      <>
        <King rules={rules} />
        <Emblem name="equal" />
        <King rules={rules} side="second" />
      </>
    );
  }
  if (reason === "try" || reason === "declaration") {
    return (
      <span class="layers" data-cause="star">
        <Emblem name="star" />
        <King rules={rules} side={winner} />
      </span>
    );
  }
  if (["lion captured", "checkmate", "check", "no legal move", "extinction"].includes(reason)) {
    return (
      <span class="layers" data-cause="cage">
        <King rules={rules} side={opponent(winner)} />
        <Emblem name="cage" />
      </span>
    );
  }
  return reason === "resignation" || reason === "time" ? (
    <Emblem name={reason === "time" ? "clock" : "flag"} />
  ) : (
    <King rules={rules} side={winner} />
  );
}
