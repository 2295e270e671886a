// What passes between the page and its worker.

import type { Questions } from "../../engine/questions";
import type { TableNews } from "../../engine/types";

export type Question = keyof Questions;

export interface Asking {
  kind: "ask";
  id: number;
  name: Question;
  question: Questions[Question][0];
}

/** Stores the `bytes` of a table, or without them asks for it. The `port` gets the reply. */
export interface StorageRequest {
  kind: "storage";
  name: string;
  bytes?: Uint8Array<ArrayBuffer>;
  port: MessagePort;
}

export type StorageReply = { bytes?: Uint8Array } | { cause: string };

/** `start` comes first, with the module gzipped and in Base85. */
export type ToWorker = { kind: "start"; wasm: string } | { kind: "command"; line: string } | Asking;

export type FromWorker =
  | { kind: "line"; line: string }
  | { kind: "answer"; id: number; answer: unknown }
  | { kind: "refusal"; id: number; cause: string }
  | { kind: "table"; news: TableNews }
  | { kind: "abort"; cause: string }
  | StorageRequest;

export function causeOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
