import { fileURLToPath } from "node:url";

/** A path from the top of the repository. */
export function top(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export const PACKAGE = top("target/web/package");
export const WASM = `${PACKAGE}/raion.wasm`;
export const PAGE = top("target/web/raion.html");
