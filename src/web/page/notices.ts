// Messages that stay until they are dismissed.

import { signal } from "@preact/signals";
import { causeOf } from "./engine/messages";
import type { Words } from "./words/en";

export interface Notice {
  topic: keyof Words["notices"];
  /** In English, as the engine or the browser gave it. */
  cause?: string;
  /** Puts back what was replaced. */
  undo?: () => void;
}

const LONGEST_CAUSE = 300;

export const notices = signal<Notice[]>([]);

export function dismiss(...topics: Notice["topic"][]): void {
  const kept = notices.peek().filter(({ topic }) => !topics.includes(topic));
  if (kept.length < notices.peek().length) notices.value = kept;
}

/** Replaces any notice on the same topic. */
export function notify(notice: Notice): void {
  notices.value = [...notices.peek().filter(({ topic }) => topic !== notice.topic), notice];
}

export function complain(topic: Notice["topic"], error: unknown): void {
  const cause = causeOf(error);
  notify({ topic, cause: cause.length > LONGEST_CAUSE ? `${cause.slice(0, LONGEST_CAUSE)}…` : cause });
}
