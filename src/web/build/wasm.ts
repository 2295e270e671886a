// The crate as WebAssembly, in a form whose calls can be suspended.

import { existsSync, mkdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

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
  // The places of panics would otherwise name the builder's home, which may have spaces in it.
  const crates = join(process.env["CARGO_HOME"] ?? join(homedir(), ".cargo"), "registry", "src");
  const flags = ["-Ctarget-feature=+simd128", "-Clink-arg=--export=__stack_pointer"];
  run("cargo", ["rustc", ...FEATURES, ...output], {
    CARGO_ENCODED_RUSTFLAGS: [...flags, `--remap-path-prefix=${crates}=crates`].join("\x1f"),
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
