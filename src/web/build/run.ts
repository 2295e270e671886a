import { execFileSync } from "node:child_process";

import { top } from "./paths";

/** Runs a program at the top of the repository, and gives what it prints. */
export function run(program: string, words: string[], environment: Record<string, string> = {}): string {
  return execFileSync(program, words, {
    cwd: top(""),
    env: { ...process.env, ...environment },
    encoding: "utf8",
    maxBuffer: Infinity,
    stdio: ["ignore", "pipe", "inherit"],
  });
}

/** Runs a script of one of the packages that the build has installed. */
export function runTool(script: string, words: string[]): void {
  process.stdout.write(run(process.execPath, [top(`src/web/node_modules/${script}`), ...words]));
}
