// A record's tree of moves: reading lines from it, and editing it. A node is known by its index, which an edit changes.

import type { BySide, Game, RecordNode, RecordTree, Side, Verdict } from "../../engine/questions";

/** An edited tree, and where a node has gone. */
export interface Edited {
  tree: RecordTree;
  node: number;
}

const NAME_KEYS: BySide<string[]> = { first: ["先手", "下手"], second: ["後手", "上手"] };

const knownChildren = new WeakMap<RecordNode[], number[][]>();

/** By node. The first child goes on with the line, and the others are variations. */
export function childrenOf({ nodes }: RecordTree): number[][] {
  let children = knownChildren.get(nodes);
  if (!children) {
    children = nodes.map(() => []);
    for (const [index, { parent }] of nodes.entries()) if (parent !== null) children[parent]?.push(index);
    knownChildren.set(nodes, children);
  }
  return children;
}

/** From the first move to `node`. */
export function pathTo({ nodes }: RecordTree, node: number): number[] {
  const path = [];
  for (let at = node; at > 0; at = nodes[at]?.parent ?? 0) path.push(at);
  return path.reverse();
}

/** The nodes of the line that leads to `node` and on from it. After its moves may come illegal ones, and an end. */
function nodesThrough(tree: RecordTree, node: number): number[] {
  const [line, children] = [pathTo(tree, node), childrenOf(tree)];
  for (let next = children[node]?.[0]; next !== undefined; next = children[next]?.[0]) line.push(next);
  return line;
}

export interface Line {
  /** One for each move of the game. */
  nodes: number[];
  game: Game;
  /** As the record gives it. */
  verdict: Verdict | null;
}

/** Through the start, that is the main line. */
export function lineThrough(tree: RecordTree, node = 0): Line {
  const { variant, definition, start } = tree;
  const all = nodesThrough(tree, node);
  const nodes = all.filter((index) => tree.nodes[index]?.move !== undefined);
  return {
    nodes,
    game: { variant, definition, start, moves: nodes.flatMap((index) => tree.nodes[index]?.move ?? []) },
    verdict: tree.nodes[all.at(-1) ?? 0]?.end?.verdict ?? null,
  };
}

/** The last node on the way to `node` that is in the main line. */
export function forkOf(tree: RecordTree, node: number): number {
  const [path, main] = [pathTo(tree, node), nodesThrough(tree, 0)];
  return path.findLast((index, ply) => index === main[ply]) ?? 0;
}

export function namesOf({ headers }: RecordTree): BySide<string> {
  const name = (side: Side): string =>
    headers.find(([key, value]) => value && NAME_KEYS[side].includes(key))?.[1] ?? "";
  return { first: name("first"), second: name("second") };
}

export function playerOf(key: string): Side | undefined {
  return NAME_KEYS.first.includes(key) ? "first" : NAME_KEYS.second.includes(key) ? "second" : undefined;
}

/** Sets a player's name, or without one takes the header away. */
export function withName(tree: RecordTree, side: Side, name: string): RecordTree {
  const known = tree.headers.findIndex(([key]) => playerOf(key) === side);
  const index = known < 0 ? tree.headers.length : known;
  const header: [string, string] = [tree.headers[index]?.[0] ?? NAME_KEYS[side][0] ?? "", name];
  return { ...tree, headers: tree.headers.toSpliced(index, 1, ...(name ? [header] : [])) };
}

export function withNotes(tree: RecordTree, node: number, notes: Partial<RecordNode>): RecordTree {
  return { ...tree, nodes: tree.nodes.map((old, index) => (index === node ? { ...old, ...notes } : old)) };
}

export function treeOf({ variant, definition, start, moves }: Game, verdict: Verdict | null = null): RecordTree {
  const steps = [...moves.map((move) => ({ move })), ...(verdict ? [{ end: { verdict } }] : [])];
  const nodes = [{ parent: null }, ...steps.map((step, parent) => ({ parent, ...step }))];
  return { variant, definition, start, headers: [], nodes };
}

/** A copy of a tree whose nodes can be added, reordered and removed. */
class Editor {
  private readonly nodes: RecordNode[];
  private readonly children: number[][];

