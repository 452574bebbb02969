// Tools that choose cells, a token or a hazard on the map.
import { refuse } from "../show.js";
import { around, between, block, cellUnder } from "./cells.js";
import { mark, patch } from "./marks.js";
import { byId, data } from "./screen.js";
import { use } from "./tools.js";

export const hazardsAt = (cell) => data.hazards.filter((hazard) => hazard.cells.includes(cell));

// A gesture that gathers the cells it is dragged over. `size` is "0", "1" or "block".
export function stroke(start, size, colour, finish) {
  let [cells, last] = [new Set(), start.point];
  let first = start.cell;
  function move(point) {
    const under = between(last, point).map(cellUnder).filter((cell) => cell !== null);
    last = point;
    first ??= under[0];
    if (size === "block") cells = under.length ? new Set(block(first, under.at(-1))) : cells;
    else for (const cell of size === "1" ? under.flatMap(around) : under) cells.add(cell);
    mark("stroke", patch(cells, { class: "stroke", fill: colour }));
  }
  move(start.point);
  return {
    move,
    cancel: () => mark("stroke"),
    async end() {
      if (cells.size) await finish([...cells]);
      mark("stroke");
    },
  };
}

function start(tool) {
  use({ pointer: "cross", ...tool });
  byId("map").focus();
}

// `finish` gives whether it worked. After a refusal the tool stays in hand for another try.
export function pickCells(title, finish, chosen = []) {
  const cells = new Set(chosen);
  const show = () => mark("picked", patch(cells, { class: "picked" }));
  function toggle(touched) {
    const removing = cells.has(touched[0]);
    for (const cell of touched) cells[removing ? "delete" : "add"](cell);
    show();
  }
  const done = async () => (await finish([...cells])) && use();
  start({
    guide: { title, help: "Drag over cells, or press Space on each. Do it again to take them out.", done: "Done" },
    grab: (spot) => stroke(spot, "0", "#ffd75e", toggle),
    space: (spot) => toggle([spot.cell]),
    enter: done,
    done,
    drop: () => mark("picked"),
  });
  show();
}

// `kind` is "cell", "token" or "hazard". `finish` gets the parts of an `act` command.
export function pickOne(title, kind, finish) {
  const take = async (target) => (await finish(target)) && use();
  const aim = (cell) => mark("picked", patch(cell === null ? [] : [cell], { class: "picked" }));
  start({
    guide: { title, help: `Click a ${kind}, or steer to it with the arrows and press Enter.` },
    hover: (spot) => aim(spot.cell),
    drop: () => aim(null),
    tap({ cell, token }) {
      const hazards = hazardsAt(cell);
      if (cell === null) return;
      if (kind === "cell") take({ cells: [cell] });
      else if (kind === "token" && token) take({ other: token.id, cells: [cell] });
      else if (kind === "hazard" && hazards.length === 1) take({ hazard: hazards[0].id, cells: [cell] });
      else if (kind === "hazard" && hazards.length) which(hazards, (hazard) => take({ hazard: hazard.id, cells: [cell] }));
      else refuse(`There is no ${kind} there. Pick another cell, or cancel.`);
    },
  });
}

function which(hazards, take) {
  const buttons = hazards.map((hazard) =>
    Object.assign(document.createElement("button"), { className: "small", textContent: hazard.name, onclick: () => take(hazard) }),
  );
  const row = Object.assign(document.createElement("li"), { className: "row" });
  row.append("Which one?", ...buttons);
  byId("guide-lines").replaceChildren(row);
  buttons[0].focus();
}
