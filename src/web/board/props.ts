// What a board is given. It holds no rules: it is told the legal moves, and reports one.

import type { Face, FaceId, Move, Rules, View, Side, Square } from "../engine/questions";

/** How pieces are drawn. A built-in game in which some piece has no picture falls back to kanji. */
export type Look = "animals" | "kanji" | "letters";

/** A square, or a kind of piece in a hand. */
export type Place = { square: Square } | { side: Side; face: FaceId };

/** The board's words, for those who listen to it and for its one question. */
export interface BoardWords {
  board: string;
  hand(side: Side): string;
  /** Such as "your chick". */
  piece(side: Side, face: Face): string;
  /** Added to a piece that has the moves of this one, behind it. */
  movesAs(face: Face): string;
  empty: string;
  /** Added to a square that the chosen piece can go to. */
  target: string;
  lastMove: string;
  inCheck: string;
  /** Asks which face should be up, for a promotion or a drop. */
  chooseFace: string;
  cancel: string;
  /** Added to a square that wins by a try. */
  goal?(side: Side): string;
  /** The labels of the ranks from the top, if they are not letters. */
  ranks?: string;
  /** Names the counter in a player's hand, where a game is won by giving checks. */
  checksLeft?(count: number): string;
}

export interface Arrow {
  move: Move;
  /** Each kind differs in shape as well as in colour. */
  kind: "advice" | "threat";
}

/** A few characters on a move, such as `+5` or `-120`. */
export interface MoveLabel {
  text: string;
  tone: "good" | "level" | "bad";
}

export interface BoardProps {
  rules: Rules;
  view: View;
  /** Who sits at the bottom. */
  viewer: Side;
  look: Look;
  words: BoardWords;
  /** It is marked, and slides into place when it is new. */
  lastMove?: Move | null;
  arrows?: Arrow[];
  /** A place that glows, to draw the eye. */
  glow?: Place | null;
  /** A square to aim for. It takes the place of the marks of a try. */
  star?: Square | null;
  /** Once the game is over. Its king shines, and is not shown in check. */
  winner?: Side | null;
  /** The moves that can be made, by tap, drag or keyboard. */
  legal?: Move[];
  /** By a move's text, best first. The chosen piece's targets show theirs, and until then each piece shows its best. */
  labels?: Map<string, MoveLabel>;
  onMove?: (move: Move) => void;
  /** Hears of each `lastMove` as it is made on the board. */
  onPlayed?: (move: Move) => void;
  /** Hears that the board asks which face should be up, with a way to cancel that, and `null` when it stops. */
  onChoice?: (cancel: (() => void) | null) => void;
  /** For an editor: with this, the hands show every kind, each place reports its taps, and no move is made. */
  onTap?: (place: Place) => void;
}