  constructor(private readonly tree: RecordTree) {
    this.nodes = [...tree.nodes];
    this.children = childrenOf(tree).map((list) => [...list]);
  }

  childrenOf(node: number): number[] {
    return this.children[node] ?? [];
  }

  add(parent: number, step: Omit<RecordNode, "parent">): number {
    this.children.push([]);
    this.childrenOf(parent).push(this.nodes.length);
    return this.nodes.push({ parent, ...step }) - 1;
  }

  /** The child with this move, which is added if need be. */
  follow(parent: number, move: string): number {
    return this.childrenOf(parent).find((child) => this.nodes[child]?.move === move) ?? this.add(parent, { move });
  }

  /** Puts a node before its siblings. An end among them goes, unless it `staysIf` it says something. */
  putFirst(node: number, staysIf: (end: RecordNode) => unknown): void {
    const parent = this.nodes[node]?.parent ?? 0;
    const stays = (other: RecordNode | undefined): unknown => !other?.end || other.comment || staysIf(other);
    this.children[parent] = [node, ...this.childrenOf(parent).filter((it) => it !== node && stays(this.nodes[it]))];
  }

  remove(node: number): void {
    const parent = this.nodes[node]?.parent ?? 0;
    this.children[parent] = this.childrenOf(parent).filter((child) => child !== node);
  }

  finish(tracked: number): Edited {
    const nodes: RecordNode[] = [];
    let node = 0;
    const waiting: [number, number | null][] = [[0, null]];
    for (let next = waiting.pop(); next; next = waiting.pop()) {
      const [old, parent] = next;
      if (old === tracked) node = nodes.length;
      for (const child of this.childrenOf(old).toReversed()) waiting.push([child, nodes.length]);
      nodes.push({ ...this.nodes[old], parent });
    }
    return { tree: { ...this.tree, nodes }, node };
  }
}

/** Adds moves after `node`. With `keepsMainLine` they are a variation even at the main line's end. */
export function withMoves(tree: RecordTree, node: number, moves: string[], keepsMainLine: boolean): Edited {
  const editor = new Editor(tree);
  const last = nodesThrough(tree, 0).at(-1) ?? 0;
  for (const move of moves) {
    if (keepsMainLine && node === last) editor.add(node, { end: { verdict: null } });
    node = editor.follow(node, move);
  }
  return editor.finish(node);
}

/** Makes these moves and this end the main line. The moves that it leaves become a variation. */
export function withMainLine(tree: RecordTree, moves: string[], verdict: Verdict | null): Edited {
  const editor = new Editor(tree);
  let node = 0;
  for (const move of moves) editor.putFirst((node = editor.follow(node, move)), () => false);
  const end = editor.add(node, { end: { verdict } });
  editor.putFirst(end, () => false);
  if (!verdict && editor.childrenOf(node).length === 1) editor.remove(end);
  return editor.finish(node);
}

/** Makes the line through `node` the main line. */
export function promoted(tree: RecordTree, node: number): Edited {
  const editor = new Editor(tree);
  for (const step of pathTo(tree, node)) editor.putFirst(step, ({ end }) => end?.verdict);
  return editor.finish(node);
}

/** Takes away a move and all that follows it. */
export function without(tree: RecordTree, node: number): Edited {
  const editor = new Editor(tree);
  editor.remove(node);
  return editor.finish(tree.nodes[node]?.parent ?? 0);
}

/** If `whole` has the main line of `part` and all else that it says: for each node of `part`, that of `whole`. */
export function findWithin(whole: RecordTree, part: RecordTree): number[] | null {
  const text = JSON.stringify;
  const isAlike = text(lineThrough(whole).game) === text(lineThrough(part).game);
  if (!isAlike || !part.headers.every((header) => whole.headers.some((other) => text(other) === text(header))))
    return null;
  const [children, found] = [childrenOf(whole), [] as number[]];
  for (const { parent, ...said } of part.nodes) {
    const agrees = (index: number): boolean =>
      Object.entries(said).every(
        ([key, value]) => value === undefined || text(whole.nodes[index]?.[key as keyof typeof said]) === text(value),
      );
    const twin = (parent === null ? [0] : (children[found[parent] ?? 0] ?? [])).find(agrees);
    if (twin === undefined) return null;
    found.push(twin);
  }
  return found;
}
