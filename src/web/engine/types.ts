import type { Questions } from "./questions.js";

export type Listener = (line: string) => void;

/** Where solved tables are kept from one visit to the next. */
export interface TableStorage {
  get(name: string): Promise<Uint8Array | undefined>;
  set(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void>;
}

/** News of the table of a small game. */
export type TableNews = { variant: string } & (
  | { state: "solving"; percent: number }
  /** From now on the game is played perfectly. */
  | { state: "ready" }
  /** The stored table is of no use, so it is solved again. */
  | { state: "damaged" }
  /** The table serves, but the next visit must solve it again. */
  | { state: "unsaved"; cause: string }
  /** There is too little memory to solve it, so the game is played by search. */
  | { state: "failed"; cause: string }
);

export interface EngineOptions {
  /** The contents of `engine.wasm`. Without it the file is loaded from beside the module. */
  wasmBinary?: ArrayBuffer | Uint8Array<ArrayBuffer>;
  /** Gives the address of `engine.wasm`, where it is elsewhere. */
  locateFile?: (name: string) => string;
  /** The game for a client that names none, as with `raion --variant`. */
  variant?: string;
  /** By default IndexedDB, where there is one. With `null`, tables last as long as the engine. */
  storage?: TableStorage | null;
  /** The megabytes that solving a table may take, by default 512. A game that needs more is played by search. */
  solverMemory?: number;
  onTable?: (news: TableNews) => void;
  /** Hears of a fault that ends the engine. By default that is thrown from a timer. */
  onAbort?: (error: unknown) => void;
  /** Takes diagnostics. By default they are dropped. */
  printErr?: (line: string) => void;
}

/** Files for the options that name one, such as `EvalFile` and `VariantPath`. */
export interface FileSystem {
  /** Does nothing, as `mkdirTree`: a file needs no directory. */
  mkdir(path: string): void;
  mkdirTree(path: string): void;
  /** The data is copied. */
  writeFile(path: string, data: ArrayBufferLike | ArrayBufferView | string): void;
}

/** A call with an argument of the wrong type throws a `TypeError`, or rejects with one, and the engine goes on. */
export interface Engine {
  /** Sends one or more lines of USI, UCI or XBoard. After `quit` the engine says nothing more. */
  postMessage(command: string): void;
  addMessageListener(listener: Listener): void;
  removeMessageListener(listener: Listener): void;
  /** Ends the engine at once, and frees its memory. */
  terminate(): void;
  /** Answers a question about a game, also during a search. */
  ask<Name extends keyof Questions>(name: Name, question: Questions[Name][0]): Promise<Questions[Name][1]>;
  FS: FileSystem;
}
