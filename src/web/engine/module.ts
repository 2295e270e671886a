// Finds `engine.wasm` and compiles it. A server may send anything in its place, so each error names the source.

import { copyOfBytes } from "./arguments";
import type { EngineOptions } from "./types";

const MAGIC = "\0asm";

export async function loadModule({ wasmBinary, locateFile }: EngineOptions): Promise<WebAssembly.Module> {
  if (wasmBinary != null) return compile(copyOfBytes(wasmBinary, "the option wasmBinary"), "wasmBinary");
  const address = locateFile
    ? new URL(locateFile("engine.wasm"), globalThis.location?.href ?? import.meta.url)
    : new URL("engine.wasm", import.meta.url);
  return compile(await read(address).catch(explain(`cannot load ${address}`)), address.href);
}

async function read(address: URL): Promise<Uint8Array<ArrayBuffer>> {
  if (address.protocol === "file:") {
    // Behind a variable, so that a bundler for the browser does not look for it.
    const files = "node:fs/promises";
    const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
    return readFile(address);
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function compile(bytes: Uint8Array<ArrayBuffer>, source: string): Promise<WebAssembly.Module> {
  const start = new TextDecoder().decode(bytes.subarray(0, 32));
  if (!start.startsWith(MAGIC)) {
    throw new Error(`${source} is not WebAssembly: it ${start ? `starts with ${JSON.stringify(start)}` : "is empty"}`);
  }
  const module = await WebAssembly.compile(bytes).catch(explain(`${source} is damaged, or needs a newer browser`));
  if (!WebAssembly.Module.exports(module).some(({ name }) => name === "solved_percent")) {
    throw new Error(`${source} is WebAssembly, but not Raion's`);
  }
  return module;
}

function explain(context: string): (cause: unknown) => never {
  return (cause) => {
    throw new Error(`${context}: ${cause instanceof Error ? cause.message : cause}`, { cause });
  };
}
