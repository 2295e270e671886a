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

const isTurning = ({ forward, right }: Offset): boolean =>
  forward !== 0 && right !== 0 && Math.abs(forward) !== Math.abs(right);

function groupedBy<T>(items: T[], key: (item: T) => unknown): [T, ...T[]][] {
  return [...new Set(items.map(key))].map((wanted) => items.filter((item) => key(item) === wanted) as [T, ...T[]]);
}

/** A knight's leaps and their like, which no direction describes. */
function turningJumps(leaps: Offset[], { rule }: Words): string[] {
  const legs = ({ forward, right }: Offset): number[] => [Math.abs(forward), Math.abs(right)].sort().reverse();
  return groupedBy(leaps, (leap) => legs(leap).join()).flatMap((alike) => {
    const [long = 0, short = 0] = legs(alike[0]);
    if (alike.length === 8) return [rule.allTurningJumps(long, short)];
    return groupedBy(alike, ({ forward }) => forward).map(([{ forward, right }, mirror]) =>
      rule.turningJumps(forward, Math.abs(right), mirror ? 0 : Math.sign(right)),
    );
  });
}

function jumps(leaps: Offset[], words: Words): string[] {
  const straight = groupedBy(
    leaps.filter((leap) => !isTurning(leap)),
    reach,
  );
  return [
    ...straight.map((alike) => words.rule.jumps(directionNames(alike, words), reach(alike[0]))),
    ...turningJumps(leaps.filter(isTurning), words),
  ];
}

function sentences(moves: SpecialMove[], words: Words): string[] {
  const { rule, learn } = words;
  const of = (wanted: SpecialMove["kind"]): SpecialMove[] => moves.filter(({ kind }) => kind === wanted);
  const byRange = (rays: SpecialMove[], phrase: (directions: string[], range: number | null) => string): string[] =>
    groupedBy(rays, ({ range }) => range).map((alike) => phrase(directionNames(alike, words), alike[0].range));
  const lame = of("lameLeap");
  const isHorse = lame.length === 8 && lame.every(({ forward, right }) => Math.abs(forward * right) === 2);
  return [
    ...(isHorse ? [learn.horse] : lame.length > 0 ? [...jumps(lame, words), rule.lame] : []),
    ...byRange(of("slide"), rule.slides),
    ...byRange(of("hop"), rule.hops),
    ...byRange(of("grasshop"), rule.grasshops),
    ...jumps(
      of("leap").filter((leap) => reach(leap) > 1),
      words,
    ),
    ...byRange(
      of("leap").filter((leap) => reach(leap) === 1),
      rule.steps,
    ),
  ];
}

export function movementText({ only, moves }: MoveGroup, words: Words): string {
  return [...(only ? [words.learn.only[only]] : []), ...sentences(moves, words)].join(" ");
}
