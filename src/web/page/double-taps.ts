// A double tap is one action. Its second tap does nothing, whether it meets the same control or whatever has taken
// that control's place.

/** How soon after a tap another is its second. Nobody means to tap what they have had no time to see. */
const SAME_CONTROL_MS = 400;
const NEW_CONTROL_MS = 600;
/** Pixels by which a child's two taps may differ. */
const NEAR = 40;

const CONTROLS = "button, label, select, summary, textarea, input[type=text], .board-spot";
/** These are meant to be tapped quickly, or have a use for a double click. */
const REPEATING = "[data-repeats], textarea, input[type=text], .editing .board-hand *";

interface Tap {
  control: Element | null;
  /** A button that keeps its element may have become another. */
  label: string | undefined;
  x: number;
  y: number;
}

function tapOn(target: EventTarget | null, x: number, y: number): Tap {
  const control = target instanceof Element ? (target.closest(CONTROLS) ?? target) : null;
  return { control, label: control?.matches(".button") ? control.textContent : undefined, x, y };
}

function isSame(one: Tap, other: Tap): boolean {
  return one.control === other.control && one.label === other.label;
}

function isSecond(first: Tap, tap: Tap, milliseconds: number): boolean {
  if (isSame(first, tap)) return milliseconds < SAME_CONTROL_MS && !tap.control?.matches(REPEATING);
  if (milliseconds >= NEW_CONTROL_MS || Math.hypot(tap.x - first.x, tap.y - first.y) > NEAR) return false;
  // While the first control is still in its place, this is a tap on its neighbour.
  return !isSame(first, tapOn(document.elementFromPoint(first.x, first.y), first.x, first.y));
}

export function ignoreSecondTaps(): void {
  let last: { tap: Tap; time: number } | null = null;
  let pressed: Tap | null = null;
  let isIgnored = false;
  const listen = <Name extends keyof WindowEventMap>(
    name: Name,
    listener: (event: WindowEventMap[Name]) => void,
  ): void => addEventListener(name, listener, { capture: true });

  listen("pointerdown", ({ target, clientX, clientY, timeStamp }) => {
    pressed = tapOn(target, clientX, clientY);
    isIgnored = last !== null && isSecond(last.tap, pressed, timeStamp - last.time);
  });
  listen("pointerup", ({ clientX, clientY, timeStamp: time }) => {
    if (pressed && !isIgnored) last = { tap: { ...pressed, x: clientX, y: clientY }, time };
    // A finger that goes on drumming has not seen the new control either.
    else if (pressed && last && !isSame(last.tap, pressed)) last.time = time;
  });
  // A list of options opens on `mousedown`. A click that a key makes has no count.
  for (const name of ["mousedown", "click"] as const) {
    listen(name, (event) => {
      if (!isIgnored || event.detail === 0) return;
      event.preventDefault();
      event.stopPropagation();
    });
  }
}
