// The page's end of the worker. An engine that aborts is replaced, and asked again what it left unanswered.

import { signal } from "@preact/signals";
import type { Questions } from "../../engine/questions";
import type { TableNews } from "../../engine/types";
import { causeOf, type Asking, type FromWorker, type Question, type ToWorker } from "./messages";
import { serveStorage } from "./storage";

/** So many aborts within `ABORT_MEMORY_MS` are the end. */
const MOST_ABORTS = 4;
const ABORT_MEMORY_MS = 60_000;

/** The engine's "no" to a question, as opposed to its failure. */
export class Refusal extends Error {}

interface Pending {
  asking: Asking;
  resolve(answer: never): void;
  reject(error: Error): void;
}

interface Events {
  line: string;
  table: TableNews;
  restart: null;
}

/** Why there is no engine, once the page has given up on it. */
export const failure = signal<string | null>(null);

const events = new EventTarget();
const pending = new Map<number, Pending>();
let aborts: number[] = [];
let nextId = 0;
let worker: Worker | null = null;

export function on<Name extends keyof Events>(name: Name, listener: (detail: Events[Name]) => void): void {
  events.addEventListener(name, (event) => listener((event as CustomEvent<Events[Name]>).detail));
}

function emit<Name extends keyof Events>(name: Name, detail: Events[Name]): void {
  events.dispatchEvent(new CustomEvent(name, { detail }));
}

function post(message: ToWorker): void {
  worker?.postMessage(message);
}

function receive(message: FromWorker): void {
  switch (message.kind) {
    case "line":
      return emit("line", message.line);
    case "table":
      return emit("table", message.news);
    case "storage":
      return void serveStorage(message);
    case "abort":
      return restart(message.cause);
    case "answer":
      pending.get(message.id)?.resolve(message.answer as never);
      break;
    case "refusal":
      pending.get(message.id)?.reject(new Refusal(message.cause));
  }
  pending.delete(message.id);
}

/** The text of one of the blocks that the build puts in the page. */
export function embedded(id: "worker" | "wasm" | "licences"): string {
  return document.getElementById(id)?.textContent ?? "";
}

let script: string | undefined;

export function startEngine(): void {
  try {
    script ??= URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));
    worker = new Worker(script);
  } catch (error) {
    failure.value = causeOf(error);
    return;
  }
  worker.onmessage = ({ data }: MessageEvent<FromWorker>) => receive(data);
  worker.onerror = (event) => {
    event.preventDefault();
    restart(event.message);
  };
  post({ kind: "start", wasm: embedded("wasm") });
}

function restart(cause: string): void {
  if (worker) {
    worker.onmessage = worker.onerror = null;
    worker.terminate();
    worker = null;
  }
  aborts = [...aborts.filter((time) => Date.now() - time < ABORT_MEMORY_MS), Date.now()];
  if (aborts.length >= MOST_ABORTS) {
    failure.value = cause;
    return;
  }
  startEngine();
  emit("restart", null);
  for (const { asking } of pending.values()) post(asking);
}

export function send(line: string): void {
  post({ kind: "command", line });
}

/** Throws instead of answering if the answer is no longer wanted by then. */
export async function ask<Name extends Question>(
  name: Name,
  question: Questions[Name][0],
  abort?: AbortSignal,
): Promise<Questions[Name][1]> {
  const asking: Asking = { kind: "ask", id: nextId++, name, question };
  const answer = await new Promise<Questions[Name][1]>((resolve, reject) => {
    pending.set(asking.id, { asking, resolve, reject });
    post(asking);
  });
  abort?.throwIfAborted();
  return answer;
}
