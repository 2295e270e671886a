import { readFile, writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { top } from "./paths";

const FOLDER = top("src/web/review");

async function bundle(name: string): Promise<string> {
  const entryPoints = [`${FOLDER}/${name}`];
  const { outputFiles } = await build({ entryPoints, bundle: true, minify: true, target: "es2022", write: false });
  return outputFiles.map((file) => file.text.trimEnd()).join("");
}

/** Writes the template of `raion review --html`. It is committed, so that cargo needs only Rust. */
export async function buildReview(): Promise<void> {
  const [style, script] = await Promise.all([bundle("page.css"), bundle("main.ts")]);
  const frame = await readFile(`${FOLDER}/page.html`, "utf8");
  // A function, because `$` has a meaning in a replacement string.
  const page = frame.replace("/* style */", () => style).replace("/* script */", () => script);
  if (page.split("/* data */").length !== 2) throw new Error("the review page must have one place for its data");
  await writeFile(`${FOLDER}/page.generated.html`, page);
}
