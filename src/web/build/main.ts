// Builds the parts that the arguments name, or else all of them.

import { buildPackage } from "./package";
import { buildPage } from "./page";
import { buildReview } from "./review";
import { buildWasm } from "./wasm";

const PARTS = { review: buildReview, wasm: buildWasm, package: buildPackage, page: buildPage };

const asked = process.argv.slice(2);
const unknown = asked.find((name) => !(name in PARTS));
if (unknown) throw new Error(`there is no part "${unknown}": choose from ${Object.keys(PARTS).join(", ")}`);
for (const [name, build] of Object.entries(PARTS)) {
  if (asked.length === 0 || asked.includes(name)) await build();
}
