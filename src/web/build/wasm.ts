// The crate as WebAssembly, in a form whose calls can be suspended.

import { existsSync, mkdirSync } from "node:fs";

import { PACKAGE, top, WASM } from "./paths";
import { run, runTool } from "./run";

export const TARGET = "wasm32-unknown-unknown";
export const FEATURES = ["--locked", "--no-default-features", "--features", "web"];

/**
 * Asyncify slows each function that may be under way at a suspension, and takes any indirect call
 * for one that may suspend. These make such calls, but never to the host.
 */
const NEVER_SUSPENDED = [
  ...["*4core9panicking*", "*3std9panicking*", "*4core3fmt*", "*5alloc3fmt*", "*alloc_error*"],
  // Its caller in the mate solver is so large that it alone would double the time that Asyncify takes.
  "*generate_irregular_checks*",
];

export function buildWasm(): void {
  if (!existsSync(run("rustc", ["--print", "target-libdir", "--target", TARGET]).trim())) {
    run("rustup", ["target", "add", TARGET]);
  }
  const output = ["--lib", "--crate-type", "cdylib", "--target", TARGET, "--target-dir", "target", "--profile", "web"];
  run("cargo", ["rustc", ...FEATURES, ...output], {
    RUSTFLAGS: "-C target-feature=+simd128 -C link-arg=--export=__stack_pointer",
  });
  mkdirSync(PACKAGE, { recursive: true });
  runTool("binaryen/bin/wasm-opt", [
    top(`target/${TARGET}/web/raion.wasm`),
    "--asyncify",
    "--pass-arg=asyncify-imports@host.pause,host.open",
    `--pass-arg=asyncify-removelist@${NEVER_SUSPENDED.join(",")}`,
    "-O1",
    "--output",
    WASM,
  ]);
}
