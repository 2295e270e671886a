// The npm package, which is also a folder that ShogiHome can load.

import { copyFileSync, readFileSync, writeFileSync } from "node:fs";

import { build } from "esbuild";

import { manifest } from "./manifest";
import { notices } from "./notices";
import { PACKAGE, top } from "./paths";
import { run, runTool } from "./run";

export async function buildPackage(): Promise<void> {
  const entry = top("src/web/engine/index.ts");
  const entryPoints = { raion: entry, engine: top("src/web/engine/shogihome.ts") };
  await build({ entryPoints, outdir: PACKAGE, bundle: true, format: "esm", target: "es2022" });
  const declarations = ["--declaration", "--emitDeclarationOnly", "--outDir", `${PACKAGE}/types`];
  const options = ["--strict", "--skipLibCheck", "--target", "es2022", "--module", "preserve"];
  runTool("typescript/bin/tsc", [entry, ...declarations, ...options, "--typeRoots", top("src/web/node_modules/@types")]);

  copyFileSync(top("LICENSE"), `${PACKAGE}/LICENSE.txt`);
  copyFileSync(top("docs/web.md"), `${PACKAGE}/README.md`);
  writeFileSync(`${PACKAGE}/NOTICES.txt`, notices());
  writeJson("package.json", {
    name: "raion",
    version: ofCrate("version"),
    description: ofCrate("description"),
    license: ofCrate("license"),
    type: "module",
    main: "raion.js",
    types: "types/index.d.ts",
    files: ["raion.js", "engine.*", "*.txt", "types/{index,json.generated,questions,types}.d.ts"],
    engines: { node: ">=20" },
  });
  writeJson("engine.json", await manifest());
  // npm runs this script, and names its own.
  run(process.execPath, [process.env.npm_execpath ?? "", "pack", PACKAGE, "--pack-destination", top("target/web"), "--silent"]);
}

function ofCrate(key: string): string | undefined {
  return new RegExp(`^${key} = "(.*)"`, "m").exec(readFileSync(top("Cargo.toml"), "utf8"))?.[1];
}

function writeJson(name: string, value: object): void {
  writeFileSync(`${PACKAGE}/${name}`, `${JSON.stringify(value, null, 2)}\n`);
}
