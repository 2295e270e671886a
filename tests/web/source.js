// Modules of the page's source that need no browser.

import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const web = new URL("../../src/web/", import.meta.url);
const { buildSync } = createRequire(web)("esbuild");

export function importSource(path) {
  const entryPoints = [fileURLToPath(new URL(path, web))];
  const [{ text }] = buildSync({ entryPoints, bundle: true, format: "esm", write: false }).outputFiles;
  return import(`data:text/javascript,${encodeURIComponent(text)}`);
}

/** A seeded source of whole numbers below a bound. */
export function randomFrom(seed) {
  return (bound) => (seed = (seed * 48_271) % 0x7fff_ffff) % bound;
}
