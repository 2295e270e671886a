// One instance of the WebAssembly module. `src/wasm/imports.rs` and `exports.rs` have the other side.

import { type CoroutineExports, Coroutines } from "./coroutines";
import type { Files } from "./files";
import { discard } from "./garbage";
import type { Scheduler } from "./scheduler";

interface Exports extends CoroutineExports {
  start(variant: number): number;
  exchange(): number;
  run(work: number): void;
  ask(question: number): void;
  solve(table: number): number;
  solved_percent(): number;
}

/** What an instance asks of its owner. A solver asks none of it. */
export interface Owner {
  nextCommand(): string | undefined;
  say(line: string): void;
  answer(json: string): void;
  complain(text: string): void;
  spawn(work: number): void;
  tableReady(variant: string): void;
  tableRefused(variant: string, cause: string): void;
  startSolver(table: string, fileName: string): Progress;
}

export interface Progress {
  /** 100 once it has ended. */
  percent: number;
  end(): void;
}

/** What the instances of one engine share. */
export interface Shared {
  module: WebAssembly.Module;
  scheduler: Scheduler;
  files: Files;
  /** The bytes that a solver may take. */
  solverMemory: number;
}

export interface Instance {
  exports: Exports;
  coroutines: Coroutines;
  /** A number by which the instance can read `text`. */
  lend(text: string): number;
}

/** Values that an instance knows by a number, which is never 0. */
class Handles<T> extends Map<number, T> {
  private last = 0;

  add(value: T | undefined): number {
    if (value === undefined) return 0;
    this.last = (this.last % 0x7fff_ffff) + 1;
    this.set(this.last, value);
    return this.last;
  }
}

/** For the hash table. It is well within what 32 bits address. */
const ENGINE_MEMORY = 512 << 20;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** An engine has an `owner`. A solver has none, and tells `onWrite` of its table. */
export async function instantiate(
  { module, scheduler, files, solverMemory }: Shared,
  { owner, onWrite }: { owner?: Owner; onWrite?: (bytes: Uint8Array<ArrayBuffer>) => void },
): Promise<Instance> {
  const [blobs, solvers] = [new Handles<Uint8Array>(), new Handles<Progress>()];
  const stashed = new Set<number>();
  const lend = (text: string | undefined): number => (text === undefined ? 0 : blobs.add(encoder.encode(text)));
  // An address above 2 GB arrives as a negative number.
  const view = (address: number, length: number): Uint8Array =>
    new Uint8Array(exports.memory.buffer, address >>> 0, length);
  const text = (address: number, length: number): string => decoder.decode(view(address, length));

  const host = {
    now: () => performance.now(),
    random: () => Math.random() * 2 ** 32,
    free_memory: () => (owner ? ENGINE_MEMORY : solverMemory),
    solver_memory: () => solverMemory,
    pause: (millis: number) => coroutines.pause(millis),
    spawn: (work: number) => owner?.spawn(work),

    open: (path: number, length: number) =>
      coroutines.block(async () => blobs.add(await files.open(text(path, length)))),
    write: (path: number, length: number, bytes: number, size: number) => {
      const copy = view(bytes, size).slice();
      files.write(text(path, length), copy);
      onWrite?.(copy);
    },
    stash: (bytes: number, size: number) => {
      const blob = blobs.add(view(bytes, size).slice());
      stashed.add(blob);
      return blob;
    },
    size: (blob: number) => blobs.get(blob)?.length,
    read: (blob: number, start: number, into: number, length: number) =>
      view(into, length).set(blobs.get(blob)?.subarray(start, start + length) ?? []),
    release: (blob: number) => {
      const bytes = blobs.get(blob);
      if (bytes && stashed.delete(blob)) discard(bytes);
      blobs.delete(blob);
    },

    next_command: () => lend(owner?.nextCommand()),
    say: (line: number, length: number) => owner?.say(text(line, length)),
    answer: (json: number, length: number) => owner?.answer(text(json, length)),
    complain: (message: number, length: number) => owner?.complain(text(message, length)),

    table_ready: (variant: number, length: number) => owner?.tableReady(text(variant, length)),
    table_refused: (variant: number, length: number, cause: number, size: number) =>
      owner?.tableRefused(text(variant, length), text(cause, size)),
    start_solver: (table: number, size: number, fileName: number, length: number) =>
      solvers.add(owner?.startSolver(text(table, size), text(fileName, length))),
    solver_progress: (solver: number) => solvers.get(solver)?.percent,
    end_solver: (solver: number) => {
      solvers.get(solver)?.end();
      solvers.delete(solver);
    },
  };
  const exports = (await WebAssembly.instantiate(module, { host })).exports as unknown as Exports;
  const coroutines = new Coroutines(exports, scheduler, owner ? "foreground" : "background");
  return { exports, coroutines, lend };
}
