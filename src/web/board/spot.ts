// The element of one square, or of one kind of piece in a hand.

import { html } from "./dom";
import { drawPiece } from "./piece";
import type { Appearance } from "./places";
import type { BoardProps, Place } from "./props";

export class Spot {
  readonly element: HTMLElement;
  piece: SVGElement | null = null;
  private readonly count = html("span", { class: "board-count" });
  private readonly value = html("span", { class: "board-value" });
  private readonly star = html("span", { class: "board-star" });
  private drawn = "";

  constructor(readonly place: Place) {
    this.element =
      "square" in place
        ? html("div", { class: "board-spot", role: "gridcell", "data-square": place.square })
        : html("button", { class: "board-spot", type: "button", "data-hand": place.side, "data-face": place.face });
  }

  /** A piece that stays keeps its element, so that a slide or a drag goes on. */
  paint(props: BoardProps, { piece, count, states, goal, value, description }: Appearance): void {
    const wanted = piece ? `${piece.side} ${piece.face.id} ${props.look} ${JSON.stringify(piece.role)}` : "";
    if (wanted !== this.drawn) {
      this.drawn = wanted;
      this.piece?.remove();
      this.piece = piece && drawPiece(props.rules, piece.face, piece.side, props.look, piece.side === props.viewer, piece.role);
      if (this.piece) this.element.prepend(this.piece);
    }
    for (const [state, holds] of Object.entries(states)) this.element.classList.toggle(state, holds);
    if (goal) this.element.dataset.goal = goal;
    else delete this.element.dataset.goal;
    if (!goal && !states.starred) this.star.remove();
    else if (!this.star.parentNode) this.element.append(this.star);
    this.badge(this.count, count !== null && count > 1 ? String(count) : "");
    this.badge(this.value, value?.text ?? "");
    if (value) this.value.dataset.tone = value.tone;
    this.say("aria-label", description);
    this.say("square" in this.place ? "aria-selected" : "aria-pressed", String(states.selected));
  }

  private badge(badge: HTMLElement, text: string): void {
    if (badge.textContent === text) return;
    badge.textContent = text;
    if (text) this.element.append(badge);
    else badge.remove();
  }

  /** A screen reader repeats whatever is set, even if it is the same. */
  private say(attribute: string, text: string): void {
    if (this.element.getAttribute(attribute) !== text) this.element.setAttribute(attribute, text);
  }
}
