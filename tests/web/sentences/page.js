// The page's own words, rule book and coach, bundled to run without a browser.

import { createRequire } from "node:module";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { createEngine, folder, top } from "../installed.js";

const resolveDir = join(top, "src/web/page");
const { build } = createRequire(join(resolveDir, "main.js"))("esbuild");

const ENTRY = `
  export * as controls from "./views/parts/controls";
  export * as drawings from "./views/parts/drawings";
  export * from "./words/coaching";
  export * from "./words/naming";
  export { effect } from "@preact/signals";
  export { host } from "./engine/client";
  export { chance, warning } from "./state/coach";
  export { newGame, resolveGame } from "./state/games";
  export { awaitsCoach, personsTurn, played } from "./state/play";
  export { settings, words } from "./state/settings";
  export { RuleBook } from "./views/learn/rules";
  export { Zone } from "./views/parts/sketches";`;

/** In place of the worker, and of the game in progress. */
const STUBS = {
  "engine/client.ts": `
    export const host = {};
    export const ask = (name, question) => host.engine.ask(name, question);
    export const [on, send] = [() => {}, () => {}];
    export class Refusal extends Error {}`,
  "state/play.ts": `
    import { signal } from "@preact/signals";
    export const [awaitsCoach, hasCoach, isBeginner] = [signal(false), signal(true), signal(false)];
    export const personsTurn = signal(null);
    export const played = { current: signal(null) };
    export const seat = { update: (change) => (awaitsCoach.value = change.awaitsCoach) };`,
};

function stub(bundler) {
  for (const [path, contents] of Object.entries(STUBS)) {
    bundler.onLoad({ filter: new RegExp(`page/${path}$`) }, () => ({ contents, resolveDir }));
  }
}

const storage = { getItem: () => null, setItem() {} };
for (const [name, value] of Object.entries({ localStorage: storage, sessionStorage: storage, addEventListener() {} })) {
  Object.defineProperty(globalThis, name, { value });
}

const outfile = join(folder, "page.mjs");
const plugins = [{ name: "stubs", setup: stub }];
await build({ stdin: { contents: ENTRY, resolveDir }, bundle: true, format: "esm", plugins, outfile });

export const page = await import(pathToFileURL(outfile));
page.settings.update({ language: "en" });

export const engine = (page.host.engine = await createEngine());
engine.postMessage("setoption name Tablebase value off");
after(() => engine.terminate());

export const builtIn = await engine.ask("games", {});

/** A game after `moves`, as the page holds it. */
export function resolve(variant, start = null, moves = []) {
  return page.resolveGame({ ...page.newGame(variant, start), moves });
}

const isMute = new Set([...Object.values(page.drawings), ...Object.values(page.controls)]);

/** Each paragraph of a game's rules, with the piece that heads it and the stars in the picture before it. */
export async function ruleBook(rules) {
  const passages = [];
  let context = {};
  const textOf = ({ children }) => [children].flat(Infinity).filter(Boolean).join("").trim();
  function visit(node) {
    if (Array.isArray(node)) return node.forEach(visit);
    if (!node?.type || isMute.has(node.type)) return;
    const { type, props } = node;
    if (type === page.Zone) context.stars = props.squares;
    else if (typeof type === "function") visit(type(props));
    else if (type === "h2") context = {};
    else if (type === "h3") context.heading = textOf(props);
    else if (type === "p" || typeof props.children === "string") passages.push({ ...context, text: textOf(props) });
    else visit(props.children);
  }
  visit(page.RuleBook({ start: await resolve(rules) }));
  return passages;
}

/** Waits for a condition on the page's signals. */
async function until(holds) {
  let stop;
  await new Promise((done) => (stop = page.effect(() => void (holds() && done()))));
  stop();
}

/** The capture that the coach points out to the player whose turn it is. There must be one. */
export async function chanceIn(resolved) {
  page.personsTurn.value = resolved;
  await until(() => page.chance.value);
  return page.chance.value;
}

/** What the coach makes of the last move: a warning with the proof that "Show me" plays, or `null`. */
export async function warningOf(resolved) {
  page.played.current.value = resolved;
  page.awaitsCoach.value = true;
  await until(() => page.warning.value || !page.awaitsCoach.value);
  const warning = page.warning.value;
  page.awaitsCoach.value = false;
  return warning && { ...warning, text: page.warningText(resolved, warning.harm) };
}
