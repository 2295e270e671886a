"use strict";
// Names and comments are anybody's text, so all text goes in by textContent.
const byId = (id) => document.getElementById(id);
const page = JSON.parse(byId("data").textContent);
const { review } = page;
const PLAYERS = ["first", "second"];
const GRAPH = { width: 600, middle: 80, margin: 8 };
const last = review.moves.length;
const mistakes = review.moves.filter((move) => move.mark).map((move) => move.number);
let current = 0;

function element(tag, className, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}

function piece(token) {
  // A plus follows an animal, and comes before a letter.
  const node = element("span", `piece ${token.owner}`, token.face.replace("+", ""));
  const badge = token.count > 1 ? token.count : token.face.includes("+") && "+";
  if (badge) node.append(element("span", "badge", badge));
  node.title = `${token.name} of the ${token.owner} player`;
  return node;
}

function drawBoard(frame) {
  const files = Array.from({ length: page.files }, (_, index) => page.files - index);
  const nodes = [...files, ""].map((file) => element("div", "label", file));
  for (const rank of "abcdefghi".slice(0, page.ranks)) {
    for (const name of files.map((file) => file + rank)) {
      const square = element("div", "square");
      square.id = `square-${name}`;
      square.classList.toggle("played", frame.played.includes(name));
      square.classList.toggle("better", frame.better.includes(name));
      square.append(...frame.pieces.filter((token) => token.square === name).map(piece));
      nodes.push(square);
    }
    nodes.push(element("div", "label", rank));
  }
  byId("board").replaceChildren(...nodes);
  for (const player of PLAYERS) {
    const held = frame.pieces.filter((token) => !token.square && token.owner === player);
    byId(`hand-${player}`).replaceChildren(...held.map(piece));
  }
}

const graphStep = (GRAPH.width - 2 * GRAPH.margin) / Math.max(last, 1);
const graphX = (number) => GRAPH.margin + number * graphStep;
const graphY = (number) => GRAPH.middle - page.frames[number].height * (GRAPH.middle - GRAPH.margin);

function drawGraph() {
  const graph = byId("graph");
  byId("curve").setAttribute("points", page.frames.map((_, n) => `${graphX(n)},${graphY(n)}`).join(" "));
  for (const number of mistakes) {
    const dot = document.createElementNS(graph.namespaceURI, "circle");
    const attributes = { cx: graphX(number), cy: graphY(number), r: 5 };
    Object.entries(attributes).forEach(([name, value]) => dot.setAttribute(name, value));
    graph.append(dot);
  }
  graph.onclick = (event) => {
    const box = graph.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * GRAPH.width;
    show(Math.round((x - GRAPH.margin) / graphStep));
  };
}

function drawList() {
  for (const move of review.moves) {
    const row = element("tr", move.player);
    const cells = [move.number, move.move, move.value, move.best, move.best_value, move.mark ?? ""];
    row.classList.toggle("mistake", move.mark !== null);
    row.append(...cells.map((text) => element("td", "", text)));
    row.onclick = () => show(move.number);
    byId("moves").append(row);
  }
}

// A button for each move of the line that punishes the current move, which puts it on the board.
function drawRefutation() {
  const { refutation } = page.frames[current];
  const moves = review.moves[current - 1]?.refutation ?? [];
  const buttons = refutation.map((frame, index) => {
    const button = element("button", "", moves[index]);
    button.onclick = () => {
      buttons.forEach((other) => other.setAttribute("aria-pressed", other === button));
      drawBoard(frame);
      byId("caption").textContent = frame.caption;
    };
    return button;
  });
  const more = moves.length > buttons.length ? " …" : "";
  byId("refutation").replaceChildren(buttons.length ? "Punished by" : "", ...buttons, more);
}

// Shows the position after so many moves.
function show(number) {
  const rows = byId("moves").children;
  rows[current - 1]?.classList.remove("current");
  current = Math.max(0, Math.min(last, number));
  const [frame, row] = [page.frames[current], rows[current - 1]];
  row?.classList.add("current");
  byId("list").scrollTop = (row?.offsetTop ?? 0) - byId("list").clientHeight / 2;
  drawBoard(frame);
  byId("caption").textContent = frame.caption;
  byId("advice").textContent = frame.advice;
  byId("advice").classList.toggle("mistake", mistakes.includes(current));
  drawRefutation();
  byId("comment").textContent = (review.moves[current - 1] ?? review).comment;
  for (const end of ["x1", "x2"]) byId("cursor").setAttribute(end, graphX(current));
}

const actions = {
  start: () => show(0),
  back: () => show(current - 1),
  next: () => show(current + 1),
  end: () => show(last),
  mistake: () => show(mistakes.find((number) => number > current) ?? mistakes[0]),
};
const keys = { Home: "start", ArrowLeft: "back", ArrowRight: "next", End: "end" };
Object.entries(actions).forEach(([id, action]) => (byId(id).onclick = action));
document.onkeydown = (event) => {
  if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[event.key]]();
};

const names = [review.first || "First player", review.second || "Second player"];
PLAYERS.forEach((player, index) => (byId(`name-${player}`).textContent = names[index]));
document.title = `${names.join(" – ")}: ${page.title}`;
byId("title").textContent = page.title;
byId("result").textContent = `Result: ${page.result}. ${page.summary}`;
byId("method").textContent = `${page.method} Each is for the player who moves.`;
byId("mistake").disabled = mistakes.length === 0;
byId("board").style.setProperty("--files", page.files);
byId("board").style.setProperty("--ranks", page.ranks);
drawGraph();
drawList();
show(0);
