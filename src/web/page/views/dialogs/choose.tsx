// The games of a file that has several.

import type { JSX } from "preact";
import type { DefinitionFile, RecordTree } from "../../../engine/questions";
import { complain } from "../../notices";
import { lineThrough } from "../../records/tree";
import { newGame } from "../../state/games";
import { openRules, openTree } from "../../state/opening";
import { words } from "../../state/settings";
import { Dialog } from "./dialog";
import { eventOf, Row, Rows, summaryOf } from "./rows";

export function ChooseRecord({ trees }: { trees: RecordTree[] }): JSX.Element {
  const row = (tree: RecordTree, index: number): JSX.Element => (
    <Row
      key={index}
      game={lineThrough(tree).game}
      lines={[...summaryOf(tree), eventOf(tree)]}
      open={() => void openTree(tree).catch((error: unknown) => complain("badRecord", error))}
    />
  );
  return (
    <Dialog title={words.value.say.whichGame(trees.length)}>
      <Rows items={trees} row={row} />
    </Dialog>
  );
}

export function ChooseRules({ file: { games, refusals } }: { file: DefinitionFile }): JSX.Element {
  const { say, records } = words.value;
  return (
    <Dialog title={say.whichGame(games.length)}>
      <Rows
        items={games}
        row={(rules, index) => (
          <Row
            key={index}
            game={newGame(rules)}
            lines={[`${rules.files}×${rules.ranks}`]}
            open={() => void openRules(rules)}
          />
        )}
      />
      {refusals.length > 0 && (
        <details>
          <summary>{`${records.refused} (${refusals.length})`}</summary>
          <pre lang="en">{refusals.join("\n")}</pre>
        </details>
      )}
    </Dialog>
  );
}
