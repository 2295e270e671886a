// A user's game, finished: who wins it, and all that can be done with it.

import type { JSX } from "preact";
import type { PieceOnBoard, Rules } from "../../../engine/questions";
import { openDialog } from "../../state/dialogs";
import { newGame, variantOf, type ResolvedGame } from "../../state/games";
import { learn } from "../../state/learn";
import { match, startMatch } from "../../state/play";
import { words } from "../../state/settings";
import { Button } from "../parts/controls";
import { Thumbnail } from "../parts/drawings";
import { TableStatus } from "../parts/table-status";

interface ResultProps {
  title: string;
  rules: Rules;
  pieces: PieceOnBoard[];
  /** `null` while the engine is asked, or if it refuses the game. */
  start: ResolvedGame | null;
  refusal: string | null;
}

export function Result({ title, rules, pieces, start, refusal }: ResultProps): JSX.Element {
  const { learn: text, analyse, screens } = words.value;
  const use = (run: (start: ResolvedGame) => void): { run(): void; isOff: boolean } => ({
    run: () => start && run(start),
    isOff: !start,
  });
  return (
    <div class="sheet result-sheet">
      <h2>{title}</h2>
      <div class="picture">
        <Thumbnail rules={rules} pieces={pieces} />
      </div>
      {refusal ? (
        <p class="refusal" lang="en">
          {refusal}
        </p>
      ) : (
        start && <TableStatus rules={start.rules} turn={start.view.turn} />
      )}
      <div class="uses">
        <Button
          label={screens.play}
          icon="play"
          isMain
          {...use(({ rules }) =>
            startMatch(newGame(rules), { raion: "second", level: match.value.level, clock: null }),
          )}
        />
        <Button label={text.rules} icon="book" {...use(({ rules }) => learn(variantOf(rules), "rules"))} />
        <Button label={text.puzzles} icon="star" {...use(({ rules }) => learn(variantOf(rules), "puzzles"))} />
        <Button label={analyse.share} icon="share" {...use(({ rules }) => openDialog({ name: "shareRules", rules }))} />
      </div>
    </div>
  );
}
