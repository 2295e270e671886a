// The board: it shows a position, and turns taps, drags and keys into one of the moves that it was given.

import type { Move, View } from "../engine/questions";
import { swims } from "./animals";
import { drawChoice } from "./choice";
import { html } from "./dom";
import { Drag } from "./drag";
import { claim, DIRECTIONS, hasModifier, neighbour } from "./keys";
import { movesFrom } from "./places";
import { drawScenery } from "./scenery";
import { drawSeascape } from "./seascape";
import type { Spot } from "./spot";
import { Renderer } from "./renderer";
import type { BoardProps } from "./props";

const isSame = (one: unknown, other: unknown): boolean => one === other || JSON.stringify(one) === JSON.stringify(other);

/** Whether the move is still to be made in this view, as it is not when one steps back through a game. */
function comesNext(move: Move, view: View): boolean {
  const isOwn = (square: string): boolean => view.pieces.some((piece) => piece.square === square && piece.side === move.side);
  return view.turn === move.side && !isOwn(move.to) && (move.from === null || isOwn(move.from));
}

/** Fills its host, whose size the caller sets. */
export class Board {
  private readonly root = html("div", { class: "raion-board" });
  private readonly drag = new Drag(this.root, {
    lift: (pressed) => this.lift(pressed),
    drop: (under) => this.drop(under),
    tap: (pressed) => this.tap(this.renderer?.spotAt(pressed)),
  });
  private props: BoardProps | null = null;
  private renderer: Renderer | null = null;
  private selected: Spot | null = null;
  /** The one tab stop. */
  private cursor: Spot | undefined;
  private choice: { element: HTMLElement; isByKey: boolean } | null = null;
  /** A piece that was carried to its square need not slide there. */
  private dropped: string | null = null;

  constructor(host: HTMLElement) {
    host.style.position = "relative";
    host.append(this.root);
    new ResizeObserver(() => this.renderer?.fit(this.root)).observe(this.root);
    this.root.addEventListener("click", (event) => this.tap(this.renderer?.spotAt(event.target)));
    this.root.addEventListener("keydown", (event) => this.press(event));
    // The mouse does not take the focus, so the arrow keys still step through a game.
    this.root.addEventListener("mousedown", (event) => event.preventDefault());
    this.root.addEventListener("focusin", (event) => this.moveCursor(this.renderer?.spotAt(event.target)));
  }

  show(props: BoardProps): void {
    const before = this.props;
    const hadFocus = this.hasFocus && this.choice?.isByKey !== false;
    const isNewLayout =
      before?.viewer !== props.viewer || before.words.ranks !== props.words.ranks || !isSame(before.rules, props.rules);
    const isNewView = isNewLayout || !isSame(before.view, props.view);
    this.props = props;
    if (isNewView || (this.selected && movesFrom(props, this.selected.place).length === 0)) this.letGo();
    if (isNewLayout) {
      const isAtSea = props.rules.faces.every(({ animal }) => swims(animal));
      this.root.classList.toggle("sea", isAtSea);
      this.renderer = new Renderer(props);
      this.root.replaceChildren(...(isAtSea ? drawSeascape() : drawScenery()), this.renderer.element);
      this.renderer.fit(this.root);
    }
    this.paint();
    if (hadFocus && !this.hasFocus) this.cursor?.element.focus();
    if (!isNewView) return;
    const move = props.lastMove;
    if (move && !isNewLayout && comesNext(move, before.view)) {
      if (move.to !== this.dropped) this.renderer?.slide(move);
      props.onPlayed?.(move);
    }
    this.dropped = null;
  }

  private get hasFocus(): boolean {
    return this.root.contains(document.activeElement);
  }

  private paint(): void {
    if (this.props) this.renderer?.paint(this.props, this.selected?.place ?? null);
    this.moveCursor(this.cursor);
  }

  private moveCursor(wanted: Spot | undefined): void {
    const spots = this.renderer?.shown ?? [];
    const candidates = [wanted, this.cursor, spots.find((spot) => this.canMove(spot)), spots[0]];
    this.cursor = candidates.find((spot) => spot?.element.isConnected);
    for (const spot of spots) spot.element.tabIndex = spot === this.cursor ? 0 : -1;
  }

  private canMove(spot: Spot): boolean {
    return this.props !== null && movesFrom(this.props, spot.place).length > 0;
  }

  private letGo(): void {
    this.selected = null;
    this.drag.cancel();
    if (this.choice) this.props?.onChoice?.(null);
    this.choice?.element.remove();
    this.choice = null;
    if (this.renderer) this.renderer.element.inert = false;
  }

  private tap(spot: Spot | undefined): void {
    this.moveCursor(spot);
    this.dropped = null;
    if (spot && this.props?.onTap) return this.props.onTap(spot.place);
    if (this.moveTo(spot)) return;
    this.selected = spot && spot !== this.selected && this.canMove(spot) ? spot : null;
    this.paint();
  }

  private lift(pressed: Element): Element | null {
    const spot = this.renderer?.spotAt(pressed);
    if (!spot || !this.canMove(spot)) return null;
    this.selected = spot;
    this.paint();
    return spot.piece;
  }

  /** A piece that is put down anywhere else stays chosen, since a child's tap often wanders. */
  private drop(under: Element | null): void {
    const spot = this.renderer?.spotAt(under);
    this.dropped = spot && "square" in spot.place ? spot.place.square : null;
    this.moveTo(spot);
  }

  /** Whether the chosen piece can go there. */
  private moveTo(spot: Spot | undefined): boolean {
    if (!this.props || !spot || !("square" in spot.place)) return false;
    const { square } = spot.place;
    const moves = movesFrom(this.props, this.selected?.place ?? null).filter((move) => move.to === square);
    if (moves.length > 1) this.ask(this.props, moves);
    else if (moves[0]) this.finish(moves[0]);
    return moves.length > 0;
  }

  private ask(props: BoardProps, moves: Move[]): void {
    this.choice = { element: drawChoice(props, moves, (move) => this.finish(move)), isByKey: this.hasFocus };
    this.root.append(this.choice.element);
    props.onChoice?.(() => this.finish(null));
    if (this.renderer) this.renderer.element.inert = true;
    this.choice.element.querySelector("button")?.focus({ preventScroll: true });
  }

  private finish(move: Move | null): void {
    const returnsFocus = this.choice?.isByKey;
    this.letGo();
    this.paint();
    if (returnsFocus) this.cursor?.element.focus();
    if (move) this.props?.onMove?.(move);
  }

  private press(event: KeyboardEvent): void {
    if (hasModifier(event)) return;
    const [spot, direction] = [this.renderer?.spotAt(event.target), DIRECTIONS[event.key]];
    if (event.key === "Escape" && this.selected) {
      this.finish(null);
    } else if (spot && direction) {
      neighbour(spot.element, direction, this.renderer?.shown.map(({ element }) => element) ?? [])?.focus();
    } else if (spot && (event.key === "Enter" || event.key === " ")) {
      if (!event.repeat) this.tap(spot);
    } else {
      return;
    }
    claim(event);
  }
}
