import type { JSX } from "preact";
import type { Rules, Side } from "../../../engine/questions";
import { words } from "../../state/settings";
import { solves, table } from "../../state/tables";
import { evaluationText } from "../../words/naming";
import { Icon } from "./icon";

/** With `turn`, the side to move at the start, it also says who wins. Only a user's game says why it is not solved. */
export function TableStatus({ rules, turn }: { rules: Rules; turn?: Side }): JSX.Element | null {
  const { table: text, say } = words.value;
  const now = table.value;
  const status = (state: string, ...children: (JSX.Element | string | false)[]): JSX.Element => (
    <p class="table-status" data-table={state}>
      {children}
    </p>
  );
  if (now?.state === "solving") {
    const bar = <progress max={100} value={now.percent} />;
    return status(
      now.state,
      <label>
        {say.solving(now.percent)} {bar}
      </label>,
    );
  }
  if (now?.state === "ready") {
    const caveat = now.ignoredRules.map(
      (key) => ` ${key === "nMoveRule" ? text.withoutMoveLimit : text.withoutRepetition}`,
    );
    const result = turn !== undefined && (
      <b>
        {text.bestPlay} {evaluationText(now.value, turn)}
      </b>
    );
    return status(now.state, result, <Icon name="done" />, ` ${text.ready}`, ...caveat);
  }
  if (rules.definition === null) return null;
  if (!solves.value) return status("off", text.off);
  if (now?.state === "unsolvable")
    return status(now.state, `${text.unsolvable} `, <small lang="en">{now.cause}</small>);
  return now && status(now.state, say.tooLarge(now.positions));
}
