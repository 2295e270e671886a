// ShogiHome's `engine.json`, from the engine's own answer to `usi`.

import { readFileSync } from "node:fs";

import createEngine from "../engine/index";
import { WASM } from "./paths";

/** ShogiHome stores a preset's id with its users' settings, so none may ever change. */
const LEVELS = { "raion-v1": 20, "raion-level-12-v1": 12, "raion-level-6-v1": 6, "raion-level-0-v1": 0 };

export async function manifest(): Promise<object> {
  const lines = await handshake();
  const id = (key: string): string | undefined =>
    lines.find((line) => line.startsWith(`id ${key} `))?.slice(`id ${key} `.length);
  return {
    abi: "shogihome-wasm-engine/2",
    module: "raion.js",
    moduleFormat: "esm",
    name: id("name"),
    author: id("author"),
    options: lines.filter((line) => line.startsWith("option ")).map(option),
    presets: Object.entries(LEVELS).map(([id, level]) => ({
      id,
      displayName: level === 20 ? "Raion" : `Raion (level ${level})`,
      values: { USI_Variant: "shogi", Skill_Level: level, Threads: 1 },
    })),
  };
}

async function handshake(): Promise<string[]> {
  const engine = await createEngine({ wasmBinary: readFileSync(WASM) });
  const lines: string[] = [];
  await new Promise<void>((resolve) => {
    engine.addMessageListener((line) => (line === "usiok" ? resolve() : lines.push(line)));
    engine.postMessage("usi");
  });
  engine.terminate();
  return lines;
}

function option(line: string): object {
  const words = line.split(" ");
  const after = (key: string): string[] => words.filter((_, index) => words[index - 1] === key);
  const [[name], [type], [usual]] = [after("name"), after("type"), after("default")];
  if (type === "spin") return { name, type, default: Number(usual), min: Number(after("min")), max: Number(after("max")) };
  return { name, type, default: usual === "<empty>" ? "" : usual, ...(type === "combo" && { vars: after("var") }) };
}
