import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Judgement, Move, Rules } from "../../engine/questions";
import { words } from "../state/settings";
import { writtenMove } from "../words/naming";

interface MoveListProps {
  rules: Rules;
  moves: Move[];
  /** How many of them are on the board. */
  ply: number;
  marks?: Judgement["mark"][];
  /** The moves after so many are a variation's. */
  shared?: number;
  onPick?: (ply: number) => void;
}

/** So many moves are listed on each side of the current one, so that the longest record is no slower than any other. */
const REACH = 200;

export function MoveList({ rules, moves, ply, marks, shared = Infinity, onPick }: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // `scrollIntoView` would also scroll the board away.
    const current = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    list.current?.scrollTo({ top: (current?.offsetTop ?? 0) - list.current.clientHeight / 2 });
  }, [ply, moves.length]);
  const first = Math.max(0, ply - (ply % 2) - REACH);
  return (
    <ol class="move-list" ref={list} aria-label={words.value.moves} tabIndex={onPick ? undefined : 0}>
      {moves.slice(first, ply + REACH).map((move, offset) => {
        const number = first + offset + 1;
        const text = (
          <>
            <small>{number}</small> {writtenMove(rules, move)} <b>{marks?.[number - 1]}</b>
          </>
        );
        return (
          <li
            key={number}
            data-move={move.text}
            class={number > shared ? "variation" : undefined}
            aria-current={number === ply}
          >
            {onPick ? (
              <button type="button" tabIndex={number === Math.max(ply, 1) ? 0 : -1} onClick={() => onPick(number)}>
                {text}
              </button>
            ) : (
              <span>{text}</span>
            )}
          </li>
        );
      })}
    </ol>
  );
}
