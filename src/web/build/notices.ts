// The licences of the libraries that the package holds.

import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { top } from "./paths";
import { run } from "./run";
import { FEATURES, TARGET } from "./wasm";

interface Crate {
  name: string;
  version: string;
  license: string;
  manifest_path: string;
}

export function notices(): string {
  const edges = ["--edges", "normal,no-proc-macro", "--prefix", "none"];
  const linked = run("cargo", ["tree", ...FEATURES, "--target", TARGET, ...edges]).split("\n").slice(1);
  const metadata = run("cargo", ["metadata", ...FEATURES, "--filter-platform", TARGET, "--format-version", "1"]);
  const crates = (JSON.parse(metadata) as { packages: Crate[] }).packages
    .filter(({ name, version }) => linked.some((line) => line.startsWith(`${name} v${version}`)))
    .map(({ name, license, manifest_path }) => notice(`${name} (${license})`, dirname(manifest_path)));
  return [...crates, notice("idb-keyval (Apache-2.0)", top("src/web/node_modules/idb-keyval"))].join("\n");
}

/** Where a library offers a choice, Raion takes the MIT licence. */
function notice(title: string, folder: string): string {
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  const chosen = files.some((file) => /mit/i.test(file)) ? files.filter((file) => !/apache|zlib/i.test(file)) : files;
  return [`== ${title}\n`, ...chosen.map((file) => readFileSync(join(folder, file), "utf8"))].join("\n");
}
