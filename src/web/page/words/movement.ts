// How a piece moves, in words.

import { reach } from "../../board/piece";
import type { Face, Offset } from "../../engine/questions";
import type { Words } from "./en";
import type { Direction } from "./types";

type Name = keyof Words["directions"];

/** Directions that have one name together, the widest first. */
const GROUPS: [Name, Direction[]][] = [
  ["any", ["forward", "forwardLeft", "forwardRight", "levelLeft", "levelRight", "back", "backLeft", "backRight"]],
  ["diagonal", ["forwardLeft", "forwardRight", "backLeft", "backRight"]],
  ["forwardBoth", ["forwardLeft", "forwardRight"]],
  ["levelBoth", ["levelLeft", "levelRight"]],
  ["backBoth", ["backLeft", "backRight"]],
];

function directionOf({ forward, right }: Offset): Direction {
  return `${forward > 0 ? "forward" : forward < 0 ? "back" : "level"}${right > 0 ? "Right" : right < 0 ? "Left" : ""}`;
}

function directionNames(offsets: Offset[], words: Words): string[] {
  const names = new Set<string>(offsets.map(directionOf));
  for (const [name, members] of GROUPS) {
    if (!members.every((member) => names.has(member))) continue;
    for (const member of members) names.delete(member);
    names.add(name);
  }
  return Object.entries(words.directions).flatMap(([name, text]) => (names.has(name) ? [text] : []));
}

export function movementText({ leaps, slides }: Face, words: Words): string {
  const { steps, jumps, slides: slide } = words.rule;
  const sentence = (offsets: Offset[], phrase: (directions: string[]) => string): string[] =>
    offsets.length > 0 ? [phrase(directionNames(offsets, words))] : [];
  const ranges = [...new Set(slides.map(({ range }) => range))];
  return [
    ...ranges.flatMap((range) =>
      sentence(
        slides.filter((ray) => ray.range === range),
        (directions) => slide(directions, range),
      ),
    ),
    ...sentence(
      leaps.filter((leap) => reach(leap) > 1),
      jumps,
    ),
    ...sentence(
      leaps.filter((leap) => reach(leap) === 1),
      steps,
    ),
  ].join(" ");
}
