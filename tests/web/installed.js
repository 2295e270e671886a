// The packed tarball, installed in an empty folder as a user would install it.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { Client } from "./client.js";

export const top = fileURLToPath(new URL("../../", import.meta.url));
export const folder = mkdtempSync(join(tmpdir(), "raion-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const built = join(top, "target/web");
const tarball = readdirSync(built).find((name) => name.endsWith(".tgz"));
execFileSync("npm", ["install", "--prefix", folder, "--offline", "--no-audit", join(built, tarball)]);
writeFileSync(join(folder, "main.mjs"), 'export { default } from "raion";');
export const createEngine = (await import(pathToFileURL(join(folder, "main.mjs")))).default;

const running = [];
afterEach(() => running.splice(0).forEach((engine) => engine.terminate()));

export async function start(options) {
  running.push(await createEngine(options));
  return new Client(running.at(-1));
}
