import { centre, type Point } from "./dom";

export const DIRECTIONS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Such keys are the browser's. */
export function hasModifier(event: KeyboardEvent): boolean {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/** Keeps the browser and the page from acting on it too. */
export function claim(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

/** The nearest in a direction on the screen, so that the arrow keys reach the hands wherever they lie. */
export function neighbour(from: HTMLElement, direction: Point, among: HTMLElement[]): HTMLElement | undefined {
  const origin = centre(from);
  const ahead = among.flatMap((element) => {
    const { x, y } = centre(element);
    const along = (x - origin.x) * direction.x + (y - origin.y) * direction.y;
    const aside = Math.abs((x - origin.x) * direction.y + (y - origin.y) * direction.x);
    return along > 1 ? [{ element, distance: along + 3 * aside }] : [];
  });
  return ahead.sort((one, other) => one.distance - other.distance)[0]?.element;
}
