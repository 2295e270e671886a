// ShogiHome's `engine.json`, from the engine's own answer to `usi`.

import { readFileSync } from "node:fs";

import createEngine from "../engine/shogihome";
import { WASM } from "./paths";

export async function manifest(): Promise<object> {
  const lines = await handshake();
  const id = (key: string): string | undefined =>
    lines.find((line) => line.startsWith(`id ${key} `))?.slice(`id ${key} `.length);
  const levels = [0, 4, 8, 12, 16, 20].map((level) => ({ label: `Lv.${level}`, values: { Skill_Level: level } }));
  return {
    abi: "shogihome-wasm-engine/1",
    module: "engine.js",
    moduleFormat: "esm",
    name: id("name"),
    author: id("author"),
    options: lines.filter((line) => line.startsWith("option ")).map(option),
    // ShogiHome links to these, and a browser shows a file only if it knows the extension.
    licenses: [
      { spdx: "MIT", file: "LICENSE.txt" },
      { subject: "Raion's libraries", spdx: "MIT AND Apache-2.0 AND BSD-3-Clause AND Unicode-3.0", file: "NOTICES.txt" },
    ],
    // ShogiHome stores a preset's id with its users' settings, so it may never change.
    presets: [{ id: "raion-v1", displayName: "Raion", tags: ["game", "research", "mate"], mobileGame: { levels } }],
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
