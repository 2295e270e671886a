// A record's moves, in two columns, with each variation after the move that it replaces.

import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Judgement, Move, RecordTree, Rules } from "../../../engine/questions";
import { type Item, outline } from "../../records/outline";
import { timeText } from "../../records/time";
import { words } from "../../state/settings";
import { writtenMove } from "../../words/naming";

interface MoveListProps {
  rules: Rules;
  tree: RecordTree;
  /** By node, as are the marks. */
  moves: (Move | null)[];
  marks?: Map<number, Judgement["mark"]>;
  current: number;
  onPick?: (node: number) => void;
}

/** So many moves are listed on each side of the current one, so that the longest record is no slower than any other. */
const REACH = 200;
/** Deeper variations are indented no further. */
const DEEPEST = 5;

export function MoveList({ rules, tree, moves, marks, current, onPick }: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const items = useMemo(() => outline(tree), [tree.nodes]);
  useLayoutEffect(() => {
    // `scrollIntoView` would also scroll the board away.
    const shown = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (shown?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [current, moves]);
  const place = items.findIndex(({ node }) => node === current);

  function row({ node, number, depth, startsRow }: Item): JSX.Element {
    const [move, notes] = [moves[node], tree.nodes[node]];
    const indent = { "data-depth": depth, style: { "--depth": Math.min(depth, DEEPEST) } };
    if (!move) {
      const text = notes?.unplayed ?? (notes?.end && words.value.ends[notes.end.verdict?.reason ?? "stopped"]);
      return (
        <li key={node} class="ending" {...indent}>
          {text}
        </li>
      );
    }
    const written = writtenMove(rules, move);
    const lastWord = written.lastIndexOf(" ") + 1;
    const text = (
      <>
        <small>{number}</small>
        <span>
          {written.slice(0, lastWord)}
          <span class="squares">
            {written.slice(lastWord)} <b>{marks?.get(node)}</b>
          </span>
          {notes?.comment && <i title={words.value.analyse.comment}>✎</i>}
        </span>
        {notes?.milliseconds !== undefined && <time>{timeText(Math.floor(notes.milliseconds / 1000))}</time>}
      </>
    );
    const isTabStop = node === current || (place < 0 && node === items[0]?.node);
    return (
      <li
        key={node}
        data-move={move.text}
        data-side={move.side}
        data-starts-row={startsRow || undefined}
        aria-current={node === current}
        {...indent}
      >
        {onPick ? (
          <button type="button" tabIndex={isTabStop ? 0 : -1} onClick={() => onPick(node)}>
            {text}
          </button>
        ) : (
          <div>{text}</div>
        )}
      </li>
    );
  }

  return (
    <ol class="move-list" ref={list} aria-label={words.value.moves} tabIndex={onPick ? undefined : 0}>
      {items.slice(Math.max(0, place - REACH), place + REACH).map(row)}
    </ol>
  );
}
