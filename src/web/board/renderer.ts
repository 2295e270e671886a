// The picture of a board: its squares, hands, coordinates and arrows. It takes no input.

import type { Move, Side } from "../engine/questions";
import { drawArrow } from "./arrow";
import { centre, html, type Point, svg } from "./dom";
import { fit } from "./layout";
import { drawLines, isOnPoints } from "./lines";
import { appearanceOf, handKinds, handPlaces, nameOf, originOf } from "./places";
import { Spot } from "./spot";
import { SIDES } from "./squares";
import type { BoardProps, Place } from "./props";

const SLIDE = { duration: 240, easing: "cubic-bezier(.3, 0, .2, 1)" };

/** It serves one game from one side. */
export class Renderer {
  readonly element: HTMLElement;
  private readonly spots = new Map<string, Spot>();
  private readonly grid = html("div", { class: "board-grid", role: "grid" });
  private readonly hands = { first: html("div", { role: "group" }), second: html("div", { role: "group" }) };
  private readonly checks = { first: html("span", { role: "img" }), second: html("span", { role: "img" }) };
  private readonly arrows = svg("svg", { class: "board-arrows", "aria-hidden": "true" });
  private cell = 1;

  constructor(private props: BoardProps) {
    const { rules, viewer, words } = props;
    const seen = (names: string[]): string[] => (viewer === "first" ? names : names.reverse());
    const files = seen([..."987654321".slice(-rules.files)]);
    const ranks = seen([..."abcdefghi".slice(0, rules.ranks)]);
    const rankLabels = words.ranks ? seen([...words.ranks.slice(0, rules.ranks)]) : ranks;
    if (isOnPoints(rules)) this.grid.append(drawLines(rules, viewer));
    this.grid.classList.add(isOnPoints(rules) ? "points" : "cells");
    for (const rank of ranks) {
      this.grid.append(html("div", { role: "row" }, ...files.map((file) => this.spot({ square: file + rank }).element)));
    }
    for (const side of SIDES) {
      this.hands[side].className = `board-hand ${side === viewer ? "near" : "far"}`;
      this.hands[side].dataset.owner = side;
      this.hands[side].hidden = this.slots === 0;
      this.checks[side].className = "board-checks";
    }
    const ruler = (name: string, labels: string[]): HTMLElement =>
      html("div", { class: name, "aria-hidden": "true" }, ...labels.map((label) => html("span", {}, label)));
    this.element = html(
      "div",
      { class: "board-stage", style: `--files:${rules.files};--ranks:${rules.ranks}` },
      this.hands[viewer === "first" ? "second" : "first"],
      html("div", { class: "board-field" }, ruler("board-files", files), this.grid, ruler("board-ranks", rankLabels)),
      this.hands[viewer],
      this.arrows,
    );
  }

  /** Those that are on the screen. */
  get shown(): Spot[] {
    return [...this.spots.values()].filter((spot) => spot.element.isConnected);
  }

  /** The places in each hand. */
  private get slots(): number {
    return handKinds(this.props.rules).length + (this.props.view.checksLeft ? 1 : 0);
  }

  spotAt(target: EventTarget | null): Spot | undefined {
    return target instanceof Node ? this.shown.find((spot) => spot.element.contains(target)) : undefined;
  }

  /** Sizes it for `frame`, which gets the sizes as style properties. */
  fit(frame: HTMLElement): void {
    const { rules } = this.props;
    const { isWide, ...sizes } = fit(frame.clientWidth, frame.clientHeight, rules.files, rules.ranks, this.slots);
    for (const [name, pixels] of Object.entries(sizes)) frame.style.setProperty(`--${name}`, `${pixels}px`);
    this.element.classList.toggle("wide", isWide);
    this.cell = sizes.cell;
    this.paintArrows();
  }

  paint(props: BoardProps, selected: Place | null): void {
    this.props = props;
    this.grid.ariaLabel = props.words.board;
    this.element.classList.toggle("editing", props.onTap !== undefined);
    this.element.classList.toggle("live", (props.onTap ?? props.onMove) !== undefined);
    for (const side of SIDES) this.paintHand(side);
    for (const spot of this.shown) spot.paint(props, appearanceOf(props, spot.place, selected));
    this.paintArrows();
  }

  slide(move: Move): void {
    const { element, piece } = this.spot({ square: move.to });
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [from, to] = [this.startOf(move), centre(element)];
    piece?.animate({ translate: [`${from.x - to.x}px ${from.y - to.y}px`, "0 0"], zIndex: [3, 3] }, SLIDE);
  }

  private spot(place: Place): Spot {
    const spot = this.spots.get(nameOf(place)) ?? new Spot(place);
    this.spots.set(nameOf(place), spot);
    return spot;
  }

  private paintHand(side: Side): void {
    const { view, words } = this.props;
    const hand = this.hands[side];
    const wanted = handPlaces(this.props, side).map((place) => this.spot(place).element);
    if (view.checksLeft) {
      const left = view.checksLeft[side];
      Object.assign(this.checks[side], { textContent: `+${left}`, ariaLabel: words.checksLeft?.(left) ?? `+${left}` });
      this.checks[side].title = words.checksLeft?.(left) ?? "";
      wanted.push(this.checks[side]);
    }
    const isSame = wanted.length === hand.children.length && wanted.every((child, index) => child === hand.children[index]);
    if (!isSame) hand.replaceChildren(...wanted);
    hand.ariaLabel = words.hand(side);
    hand.classList.toggle("moving", view.turn === side);
  }

  /** A drop of a piece that has left the hand starts from the hand's middle. */
  private startOf(move: Move): Point {
    const { element } = this.spot(originOf(move));
    return centre(element.isConnected ? element : this.hands[move.side]);
  }

  private paintArrows(): void {
    const arrows = (this.props.arrows ?? []).map(({ move, kind }) => {
      const box = this.arrows.getBoundingClientRect();
      const local = ({ x, y }: Point): Point => ({ x: x - box.left, y: y - box.top });
      return drawArrow(kind, local(this.startOf(move)), local(centre(this.spot({ square: move.to }).element)), this.cell);
    });
    this.arrows.replaceChildren(...arrows);
  }
}
