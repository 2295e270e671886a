// Small pictures for the rules. The sentence beside each says all that it shows.

import type { ComponentChildren, JSX } from "preact";
import { ranksOf } from "../../../board/squares";
import type { Rules, Square } from "../../../engine/questions";
import { Icon, type IconName } from "./icon";

/** The board, with stars on some squares, and a piece that stands before them. */
export function Zone({
  rules,
  squares,
  children,
}: {
  rules: Rules;
  squares: Square[];
  children?: ComponentChildren;
}): JSX.Element {
  const all = ranksOf(rules).flat();
  const stand = all.filter((square) => !squares.includes(square))[Math.floor(rules.files / 2)];
  return (
    <div class="zone" style={{ "--files": rules.files }} aria-hidden="true">
      {all.map((square) => (
        <span key={square} class={squares.includes(square) ? "starred" : undefined}>
          {squares.includes(square) ? <Icon name="star" /> : square === stand && children}
        </span>
      ))}
    </div>
  );
}

/** One thing that leads to another. */
export function Strip({
  from,
  to,
  icon = "arrow",
}: {
  from: ComponentChildren;
  to: ComponentChildren;
  icon?: IconName;
}): JSX.Element {
  return (
    <div class="strip" aria-hidden="true">
      {from}
      <Icon name={icon} />
      {to}
    </div>
  );
}

export function Spot({
  kind,
  children,
}: {
  kind: "square" | "hand" | "aim" | "check";
  children?: ComponentChildren;
}): JSX.Element {
  return <span class={`spot spot-${kind}`}>{children}</span>;
}
