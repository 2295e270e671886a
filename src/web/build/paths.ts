import { fileURLToPath } from "node:url";

/** A path from the top of the repository. */
export function top(path: string): string {
  return fileURLToPath(new URL(`../../../${path}`, import.meta.url));
}

export const PACKAGE = top("target/web/package");
/** ShogiHome expects it to be named as `engine.js` is. */
export const WASM = `${PACKAGE}/engine.wasm`;
export const PAGE = top("target/web/raion.html");
