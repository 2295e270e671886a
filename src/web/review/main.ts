// The page of `raion review --html`. It only shows what the engine has worked out.

import { Board } from "../board/board";
import { html } from "../board/dom";
import { Graph } from "../board/graph";
import { hasModifier } from "../board/keys";
import type { Arrow, BoardWords } from "../board/props";
import type { Frame, ReviewedMove, ReviewPage } from "../engine/json.generated";

function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** All text goes in this way, so none is taken for markup. */
function write(id: string, text: string | null): void {
  byId(id).textContent = text;
}

const WORDS: BoardWords = {
  board: "Board",
  hand: (side) => `Hand of the ${side} player`,
  piece: (side, face) => `${face.name} of the ${side} player`,
  movesAs: (face) => `moves as the ${face.name}`,
  empty: "empty",
  target: "can be reached",
  lastMove: "last move",
  inCheck: "in check",
  chooseFace: "Which face?",
  cancel: "Cancel",
  checksLeft: (count) => `Checks to give: ${count}`,
};

const page = JSON.parse(byId("data").textContent) as ReviewPage;
const { review, rules, frames } = page;
const last = review.moves.length;
const mistakes = review.moves.filter((entry) => entry.mark).map((entry) => entry.number);
const board = new Board(byId("board"));
const graph = new Graph(byId("graph"));
const rows = review.moves.map(drawRow);
let current = 0;

function drawRow(entry: ReviewedMove): HTMLElement {
  const cells = [String(entry.number), entry.move, entry.mark ?? "", entry.value, entry.best, entry.best_value];
  const row = html("tr", { class: entry.player }, ...cells.map((text) => html("td", {}, text)));
  row.classList.toggle("mistake", entry.mark !== null);
  row.onclick = () => show(entry.number);
  return row;
}

function showFrame(frame: Frame): void {
  const { scene: view, played, better, caption, refutation } = frame;
  const winner = frame === frames.at(-1) ? review.result?.winner : null;
  const arrows: Arrow[] = [];
  if (better) arrows.push({ move: better, kind: "advice" });
  if (refutation[0]?.played) arrows.push({ move: refutation[0].played, kind: "threat" });
  board.show({ rules, view, viewer: "first", look: "animals", words: WORDS, lastMove: played, arrows, winner });
  write("caption", caption);
}

/** A button for each move of the line that punishes a move, which puts it on the board. */
function showRefutation(line: Frame[], moves: string[]): void {
  const buttons = line.map((frame, index) => {
    const button = html("button", { "aria-pressed": "false" }, moves[index] ?? "");
    button.onclick = () => {
      for (const other of buttons) other.ariaPressed = String(other === button);
      showFrame(frame);
    };
    return button;
  });
  const more = moves.length > buttons.length ? ["…"] : [];
  byId("refutation").replaceChildren(...(buttons.length > 0 ? ["Punished by", ...buttons, ...more] : []));
}

/** Shows the position after so many moves. */
function show(number: number): void {
  rows[current - 1]?.removeAttribute("aria-current");
  current = Math.max(0, Math.min(last, number));
  const [frame, entry, row] = [frames[current] ?? frames[0], review.moves[current - 1], rows[current - 1]];
  showFrame(frame);
  write("advice", frame.advice);
  byId("notes").classList.toggle("mistake", mistakes.includes(current));
  showRefutation(frame.refutation, entry?.refutation ?? []);
  write("comment", (entry ?? review).comment);
  graph.show({
    heights: frames.map(({ height }) => height),
    marks: [null, ...review.moves.map(({ mark }) => mark)],
    current,
    label: "The value after each move",
    onPick: show,
  });
  row?.setAttribute("aria-current", "step");
  byId("list").scrollTop = (row?.offsetTop ?? 0) - byId("list").clientHeight / 2;
}

const actions = [
  { id: "start", key: "Home", goal: () => 0 },
  { id: "back", key: "ArrowLeft", goal: () => current - 1 },
  { id: "next", key: "ArrowRight", goal: () => current + 1 },
  { id: "end", key: "End", goal: () => last },
  { id: "mistake", key: null, goal: () => mistakes.find((number) => number > current) ?? mistakes[0] ?? current },
];
for (const { id, goal } of actions) byId(id).onclick = () => show(goal());
document.onkeydown = (event) => {
  const action = actions.find(({ key }) => key === event.key);
  if (!action || hasModifier(event)) return;
  event.preventDefault();
  show(action.goal());
};

const names = { first: review.first || "First player", second: review.second || "Second player" };
for (const [side, name] of Object.entries(names)) write(`name-${side}`, name);
document.title = `${names.first} – ${names.second}: ${page.title}`;
write("title", page.title);
write("result", `Result: ${page.result}. ${page.summary}`);
write("method", `${page.method} Each is for the player who moves.`);
byId("mistake").toggleAttribute("disabled", mistakes.length === 0);
byId("moves").append(...rows);
show(0);
