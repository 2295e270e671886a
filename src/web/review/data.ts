// What src/play/review/page.rs writes into the page. Names and comments are anybody's text.

import type { Move, Rules, Scene, Side } from "../engine/questions";

export interface Frame {
  scene: Scene;
  played: Move | null;
  /** A move of the position before `played`. */
  better: Move | null;
  caption: string;
  advice: string;
  /** From -1, lost for the first player, to 1. */
  height: number;
  /** After a marked move, one for each of the first moves of the line that punishes it. */
  refutation: Frame[];
}

/** As in `raion review --json`. */
export interface Entry {
  number: number;
  player: Side;
  move: string;
  value: string;
  best: string;
  best_value: string;
  mark: "?" | "??" | null;
  refutation: string[];
  comment: string | null;
}

export interface Page {
  review: { first: string; second: string; comment: string | null; moves: Entry[] };
  title: string;
  result: string;
  method: string;
  summary: string;
  rules: Rules;
  /** The start, then one after each move. */
  frames: [Frame, ...Frame[]];
}
