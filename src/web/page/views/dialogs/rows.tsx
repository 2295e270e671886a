// A list of games, each with a picture of its board.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Game, PieceOnBoard, RecordTree } from "../../../engine/questions";
import { lineThrough, namesOf, playerOf } from "../../records/tree";
import { resolveGame } from "../../state/games";
import { words } from "../../state/settings";
import { bySide, titleOf } from "../../words/naming";
import { Button } from "../parts/controls";
import { Thumbnail } from "../parts/drawings";
import { useAnswer } from "../parts/use-answer";

/** Each row asks the engine for its position, so a long list comes in pages. */
const PAGE = 20;

export function Rows<T>({ items, row }: { items: T[]; row(item: T, index: number): JSX.Element }): JSX.Element {
  const [count, setCount] = useState(PAGE);
  return (
    <>
      <ul class="rows">{items.slice(0, count).map(row)}</ul>
      {items.length > count && <Button label={words.value.library.more} run={() => setCount(3 * count)} />}
    </>
  );
}

interface RowProps {
  game: Game;
  /** In the place of those of the game's last position. */
  pieces?: PieceOnBoard[];
  /** In the place of the game's own. */
  title?: string;
  lines: string[];
  open(): void;
  /** Further buttons. */
  children?: ComponentChildren;
}

export function Row({ game, pieces, title, lines, open, children }: RowProps): JSX.Element {
  const { value: resolved } = useAnswer(() => resolveGame(game), [JSON.stringify(game)]);
  return (
    <li>
      <button type="button" class="row" onClick={open}>
        <span class="picture">
          {resolved && <Thumbnail rules={resolved.rules} pieces={pieces ?? resolved.view.pieces} />}
        </span>
        <span>
          <b>{title || (resolved ? titleOf(resolved.rules) : game.variant)}</b>
          {lines.map((line, index) => line && <small key={index}>{line}</small>)}
        </span>
      </button>
      {children}
    </li>
  );
}

/** The players, and the length and result. */
export function summaryOf(tree: RecordTree): string[] {
  const { say, play } = words.value;
  const [{ game, verdict }, names] = [lineThrough(tree), namesOf(tree)];
  const name = (side: "first" | "second"): string => names[side] || bySide(side);
  const result = verdict && (verdict.winner ? say.wins(name(verdict.winner)) : play.draw);
  const players = names.first || names.second ? `${name("first")} – ${name("second")}` : "";
  return [players, [say.moves(game.moves.length), result].filter(Boolean).join(" · ")];
}

export function eventOf({ headers }: RecordTree): string {
  return headers.flatMap(([key, value]) => (playerOf(key) ? [] : [value])).join(" · ");
}
