import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

import { builtIn, engine } from "./page.js";

const bytes = [...readFileSync(new URL("games.ini", import.meta.url))];
const { games, refusals } = await engine.ask("readGames", { bytes });
assert.deepEqual(refusals, []);

/** The rules of the built-in games and of those in games.ini, by name. */
export const GAMES = Object.fromEntries([...builtIn, ...games].map((rules) => [rules.id, rules]));
