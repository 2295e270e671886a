import type { JSX } from "preact";
import { words } from "../state/settings";
import { tableOf } from "../state/tables";
import { Icon } from "./icon";

export function TableStatus({ variant }: { variant: string }): JSX.Element | null {
  const table = tableOf(variant);
  if (!table || table.state === "failed") return null;
  return (
    <p class="table-status" data-table={table.state}>
      {table.state === "ready" ? (
        <span>
          <Icon name="done" /> {words.value.table.ready}
        </span>
      ) : (
        <label>
          {words.value.say.solving(Math.floor(table.percent))}
          <progress max={100} value={table.percent} />
        </label>
      )}
    </p>
  );
}
