// The animals of the land, and which drawing each emoji stands for.

import { svg } from "./dom";
import { cheeks, eyes, flat, INK, line, ORANGE, outlined, oval, pair, PINK, RED, shape, WHITE } from "./pen";
import { crayfish, flyingFish, turtle, whale } from "./sea-animals";

/** A nose with a smile on each side of it. */
const snout = (y: number, fill: string): SVGElement =>
  svg(
    "g",
    {},
    pair(line(`M0 ${y + 3}v1.5c0 4 5.5 4.5 7 .8`)),
    shape(`M-3 ${y - 1}q3-1.2 6 0q-.5 3-3 4q-2.5-1-3-4z`, fill),
  );

function mane(radius: number, locks: number, fill: string): SVGElement {
  const points = Array.from({ length: locks + 1 }, (_, lock) => {
    const angle = (2 * Math.PI * (lock + 0.5)) / locks;
    return `${(radius * Math.sin(angle)).toFixed(1)} ${(-radius * Math.cos(angle)).toFixed(1)}`;
  });
  return shape(`M${points.join("A8 8 0 0 1 ")}z`, fill);
}

export const lion = (gaze = eyes(9, -1.5)): SVGElement[] => [
  mane(27, 12, "#dd6425"),
  pair(oval(14.5, -15, 6, 6, "#ffcb52"), flat(oval(15, -15.5, 2.8, 2.8, "#dd6425"))),
  shape("M0-18C13-18 21-9 21 3C21 15 12 21 0 21S-21 15-21 3C-21-9-13-18 0-18z", "#ffcb52"),
  flat(shape("M-8-19Q-6-11-1-10Q-2-13 0-14Q3-11 7-12Q5-15 7-19Q0-22-8-19z", "#dd6425"), oval(0, 10.5, 10.5, 7.8, WHITE)),
  gaze,
  cheeks(15, 6),
  snout(5.5, INK),
];

const giraffe = (): SVGElement[] => [
  shape("M-8 4L-12 30Q0 34 12 30L8 4z", "#ffd23f"),
  flat(oval(-4.5, 22, 3.6, 3, "#b9651f"), oval(5, 26.5, 4, 3.2, "#b9651f"), oval(-5, 29, 2.6, 1.6, "#b9651f")),
  pair(
    shape("M4-19L6-28H10L9.5-18z", "#ffd23f"),
    oval(8.3, -29, 3.8, 3.6, "#b9651f"),
    shape("M12-15Q20-25 29-21Q27-9 14-9z", "#ffd23f"),
    flat(shape("M17-13.5Q20-19.5 25.5-18.8Q23.5-13.5 17-13.5z", PINK)),
  ),
  shape("M0-22C11-22 16-15 16-7L14 6H-14L-16-7C-16-15-11-22 0-22z", "#ffd23f"),
  flat(oval(0, -16.5, 4, 3, "#b9651f"), pair(oval(8, -16, 1.8, 1.6, "#b9651f"))),
  oval(0, 7, 16.5, 10, "#ffe6bd"),
  eyes(8, -8),
  flat(pair(oval(5.5, 3.5, 1.5, 1.9, INK))),
  line("M-6.5 9.5Q0 15 6.5 9.5"),
];

const elephant = (): SVGElement[] => [
  pair(
    shape("M10-17C19-30 33-24 32-8C32 5 26 17 13 10z", "#86b5e0"),
    flat(shape("M16-14C21-23 28-19 27.5-8C27.5 1 24 9 17 6z", "#ffc2cb")),
  ),
  shape(
    "M0-23C12-23 19-15 19-4C19 4 14 10 7 12C6 19 9 22 12 21Q15 20 16 16Q21 15 23 19C21 28 14 31 7 30" +
      "C-2 29-7 22-7 12C-14 10-19 4-19-4C-19-15-12-23 0-23z",
    "#a3cbef",
  ),
  line("M-3 7q3 1.5 6 0M-3 12.5q3 1.5 6 0M-1.5 18.5q3 .5 5-1.5", "#5585b5"),
  line("M0-23q-1-4-4-5M0-23q1-5 4-6"),
  eyes(9, -6),
  cheeks(12.5, 2),
];

const chick = (): SVGElement[] => [
  shape("M-3-21Q-11-27-6-29Q-2-29 0-24Q1-33 6-30Q8-27 3-21z", "#ffe13d"),
  pair(shape("M18 0Q25-7 30-6Q31 6 20 11z", "#ffe13d")),
  oval(0, 0, 22, 23, "#ffe13d"),
  shape("M-23 8L-15 15L-8 9L0 16L8 9L15 15L23 8C23 23 13 30 0 30S-23 23-23 8z", WHITE),
  eyes(9.5, -7),
  cheeks(14.5, 0.5),
  shape("M-5.5-2Q0-7 5.5-2Q2 3.5 0 3.5T-5.5-2z", ORANGE),
];

const hen = (): SVGElement[] => [
  shape("M-9-16C-19-23-11-31-6-26C-6-35 6-35 6-26C11-31 19-23 9-16z", RED),
  pair(line("M8 25v6m-4 0h8", "#e07812", 2.8), shape("M17 2Q25-6 32-5Q33 0 29 3Q33 7 28 10Q29 17 19 18z", "#f3dfc2")),
  shape("M0-20C12-20 17-12 18-3C27 12 21 27 0 27S-27 12-18-3C-17-12-12-20 0-20z", WHITE),
  pair(shape("M0 2C7 4 7 13 3 13Q0 13 0 9z", RED), line("M4 19q3 3.5 6 0q3 2 5-2", "#d9b98c")),
  eyes(8.5, -7),
  cheeks(13, 0.5),
  shape("M-5.5-1.5Q0-7 5.5-1.5Q2 5 0 5T-5.5-1.5z", "#ffb62e"),
];

