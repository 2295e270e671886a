// Reads text back into what it says, by templates such as "Give check {once|<n> times}, and you win."

import assert from "node:assert/strict";

import { page } from "./page.js";

const CHOICE = /\{(.*?)\}/g;

const escaped = (text) => text.replace(/[.?+*()[\]]/g, "\\$&");

/** Each piece's name as the page gives it now, with its face. */
export function facesByName(rules) {
  const faces = new Map(rules.faces.map(({ id }) => [page.pieceName(rules, id), id]));
  assert.equal(faces.size, rules.faces.length, "two pieces have one name");
  return faces;
}

/** For each blank, what may fill it and what that stands for. */
function blanksOf(rules) {
  const faces = facesByName(rules);
  const names = [...faces.keys()].sort((one, other) => other.length - one.length);
  const name = `(?:${names.map(escaped).join("|")})`;
  const withArticle = names.map((name) => `[Aa]${/^[aeiou]/.test(name) ? "n" : ""} ${escaped(name)}`);
  return {
    king: [escaped(page.pieceName(rules, rules.faces.find(({ isKing }) => isKing).id))],
    piece: [name, (text) => faces.get(text)],
    "a piece": [withArticle.join("|"), (text) => faces.get(text.replace(/\w+ /, ""))],
    pieces: [`${name}(?:(?:, | or )${name})*`, (text) => text.split(/, | or /).map((name) => faces.get(name))],
    n: ["\\d+", Number],
    square: ["\\d[a-i]", String],
    ways: ["[a-z, ]+?", (text) => text.split(/, | or /)],
  };
}

/** One for a template, and one for each wording of each of its choices. */
export function kindsOf(template) {
  const choices = [...template.matchAll(CHOICE)];
  return [template, ...choices.flatMap(([, all]) => all.split("|").map((one) => `${template} (with "${one}")`))];
}

function compile(template, blanks) {
  const groups = [];
  const fill = (text) =>
    escaped(text).replace(/<(.*?)>/g, (_, blank) => {
      const [pattern, value] = blanks[blank];
      if (value) groups.push({ value });
      return value ? `(${pattern})` : pattern;
    });
  const wording = (choice) => (groups.push({ choice }), `(${fill(choice)})`);
  const parts = template
    .split(CHOICE)
    .map((part, at) => (at % 2 ? `(?:${part.split("|").map(wording).join("|")})` : fill(part)));
  return { template, groups, pattern: new RegExp(`^${parts.join("")}(?: +|$)`) };
}

/**
 * Makes a function that cuts a text into `templates`, and throws if anything is left. The `values` of each part are its
 * choices, as the template words them, and its blanks other than the king, from left to right.
 */
export function reader(templates, rules) {
  const blanks = blanksOf(rules);
  const compiled = templates.map((template) => compile(template, blanks));
  return function read(text) {
    if (text === "") return [];
    const { template, groups, pattern } =
      compiled.find(({ pattern }) => pattern.test(text)) ?? assert.fail(`no known claim: ${text}`);
    const [whole, ...found] = pattern.exec(text);
    const filled = groups.map((group, at) => ({ ...group, text: found[at] })).filter(({ text }) => text !== undefined);
    const choices = filled.filter(({ value }) => !value);
    const part = {
      template,
      text: whole.trim(),
      values: filled.map(({ choice, value, text }) => choice ?? value(text)),
      kinds: [template, ...choices.map(({ choice }) => `${template} (with "${choice}")`)],
    };
    return [part, ...read(text.slice(whole.length))];
  };
}
