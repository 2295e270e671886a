// The board's one question: which face should be up?

import type { Move } from "../engine/questions";
import { html } from "./dom";
import { claim, DIRECTIONS, hasModifier } from "./keys";
import { drawPiece, faceOf, isPromoted } from "./piece";
import type { BoardProps } from "./props";

/** `answer` gets the chosen move, or `null` if none is wanted. */
export function drawChoice(props: BoardProps, moves: Move[], answer: (move: Move | null) => void): HTMLElement {
  const { rules, words } = props;
  const options = moves.map((move) => ({ move, face: faceOf(rules, move.turnsInto ?? move.face) }));
  options.sort((one, other) => Number(isPromoted(other.face)) - Number(isPromoted(one.face)));
  const pictures = options.map(({ move, face }) => {
    const piece = drawPiece(rules, face, move.side, props.look, move.side === props.viewer);
    return html("button", { type: "button", "data-choice": move.text, "aria-label": words.piece(move.side, face) }, piece);
  });
  const cancel = html("button", { type: "button", class: "board-cancel" }, words.cancel);
  const card = html(
    "div",
    { role: "dialog", "aria-label": words.chooseFace },
    html("p", {}, words.chooseFace),
    html("div", {}, ...pictures),
    cancel,
  );
  const veil = html("div", { class: "board-choice" }, card);
  const buttons = [...pictures, cancel];
  veil.onclick = (event) => {
    event.stopPropagation();
    const path = event.composedPath();
    const chosen = options[pictures.findIndex((picture) => path.includes(picture))];
    if (chosen || path.includes(cancel) || !path.includes(card)) answer(chosen?.move ?? null);
  };
  veil.onkeydown = (event) => {
    const direction = DIRECTIONS[event.key];
    if (!direction || hasModifier(event)) return;
    claim(event);
    const index = buttons.findIndex((button) => button === event.target);
    buttons.at((index + direction.x + direction.y) % buttons.length)?.focus();
  };
  return veil;
}
