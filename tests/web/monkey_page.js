// The part of monkey.py that runs in the page: it says where to tap, and tells Python what the screen has shown.
/* global window, document, addEventListener, MutationObserver, HTMLAnchorElement, IDBObjectStore, DataTransfer, tell */

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

/** The first that matches is where the monkey is. */
const PLACES = {
  "confirm dialog": "dialog footer .icon-bin",
  "settings dialog": "dialog .switch",
  "new game dialog": "dialog .games",
  "play from here dialog": "dialog .more",
  "open dialog": "dialog [type=file]",
  "share record dialog": "dialog .omissions",
  "share rules dialog": "dialog .copyable",
  "my games dialog": "dialog footer .icon-open",
  "choose dialog": "dialog .rows",
  "choice of a face": ".board-choice",
  "end of a game": "[data-screen=play] .finale",
  "coach's warning": "[data-screen=play] .tools .icon-eye",
  play: "[data-screen=play] .stage",
  analyse: ".record",
  editor: "[data-screen=analyse] .palette",
  lessons: ".lessons",
  rules: ".rule-book",
  puzzle: ".puzzle-levels",
  lesson: "[data-screen=learn] .stage",
  "maker's board": ".sizes",
  "maker's moves": ".dots",
  "maker's animals": "[data-screen=make] .palette",
  "maker's goal": ".goal-sheet",
  "maker's result": ".result-sheet",
};

const CONTROLS = ":is(button:not(.board-spot), label, select, summary, textarea):not([aria-disabled=true])";

/** What to tap, and how keenly. */
const IN_DIALOG = [
  [`dialog ${CONTROLS}:not(.rows *, header *)`, 8],
  ["dialog footer > *", 4],
  ["dialog:has(.games) footer .main", 3],
  ["dialog footer .icon-edit", 1],
  ["dialog .row", 3],
  ["dialog .rows .icon-button", 4],
  ["dialog header button", 2],
  ["dialog .games label", 5],
  ["dialog [value=false]", 2],
  ["dialog:has([type=file]) footer label", 6],
  ["dialog:has(textarea:not([readonly]):focus) .main", 3],
];
const ON_SCREEN = [
  [".target", 150],
  [".board-choice button", 100],
  [".movable", 10],
  ["[data-screen=play] .movable", 35],
  ["body:not(:has([data-screen=play], [data-screen=make])) nav button:first-child", 3],
  ["[data-screen=make] .tools button", 10],
  ["main:not(:has(.movable)) :is(.board-spot, [data-dot])", 4],
  [`main ${CONTROLS}:not(.move-list *, .chips *)`, 10],
  [".tools button", 3],
  ["[data-screen=play] .tools .icon-new", 4],
  ["main :is(.icon-list, .icon-bin)", 1.5],
  [".uses button", 4],
  [".move-list button, .chips button", 2],
  [".notice button", 3],
  [".top button", 2],
];

function chosen(items, weightOf, luck) {
  const weights = items.map(weightOf);
  let rest = luck * weights.reduce((sum, weight) => sum + weight, 0);
  return items.find((_, index) => (rest -= weights[index]) < 0);
}

const taps = new Map();
let dice = 0;

// The page ignores a tap that comes too soon after another, so its events are told that the monkey has paused.
let pauses = 0;
Object.defineProperty(Event.prototype, "timeStamp", { get: () => performance.now() + 1000 * pauses });

// Nobody is watching, and what is transparent is laid out and tapped without being painted.
addEventListener("DOMContentLoaded", () => {
  document.head.insertAdjacentHTML("beforeend", "<style>body, dialog, ::backdrop { opacity: 0 !important }</style>");
});

/** Brings a control into view, and returns its middle. One that has seldom been tapped is likelier. */
window.aim = (...luck) => {
  const place = Object.keys(PLACES).find((name) => document.querySelector(PLACES[name]));
  const groups = (document.querySelector("dialog") ? IN_DIALOG : ON_SCREEN)
    .map(([selector, weight]) => ({ weight, controls: all(selector).filter((it) => it.checkVisibility()) }))
    .filter(({ controls }) => controls.length > 0);
  const nameOf = (control) => `${place}: ${(control.ariaLabel ?? control.textContent).trim().slice(0, 30)}`;
  const { controls = [document.body] } = chosen(groups, ({ weight }) => weight, luck[0]) ?? {};
  const control = chosen(controls, (it) => 1 / (1 + (taps.get(nameOf(it)) ?? 0)), luck[1]);
  taps.set(nameOf(control), (taps.get(nameOf(control)) ?? 0) + 1);
  dice = luck[2];
  pauses++;
  control.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
  const { x, y, width, height } = control.getBoundingClientRect();
  const isTyping = document.activeElement?.matches("textarea:not([readonly]), [type=text]");
  return { place, name: nameOf(control), x: x + width / 2, y: y + height / 2, isTyping };
};
window.places = Object.keys(PLACES);

