// The package's entry. Its declarations are published, and Node's rules for those need extensions.

import { Session } from "./session";
import type { Engine, EngineOptions } from "./types.js";

export type * from "./questions.js";
export type * from "./types.js";

/** Starts an engine in the calling thread. It works in short turns, so the thread stays responsive. */
export default async function createEngine(options: EngineOptions = {}): Promise<Engine> {
  const session = new Session(options);
  await session.start(await WebAssembly.compile(options.wasmBinary ?? (await load(options))));
  return {
    postMessage: (command) => session.post(command),
    addMessageListener: (listener) => void session.listeners.add(listener),
    removeMessageListener: (listener) => void session.listeners.delete(listener),
    terminate: () => session.end(),
    ask: (name, question) => session.ask(name, question),
    FS: session.files,
  };
}

async function load({ locateFile }: EngineOptions): Promise<BufferSource> {
  const address = locateFile
    ? new URL(locateFile("engine.wasm"), globalThis.location?.href ?? import.meta.url)
    : new URL("engine.wasm", import.meta.url);
  if (address.protocol === "file:") {
    // Behind a variable, so that a bundler for the browser does not look for it.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${address}: status ${response.status}`);
  return response.arrayBuffer();
}
