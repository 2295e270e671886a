import type { JSX } from "preact";

/** Strokes on a grid of 24. */
const PATHS = {
  new: "M12 5v14M5 12h14",
  again: "M19 12a7 7 0 1 1-2.5-5.4M17 3v4h-4",
  undo: "M9 5 4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0 1 12 0c0 4-3 5-3 8zM10 21h4",
  coach: "M2 9l10-5 10 5-10 5zM6 11.5V17q6 4 12 0v-5.5",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  flag: "M6 21V4M6 5q3-2 6 0t7 0v9q-4 2-7 0t-6 0",
  crown: "M5 19 3 7l5 4 4-7 4 7 5-4-2 12z",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  search: "M10 4a6 6 0 1 0 .01 0M14.5 14.5 20 20",
  play: "M8 5v14l11-7z",
  book: "M12 6v14M12 6Q8 3 3 5v13q5-2 9 2 4-4 9-2V5q-5-2-9 1",
  star: "m12 3 2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1L7.6 14 3 9.6l6.3-.8z",
  toStart: "M6 5v14M18 5l-7 7 7 7",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  toEnd: "M18 5v14M6 5l7 7-7 7",
  arrow: "M4 12h16M14 6l6 6-6 6",
  swap: "M3 12h18M8 7l-5 5 5 5M16 7l5 5-5 5",
  open: "M3 19V5h6l2 3h10v11z",
  share: "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  eraser: "M8 20l-5-5L14 4l7 7-9 9zM8 10l7 7M12 20h9",
  done: "M4 13l5 5L20 6",
  close: "M6 6l12 12M18 6 6 18",
  less: "M5 12h14",
  list: "M4 5h4v4H4zM4 15h4v4H4zM12 7h8M12 17h8",
  bin: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  up: "M12 20V5M6 11l6-6 6 6",
  paw: "M12 12c-3 0-6 4-6 6s2 2 6 1c4 1 6 1 6-1s-3-6-6-6zM4.5 10.5v.5M9 5.5v1M15 5.5v1M19.5 10.5v.5",
  grid: "M4 4h16v16H4zM4 12h16M12 4v16",
  dots: "M5 5v.1M12 5v.1M19 5v.1M5 12v.1M19 12v.1M5 19v.1M12 19v.1M19 19v.1M12 10a2 2 0 1 0 .01 0",
  cup: "M7 4h10v5a5 5 0 0 1-10 0zM7 6H3q0 5 4.5 5M17 6h4q0 5-4.5 5M12 14v6M8 20h8",
  sound: "M4 9v6h4l5 4V5L8 9zM16.5 9q2.5 3 0 6M19 6q5 6 0 12",
  person: "M12 3.5a4 4 0 1 0 .01 0M4.5 21q0-7 7.5-7t7.5 7z",
  warning: "M12 4 2.5 20h19zM12 10v4M12 17v.1",
  settings: "M4 7h3M12 7h8M4 17h8M17 17h3M9.5 4.5a2.5 2.5 0 1 0 .01 0M14.5 14.5a2.5 2.5 0 1 0 .01 0",
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