/** For each move in the list on the screen: its element, and the line that ends with it. */
function listed() {
  const [lines, byDepth] = [new Map(), [[]]];
  const items = all("main:is([data-screen=play], [data-screen=analyse]) .move-list > li");
  // A very long list is cut short at its start, and then tells no whole line.
  if (Number(items[0]?.querySelector("small")?.textContent) > 1) return lines;
  for (const item of items) {
    const [depth, number] = [Number(item.dataset.depth), Number(item.querySelector("small")?.textContent)];
    const startsVariation = byDepth[depth - 1]?.length === number;
    const before = startsVariation ? byDepth[depth - 1].slice(0, -1) : (byDepth[depth] ?? []);
    byDepth[depth] = [...before, item.dataset.move];
    if (item.dataset.move) lines.set(item, byDepth[depth].join(" "));
  }
  return lines;
}
window.lines = () => [...listed().values()];

/** The engine's open questions, of those that decide what a screen lists. */
const asked = new Set();
const post = window.Worker.prototype.postMessage;
const hearAnswer = ({ data }) => asked.delete(data.id);
window.Worker.prototype.postMessage = function (message) {
  if (!window.mayThink && (message.name === "judge" || message.line?.startsWith("go"))) return;
  if (window.skipsPictures && message.name === "position") return;
  this.addEventListener("message", hearAnswer);
  if (["rules", "position", "moves"].includes(message.name)) asked.add(message.id);
  // A search of full length would take the time of hundreds of taps.
  post.call(this, message.line?.startsWith("go") ? { ...message, line: "go movetime 20" } : message);
};

/** Until then, a screen may still show the game before. */
window.settled = async () => {
  do await new Promise(window.requestAnimationFrame);
  while (asked.size > 0);
};

const told = new Set();

function tellOnce(kind, text) {
  if (!told.has(kind + text)) tell(JSON.stringify([kind, text]));
  told.add(kind + text);
}

new MutationObserver(() => {
  for (const line of window.lines()) tellOnce("shown", line);
  for (const notice of all(".notice[data-topic=fault], .notice[data-topic=badStore], .waiting[role=alert]")) {
    tellOnce("fault", notice.textContent);
  }
}).observe(document, { subtree: true, childList: true, attributeFilter: ["data-move"] });

// A deletion is asked for in the list of games, or else under the list of moves.
let asksAboutGame = false;
let mayDeleteGame = false;

function hearClick({ target }) {
  const button = target.closest("button");
  if (!button?.querySelector(".icon-bin")) return;
  if (!button.closest("footer")) asksAboutGame = button.closest(".rows") !== null;
  else if (asksAboutGame) mayDeleteGame = true;
  else {
    const current = listed().get(document.querySelector(".move-list [aria-current=true]"));
    const gone = window.lines().filter((line) => `${line} `.startsWith(`${current} `));
    tell(JSON.stringify(["moves", gone]));
  }
}
// The page has stopped a double tap's second click before it gets this far.
document.addEventListener("click", hearClick, { capture: true });

function linesOf(stored) {
  const lines = [];
  for (const { parent, move = "" } of stored?.data.content.tree?.nodes ?? []) {
    lines.push(`${lines[parent] ?? ""} ${move}`.trim());
  }
  return lines;
}

/** Every line in the database, whatever the screens show of it. */
window.storedLines = async () => {
  const resultOf = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await resultOf(window.indexedDB.open("raion-games"));
  return (await resultOf(database.transaction("games").objectStore("games").getAll())).flatMap(linesOf);
};

// A row does not show a game's moves, so those that one confirmation gives up are read as they are deleted.
const deleteRecord = IDBObjectStore.prototype.delete;
IDBObjectStore.prototype.delete = function (key) {
  if (mayDeleteGame) {
    this.get(key).onsuccess = ({ target }) => tell(JSON.stringify(["games", linesOf(target.result)]));
  }
  mayDeleteGame = false;
  return deleteRecord.call(this, key);
};

// The browser's own windows are out of a finger's reach: for downloads, files and lists of options.
HTMLAnchorElement.prototype.click = () => undefined;

function answer(event, fill) {
  event.preventDefault();
  fill(event.target);
  event.target.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("click", (event) => {
  if (!event.target.matches("[type=file]")) return;
  const transfer = new DataTransfer();
  transfer.items.add(new File([chosen(window.texts, () => 1, dice)], "chosen"));
  answer(event, (input) => (input.files = transfer.files));
});
addEventListener("mousedown", (event) => {
  if (event.target.matches("select")) answer(event, (list) => (list.selectedIndex = Math.floor(dice * list.length)));
});
