// Carrying a piece by mouse, pen or finger.

import { html, type Point } from "./dom";

/** Pixels that a press may wander and still be a tap. */
const SLOP = 7;

export interface DragListener {
  /** A press on this has begun to move. Gives the piece to carry, if there is one. */
  lift(pressed: Element): Element | null;
  /** With what is under the pointer. */
  drop(under: Element | null): void;
}

export class Drag {
  private press: { pointer: number; element: Element; at: Point } | null = null;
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
      if (this.carried && event.cancelable) event.preventDefault();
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
    if (event.button !== 0 || !(event.target instanceof Element)) return;
    this.press = { pointer: event.pointerId, element: event.target, at: { x: event.clientX, y: event.clientY } };
  }

  private follow(event: PointerEvent): void {
    const { press } = this;
    if (press?.pointer !== event.pointerId) return;
    if (event.buttons === 0) return this.cancel();
    if (!this.carried) {
      if (Math.hypot(event.clientX - press.at.x, event.clientY - press.at.y) < SLOP) return;
      const piece = this.listener.lift(press.element);
      if (!piece) return this.cancel();
      this.carried = { piece, copy: html("div", { class: "board-carried" }, piece.cloneNode(true)) };
      this.swallowsClick = true;
      piece.classList.add("lifted");
      this.root.append(this.carried.copy);
      this.root.setPointerCapture(event.pointerId);
    }
    const box = this.root.getBoundingClientRect();
    this.carried.copy.style.translate = `${event.clientX - box.left}px ${event.clientY - box.top}px`;
  }

  private release(event: PointerEvent): void {
    if (this.press?.pointer !== event.pointerId) return;
    const wasCarrying = this.carried !== null;
    this.cancel();
    if (wasCarrying) this.listener.drop(document.elementFromPoint(event.clientX, event.clientY));
  }
}
