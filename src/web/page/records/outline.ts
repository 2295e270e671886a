// A tree in the order in which a book prints it: each variation after the move that it replaces.

import type { RecordTree } from "../../engine/questions";
import { childrenOf } from "./tree";

export interface Item {
  node: number;
  /** The move's number, from 1. */
  number: number;
  /** 0 in the main line, and one more in each variation. */
  depth: number;
  /** Whether it starts a variation, or takes up a line again after one. */
  startsRow: boolean;
}

export function outline(tree: RecordTree): Item[] {
  const [children, items] = [childrenOf(tree), [] as Item[]];
  const waiting: Item[] = [{ node: 0, number: 0, depth: 0, startsRow: false }];
  // Each waiting item is a node whose children are to be listed, or a variation's first move.
  const firstMoves = new Set<number>();
  for (let item = waiting.pop(); item; item = waiting.pop()) {
    if (firstMoves.delete(item.node)) {
      items.push(item);
      waiting.push({ ...item, startsRow: false });
      continue;
    }
    const [first, ...others] = children[item.node] ?? [];
    if (first === undefined) continue;
    const next = { ...item, node: first, number: item.number + 1 };
    items.push(next);
    waiting.push({ ...next, startsRow: others.length > 0 });
    for (const node of others.toReversed()) {
      firstMoves.add(node);
      waiting.push({ ...next, node, depth: item.depth + 1, startsRow: true });
    }
  }
  return items;
}