const cat = (): SVGElement[] => [
  pair(shape("M5-17Q13-27 23-28Q28-17 24-4z", "#b4b7c2"), flat(shape("M12-17Q16-22 20.5-23Q23-17 22-11z", PINK))),
  shape("M0-19C16-19 27-9 27 5C27 18 15 25 0 25S-27 18-27 5C-27-9-16-19 0-19z", "#b4b7c2"),
  flat(shape("M0-1C5 7 14 8 14 16C14 22 6 24 0 24S-14 22-14 16C-14 8-5 7 0-1z", WHITE)),
  pair(line("M0-17v8M7-16.5l-1 6", "#696d7e", 2.8), line("M19 9l12-2M19 13l11 3")),
  eyes(11, 1),
  snout(9, "#f47f92"),
];

const dog = (): SVGElement[] => [
  shape("M0-24C15-24 22-14 23 2C24 17 14 24 0 24S-24 17-23 2C-22-14-15-24 0-24z", "#efb569"),
  flat(shape("M-3-23H3C3-10 4-3 9 2C18 10 14 23 0 23S-18 10-9 2C-4-3-3-10-3-23z", WHITE)),
  pair(shape("M12-22C23-27 31-15 32-1C33 10 25 13 21 7C17 0 20-13 12-22z", "#8a4f2a")),
  shape("M-4.5 14V21C-4.5 28 4.5 28 4.5 21V14L0 12z", "#ff7d8e"),
  pair(shape("M0 8v3c0 5.5 8 6 10 .5", WHITE)),
  oval(0, 5.5, 4.6, 3.2, INK),
  eyes(10, -5),
];

const rabbit = (): SVGElement[] => [
  pair(
    shape("M3-4C0-20 6-33 13-32C21-31 20-15 14-2z", "#ffeef0"),
    flat(shape("M7.5-8C6-18 9-27 12.5-27C16-26 15-16 11.5-7z", "#ff93a6")),
  ),
  shape("M0-8C14-8 21 2 23 13C24 25 13 30 0 30S-24 25-23 13C-21 2-14-8 0-8z", "#ffeef0"),
  svg("path", { d: "M-3 20v5h6v-5M0 19v6", fill: WHITE, "stroke-width": 1.2 }),
  eyes(10, 8),
  cheeks(15.5, 16),
  snout(13, "#f47f92"),
];

const boar = (): SVGElement[] => [
  pair(shape("M10-18Q18-27 28-25Q30-14 22-6z", "#7d5035"), flat(shape("M17-17Q20-21.5 25-21.5Q25-16 22-12z", PINK))),
  shape("M0-21C15-21 23-11 25-1L30 5L26 7L28 13L23 14C19 23 10 26 0 26S-19 23-23 14L-28 13L-26 7L-30 5L-25-1C-23-11-15-21 0-21z", "#ab7549"),
  shape("M-8-19L-8-27L-3-24L0-31L3-24L8-27L8-19Q4-12 0-10Q-4-12-8-19z", "#5f3a25"),
  pair(shape("M9 19C18 20 22 11 20 3C17 9 14 11 9 12z", WHITE)),
  oval(0, 11.5, 11.5, 8.5, "#f7b3a4"),
  flat(pair(oval(4.3, 11.5, 2, 3, INK))),
  eyes(11, -3.5),
];

interface Animal {
  parts(): SVGElement[];
  /** How high a crown sits. */
  brow: number;
  swims?: true;
}

/** By the emoji that a game's rules name. */
const ANIMALS = new Map<string | null, Animal>([
  ["🦁", { parts: lion, brow: -15 }],
  ["🦒", { parts: giraffe, brow: -16 }],
  ["🐘", { parts: elephant, brow: -15 }],
  ["🐤", { parts: chick, brow: -15 }],
  ["🐔", { parts: hen, brow: -15 }],
  ["🐱", { parts: cat, brow: -11 }],
  ["🐶", { parts: dog, brow: -15 }],
  ["🐰", { parts: rabbit, brow: -2 }],
  ["🐗", { parts: boar, brow: -12 }],
  ["🐳", { parts: whale, brow: -12, swims: true }],
  ["🐟", { parts: flyingFish, brow: -18, swims: true }],
  ["🦞", { parts: crayfish, brow: -10, swims: true }],
  ["🐢", { parts: turtle, brow: -22, swims: true }],
]);

function crown(y: number): SVGElement {
  const parts = [shape("M-13 0L-17-17L-7-11L0-20L7-11L17-17L13 0Q0 3-13 0z", RED), flat(oval(0, -6, 3.4, 3.4, "#ffe13d"))];
  return svg("g", { class: "piece-crown", transform: `translate(0 ${y})` }, ...parts);
}

export function isDrawn(emoji: string | null): boolean {
  return ANIMALS.has(emoji);
}

export function swims(emoji: string | null): boolean {
  return ANIMALS.get(emoji)?.swims ?? false;
}

export function drawAnimal(emoji: string | null, isCrowned: boolean): SVGElement {
  const animal = ANIMALS.get(emoji);
  if (!animal) throw new Error(`there is no drawing of ${emoji}`);
  return outlined(...animal.parts(), ...(isCrowned ? [crown(animal.brow)] : []));
}
