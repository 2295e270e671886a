// The animals of the sea.

import { cheeks, eyes, flat, line, moved, oval, pair, shape, WHITE } from "./pen";

const WHALE = "M-6-15C8-15 13-5 18-3Q23-2 23-9Q16-12 16-21Q23-20 25.5-15Q28-20 34-19Q34-11 29-8C30 14 16 26-6 26C-22 26-31 18-31 6C-31-7-20-15-6-15z";

export const whale = (): SVGElement[] => [
  moved("translate(-7 0)", pair(shape("M0-15C0-24 3-31 9-31C15-31 15-23 10-23C6-24 3-21 0-15z", "#bdeeff"))),
  shape(WHALE, "#4aa3ea"),
  shape("M-29.5 14Q-8 22 19 17.5C13 23 5 26-6 26C-18 26-26 21-29.5 14z", WHITE),
  line("M-18 18l2 6M-9 19.5l.5 6M0 19.5v6", "#9cc4e4", 1.4),
  shape("M9 12Q18 13 20 24Q10 25 6 17", "#2f82cc"),
  flat(oval(-18, -7, 3.6, 1.8, "#a8d8ff"), oval(-11.5, -10, 1.6, 1.2, "#a8d8ff")),
  moved("translate(-9 0)", eyes(9.5, 2), cheeks(14.5, 8.5), line("M-4.5 8Q0 13 4.5 8")),
];

export const flyingFish = (): SVGElement[] => [
  pair(
    shape("M9-8Q20-21 33-21Q34-14 30-11Q33-5 27-2Q28 5 21 5Q18 11 9 9z", "#fff3a6"),
    line("M13-4L28-12M13 0L25-2.5M13 4l7 .5", "#e0a92e", 1.4),
  ),
  shape("M0 15Q11 20 13 32Q5 31 0 26Q-5 31-13 32Q-11 20 0 15z", "#fff3a6"),
  shape("M0-29C10-26 16-16 16-6C16 6 9 15 3.5 21H-3.5C-9 15-16 6-16-6C-16-16-10-26 0-29z", "#35c3cf"),
  flat(shape("M-13.5 3Q0 8 13.5 3C11 10 7 15 3 20H-3C-7 15-11 10-13.5 3z", "#c9f5f2")),
  line("M-7.5 9q2.5 3.5 5 0q2.5 3.5 5 0q2.5 3.5 5 0M-4 14q2 3 4 0q2 3 4 0", "#1f97a6", 1.3),
  eyes(7, -11),
  cheeks(10.5, -4),
  oval(0, -3, 2.8, 2.4, "#ff7d8e"),
];

export const crayfish = (): SVGElement[] => [
  pair(
    line("M3-11Q3-24 8-31", "#a82a1f"),
    line("M11 9l10 1l3 4M10 14l8 3l2 4", "#a82a1f", 2.6),
    shape("M11 4Q23 3 25-8L20-9Q18-2 11-2z", "#f2573f"),
    shape("M22-6C11-8 10-22 17-29L22-18L28-28C35-20 33-7 22-6z", "#f2573f"),
    flat(oval(17, -15, 1.5, 3, "#ffb29c")),
    shape("M0 23Q10 22 13 29Q8 34 0 29z", "#ff8a63"),
  ),
  oval(0, 28, 4.5, 5, "#ff8a63"),
  oval(0, 20, 8, 5, "#f2573f"),
  oval(0, 14, 10.5, 5.5, "#f2573f"),
  shape("M0-15C9-13 15-6 15 1C15 9 8 13 0 13S-15 9-15 1C-15-6-9-13 0-15z", "#ff7050"),
  flat(pair(oval(6.5, -2, 4.8, 5.2, WHITE))),
  eyes(6.5, -2),
  line("M-4 6Q0 10 4 6"),
];

export const turtle = (): SVGElement[] => [
  pair(shape("M14-3Q27-9 32 5Q23 8 16 5z", "#b5e27a"), shape("M16 18Q25 22 23 30Q14 31 10 24z", "#b5e27a")),
  shape("M-3 26L0 33L3 26z", "#b5e27a"),
  oval(0, 10, 21, 18, "#f4d98a"),
  oval(0, 9.5, 17, 14.5, "#3fa558"),
  flat(shape("M-4 3H4L8 10L4 17H-4L-8 10z", "#74c96e")),
  line("M-4 3H4L8 10L4 17H-4L-8 10zM8 10h8M-8 10h-8M4 17l3.5 5M-4 17l-3.5 5M4 3l4-6M-4 3l-4-6", "#1f6b3a"),
  oval(0, -16, 16, 13.5, "#b5e27a"),
  eyes(7, -18),
  cheeks(10.5, -11.5),
  line("M-4-11Q0-7 4-11"),
];
