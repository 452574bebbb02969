// Routes the pointer and the keyboard cursor to the tool in hand.
//
// A tool may have `grab`, `tap` and `hover` (see camera.js), `steer(cell)` for the arrow keys, `space`, `enter`,
// `done` for the guide's button, and `drop` to tidy up. Each gets a spot: {point, cell, token, event}.
import { handle, letGo, reveal } from "./camera.js";
import { cellAt, cellUnder, centre, label, placeOf } from "./cells.js";
import { tokenOf } from "./game.js";
import { mark, patch } from "./marks.js";
import { byId, data, on } from "./screen.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
let usual = {};
let tool = usual;
let cursor = null;

export const busy = () => tool !== usual;

// Takes up a tool for one job, or with none goes back to the usual one.
export function use(next = usual) {
  tool.drop?.();
  tool = next;
  guide(tool.guide);
  byId("guide").classList.remove("in-the-way");
  byId("map").dataset.tool = tool.pointer ?? "";
}

export function useAsUsual(next) {
  usual = next;
  use();
}

export const items = (lines) => lines.map((line) => Object.assign(document.createElement("li"), { textContent: line }));

export function guide({ title = "", lines = [], help = "", done = "" } = {}) {
  byId("guide").hidden = !title;
  byId("guide-title").textContent = title;
  byId("guide-lines").replaceChildren(...items(lines));
  byId("guide-help").textContent = help;
  Object.assign(byId("guide-done"), { hidden: !done, textContent: done });
  byId("guide-cancel").hidden = !busy();
}

export const cursorCell = () => cursor;

export function setCursor(cell) {
  cursor = cell;
  mark("cursor");
}

function spotAt(point, event) {
  const cell = cellUnder(point);
  const drawn = event.target?.closest?.("[data-token]");
  const here = data.tokens.find((token) => token.cell === cell) ?? data.tokens.find((token) => token.cells.includes(cell));
  return { point, cell, event, token: drawn ? tokenOf(Number(drawn.dataset.token)) : here };
}

function describe(cell) {
  const named = (patches) => Object.keys(patches).filter((name) => patches[name].includes(cell));
  const pieces = [...data.hazards, ...data.tokens].filter((piece) => piece.cells.includes(cell));
  const { ground, water, levels } = data.map;
  byId("readout").textContent = cell === null ? "" : [
    label(cell),
    named(ground)[0] ?? "firm",
    ...named(water).map((name) => `${name} water`),
    ...named(levels).map((level) => `height ${level}`),
    ...pieces.map((piece) => piece.name),
    ...data.hints.filter((hint) => hint.cell === cell).map((hint) => `“${hint.text}”`),
  ].join(" · ");
}

const held = () => document.body.classList.contains("held");
handle({
  grab: (point, event) => !held() && tool.grab?.(spotAt(point, event)),
  tap: (point, event) => !held() && tool.tap?.(spotAt(point, event)),
  hover(point, event) {
    const box = byId("guide").getBoundingClientRect();
    const over = event.clientX > box.left && event.clientX < box.right && event.clientY > box.top && event.clientY < box.bottom;
    byId("guide").classList.toggle("in-the-way", over && event.buttons > 0);
    describe(cellUnder(point));
    tool.hover?.(spotAt(point, event));
  },
});

byId("map").addEventListener("keydown", (event) => {
  if (!data.map || held()) return;
  const arrow = ARROWS[event.key];
  if (!arrow && event.key !== " " && event.key !== "Enter") return;
  event.preventDefault();
  cursor ??= 0;
  if (arrow) {
    const [column, row] = placeOf(cursor);
    cursor = cellAt(column + arrow[0], row + arrow[1]) ?? cursor;
    mark("cursor", patch([cursor], { class: "cursor" }));
    reveal(centre(cursor));
    describe(cursor);
    tool.steer?.(cursor);
  } else ((event.key === " " ? tool.space : tool.enter) ?? tool.tap)?.(spotAt(centre(cursor), event));
});

export function cancel() {
  letGo();
  use();
}

on("click", "#guide-done", () => tool.done());
on("click", "#guide-cancel", cancel);
