// How a piece moves, in words.

import { type MoveGroup, reach } from "../../board/moves";
import type { Offset, SpecialMove } from "../../engine/questions";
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

function sentences(moves: SpecialMove[], words: Words): string[] {
  const { rule, learn } = words;
  const sentence = (chosen: SpecialMove[], phrase: (directions: string[]) => string): string[] =>
    chosen.length > 0 ? [phrase(directionNames(chosen, words))] : [];
  const of = (wanted: SpecialMove["kind"]): SpecialMove[] => moves.filter(({ kind }) => kind === wanted);
  const byRange = (rays: SpecialMove[], phrase: (directions: string[], range: number | null) => string): string[] =>
    [...new Set(rays.map(({ range }) => range))].flatMap((range) =>
      sentence(
        rays.filter((ray) => ray.range === range),
        (directions) => phrase(directions, range),
      ),
    );
  const lame = of("lameLeap");
  const isHorse = lame.length === 8 && lame.every(({ forward, right }) => Math.abs(forward * right) === 2);
  const [jumps, steps] = [of("leap").filter((leap) => reach(leap) > 1), of("leap").filter((leap) => reach(leap) === 1)];
  return [
    ...byRange(of("slide"), rule.slides),
    ...byRange(of("hop"), rule.hops),
    ...sentence(of("grasshop"), rule.grasshops),
    ...(isHorse ? [learn.horse] : sentence(lame, rule.lameLeaps)),
    ...sentence(jumps, rule.jumps),
    ...sentence(steps, rule.steps),
  ];
}

export function movementText({ only, moves }: MoveGroup, words: Words): string {
  return [...(only ? [words.learn.only[only]] : []), ...sentences(moves, words)].join(" ");
}
