// Carrying a piece by mouse, pen or finger.

import { html, type Point } from "./dom";

/** Pixels that a press may wander and still be a tap, to the browser and to a child. */
const SLOP = 7;
const CHILDS_SLOP = 25;

/** A press on one of these is the board's, and never scrolls the page. */
const PLACE = ".live .board-spot";

export interface DragListener {
  /** A press on this has begun to move. Gives the piece to carry, if there is one. */
  lift(pressed: Element): Element | null;
  /** With what is under the pointer. */
  drop(under: Element | null): void;
  /** A tap that slid too far for the browser to make a click of it. */
  tap(pressed: Element): void;
}

export class Drag {
  private press: { pointer: number; element: Element; at: Point; hasSlid: boolean } | null = null;
  private carried: { piece: Element; copy: HTMLElement } | null = null;
  private swallowsClick = false;

  constructor(
    private readonly root: HTMLElement,
    private readonly listener: DragListener,
  ) {
    root.addEventListener("pointerdown", (event) => this.begin(event));
    root.addEventListener("pointermove", (event) => this.follow(event));
    root.addEventListener("pointerup", (event) => this.release(event));
    root.addEventListener("pointercancel", () => this.cancel());
    // Chromium takes a quick drag for a fling, whatever `touch-action` says, and spends the next tap on stopping it.
    const hold = (event: TouchEvent): void => {
      if (this.press?.hasSlid && event.cancelable) event.preventDefault();
    };
    root.addEventListener("touchmove", hold, { passive: false });
    // The click that ends a drag is no tap. One made by a key has no count.
    const swallow = (event: MouseEvent): void => {
      if (this.swallowsClick && event.detail > 0) event.stopImmediatePropagation();
    };
    root.addEventListener("click", swallow, { capture: true });
  }

  cancel(): void {
    this.carried?.piece.classList.remove("lifted");
    this.carried?.copy.remove();
    this.press = this.carried = null;
  }

  private begin(event: PointerEvent): void {
    if (!event.isPrimary) return;
    this.cancel();
    this.swallowsClick = false;
    const element = event.target instanceof Element && event.target.closest(PLACE);
    if (event.button !== 0 || !element) return;
    this.press = { pointer: event.pointerId, element, at: { x: event.clientX, y: event.clientY }, hasSlid: false };
  }

  private follow(event: PointerEvent): void {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    if (event.buttons === 0) return this.cancel();
    if (!press.hasSlid && distance(press.at, event) >= SLOP) {
      press.hasSlid = this.swallowsClick = true;
      this.carry(this.listener.lift(press.element), event.pointerId);
    }
    const box = this.root.getBoundingClientRect();
    if (this.carried) this.carried.copy.style.translate = `${event.clientX - box.left}px ${event.clientY - box.top}px`;
  }

  private carry(piece: Element | null, pointer: number): void {
    if (!piece) return;
    this.carried = { piece, copy: html("div", { class: "board-carried" }, piece.cloneNode(true)) };
    piece.classList.add("lifted");
    this.root.append(this.carried.copy);
    this.root.setPointerCapture(pointer);
  }

  private release(event: PointerEvent): void {
    const { press, carried } = this;
    if (press?.pointer !== event.pointerId) return;
    this.cancel();
    const under = document.elementFromPoint(event.clientX, event.clientY);
    const hasStayed = press.element.contains(under) || distance(press.at, event) < CHILDS_SLOP;
    if (carried) this.listener.drop(under);
    else if (press.hasSlid && hasStayed) this.listener.tap(press.element);
  }
}

function distance({ x, y }: Point, { clientX, clientY }: PointerEvent): number {
  return Math.hypot(clientX - x, clientY - y);
}
