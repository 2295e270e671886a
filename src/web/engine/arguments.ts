// JavaScript checks no types, so the package does, at the call: a wrong value that got further would end the engine.

import type { EngineOptions } from "./types";

type Kind = "string" | "number" | "function" | "object";

/** No single allocation may pass 2 GB where addresses have 32 bits. */
const MOST_SOLVER_MEGABYTES = 2047;

export function check(value: unknown, kind: Kind, name: string): void {
  if (typeof value !== kind || value === null) throw refusal(name, kind === "object" ? "an object" : `a ${kind}`, value);
}

/** `null` stands for a missing option too. Unknown ones are left alone, since sites pass those of other engines. */
export function checkOptions(options: EngineOptions): void {
  check(options, "object", "createEngine's argument");
  const kinds = {
    locateFile: "function",
    variant: "string",
    storage: "object",
    solverMemory: "number",
    onTable: "function",
    onAbort: "function",
    printErr: "function",
  } satisfies Record<Exclude<keyof EngineOptions, "wasmBinary">, Kind>;
  for (const name of Object.keys(kinds) as (keyof typeof kinds)[]) {
    if (options[name] != null) check(options[name], kinds[name], `the option ${name}`);
  }
  const { solverMemory } = options;
  if (solverMemory != null && !(solverMemory >= 0 && solverMemory <= MOST_SOLVER_MEGABYTES)) {
    throw new RangeError(`the option solverMemory must be from 0 to ${MOST_SOLVER_MEGABYTES}, not ${solverMemory}`);
  }
  if (!options.storage) return;
  check(options.storage.get, "function", "storage.get");
  check(options.storage.set, "function", "storage.set");
}

/** A copy, so that the client may use its buffer again. */
export function copyOfBytes(value: unknown, name: string): Uint8Array<ArrayBuffer> {
  const bytes = asBytes(value);
  if (!bytes) throw refusal(name, "an ArrayBuffer or a view of one, such as a Uint8Array", value);
  return bytes.slice();
}

/** Never a Node `Buffer`, whose `slice` does not copy. */
export function asBytes(value: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(value)) return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
  return typeName(value).endsWith("ArrayBuffer") ? new Uint8Array(value as ArrayBufferLike) : undefined;
}

/** Unlike `instanceof`, this knows the values of another frame too. */
function typeName(value: unknown): string {
  return Object.prototype.toString.call(value).slice("[object ".length, -1);
}

function refusal(name: string, wanted: string, value: unknown): TypeError {
  return new TypeError(`${name} must be ${wanted}, not ${value == null ? value : typeName(value)}`);
}
