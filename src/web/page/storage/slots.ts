// What each screen of this tab has open: an entry of the list, or something new that is not yet worth one.

import { computed, signal, type ReadonlySignal } from "@preact/signals";
import * as v from "valibot";
import { content, type Content, type Entry } from "./entries";
import { load, remove, save } from "./library";
import { perTab } from "./stored";

const NAMES = ["play", "analyse", "editor", "maker"] as const;
type Name = (typeof NAMES)[number];

type Held = Entry | { id?: undefined; content: Content };

/** An entry's id, or else the content itself. */
const pointer = v.optional(v.union([v.string(), content]));
const pointers = perTab("open", v.object({ play: pointer, analyse: pointer, editor: pointer, maker: pointer }), {});
const held = signal<Partial<Record<Name, Held>>>({});

function hold(names: Name[], next: Held | undefined): void {
  pointers.update(Object.fromEntries(names.map((name) => [name, next?.id ?? next?.content])));
  held.value = { ...held.peek(), ...Object.fromEntries(names.map((name) => [name, next])) };
}

function holdersOf(id: string): Name[] {
  return NAMES.filter((name) => held.peek()[name]?.id === id);
}

export async function restoreSlots(): Promise<void> {
  const restore = async (name: Name): Promise<[Name, Held | undefined]> => {
    const content = pointers.peek()[name];
    return [name, typeof content === "string" ? await load(content) : content && { content }];
  };
  held.value = Object.fromEntries(await Promise.all(NAMES.map(restore)));
}

export function deleteEntry(id: string): Promise<void> {
  hold(holdersOf(id), undefined);
  return remove(id);
}

export interface Slot<T> {
  content: ReadonlySignal<T | null>;
  /** Its entry, if it has been saved. */
  entry(): Entry | undefined;
  /** Starts on something new, which enters the list with its first change. */
  begin(content: T): void;
  change(content: T): void;
  /** Without an entry it is left empty. What it held stays in the list. */
  open(entry?: Entry): void;
}

export function slot<T extends Content>(name: Name, ...kinds: T["kind"][]): Slot<T> {
  const fits = (content: Content | undefined): content is T => kinds.some((kind) => kind === content?.kind);
  const entry = (): Entry | undefined => {
    const now = held.peek()[name];
    return now?.id === undefined ? undefined : now;
  };
  return {
    content: computed(() => {
      const content = held.value[name]?.content;
      return fits(content) ? content : null;
    }),
    entry,
    begin: (content) => hold([name], { content }),
    change(content) {
      const before = entry();
      // Play and Analyse may have the same game open.
      hold(before ? holdersOf(before.id) : [name], save(content, before));
    },
    open: (next) => hold([name, ...(next ? holdersOf(next.id) : [])], next),
  };
}
