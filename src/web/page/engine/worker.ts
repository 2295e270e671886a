// The worker: it unpacks the engine, and passes messages to it and from it.

import createEngine from "../../engine/index";
import type { Engine, EngineOptions } from "../../engine/types";
import { decode } from "./base85";
import { causeOf, type Asking, type FromWorker, type ToWorker } from "./messages";
import { storageThrough } from "./storage";

/** An iPhone ends a tab at about 256 MB. The page, the engine and the finished table take the rest. */
const SOLVER_MEGABYTES = 135;

function tell(message: FromWorker, transfer: Transferable[] = []): void {
  postMessage(message, { transfer });
}

function abort(error: unknown): void {
  tell({ kind: "abort", cause: causeOf(error) });
}

function unpack(text: string): Promise<ArrayBuffer> {
  const bytes = decode(text);
  // Not through a Blob, which WebKit cannot read in the worker of a page from disk.
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

async function start(wasm: string): Promise<Engine> {
  const options: EngineOptions = {
    wasmBinary: await unpack(wasm),
    storage: storageThrough(tell),
    solverMemory: SOLVER_MEGABYTES,
    onTable: (news) => tell({ kind: "table", news }),
    onAbort: abort,
  };
  const engine = await createEngine(options);
  // The engine keeps its options, and has a copy of these megabytes.
  delete options.wasmBinary;
  engine.addMessageListener((line) => tell({ kind: "line", line }));
  return engine;
}

function answer(engine: Engine, { id, name, question }: Asking): void {
  engine.ask(name, question).then(
    (answer) => tell({ kind: "answer", id, answer }),
    // An engine that aborts rejects its questions too. By a timer the abort is told first, so they are asked again.
    (error: unknown) => setTimeout(() => tell({ kind: "refusal", id, cause: causeOf(error) })),
  );
}

let started: Promise<Engine> | undefined;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (data.kind === "start") started = start(data.wasm);
  else
    started
      ?.then((engine) => (data.kind === "ask" ? answer(engine, data) : engine.postMessage(data.line)))
      .catch(abort);
});
