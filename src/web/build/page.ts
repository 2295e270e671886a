// The board as one HTML file, which holds its script, its styles, its worker and the engine.

import { createHash } from "node:crypto";
import { readdir, readFile, writeFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { encode } from "../page/engine/base85";
import { PACKAGE, PAGE, top, WASM } from "./paths";

const MOST_BYTES = 6_000_000;
const WEB = top("src/web");

interface Bundle {
  text: string;
  /** The folders of the libraries in it. */
  libraries: string[];
}

/** esbuild escapes whatever would end the `script` or `style` element. */
async function bundle(entry: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    absWorkingDir: WEB,
    entryPoints: [`page/${entry}`],
    bundle: true,
    minify: true,
    format: "iife",
    target: ["chrome111", "firefox121", "safari16.4"],
    // Chromium keeps the page's source, and takes two bytes for each character unless all are ASCII.
    charset: "ascii",
    legalComments: "none",
    // The worker is given the module, and has no address to find it from.
    define: { "import.meta.url": '""' },
    external: ["node:*"],
    metafile: true,
    write: false,
  });
  const libraries = Object.keys(metafile.inputs).flatMap(
    (path) => /^node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
  return { text: outputFiles.map(({ text }) => text).join(""), libraries };
}

async function noticesIn(folder: string, title: string): Promise<string[]> {
  const names = (await readdir(folder)).filter((name) => /licen[cs]e|notice/i.test(name));
  return Promise.all(names.map(async (name) => `== ${title} ==\n\n${await readFile(`${folder}/${name}`, "utf8")}`));
}

async function licences(libraries: string[]): Promise<string> {
  const notices = [...new Set(libraries)]
    .sort()
    .map((folder) => noticesIn(`${WEB}/${folder}`, folder.replace("node_modules/", "")));
  return (await Promise.all([noticesIn(PACKAGE, "Raion"), ...notices])).flat().join("\n");
}

/** In ASCII, and with nothing that could end an element. */
function escapedJson(text: string): string {
  const escape = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(text).replace(/[<\u0080-\uffff]/g, escape);
}

/** It lets nothing reach the network, and no script run but the page's own. */
function policy(script: string): string {
  return [
    "default-src 'none'",
    `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
    "worker-src blob:",
    "style-src 'unsafe-inline'",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ].join("; ");
}

export async function buildPage(): Promise<void> {
  const [script, worker, style] = await Promise.all([
    bundle("main.tsx"),
    bundle("engine/worker.ts"),
    bundle("styles/page.css"),
  ]);
  const notices = await licences([...script.libraries, ...worker.libraries]);
  const page = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy(script.text)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="theme-color" content="#fff8e9">
<title>Raion</title>
<link rel="icon" href="data:image/svg+xml;base64,${await readFile(`${WEB}/page/favicon.svg`, "base64")}">
<style>${style.text}</style>
<div id="app"></div>
<noscript>Raion needs JavaScript.</noscript>
<script type="application/json" id="licences">${escapedJson(notices)}</script>
<script type="text/plain" id="worker">${worker.text}</script>
<script type="text/plain" id="wasm">${encode(gzipSync(await readFile(WASM), { level: 9 }))}</script>
<script>${script.text}</script>
`;
  const size = Buffer.byteLength(page);
  if (size >= MOST_BYTES) throw new Error(`the page has ${size} bytes, and must have under ${MOST_BYTES}`);
  await writeFile(PAGE, page);
}
