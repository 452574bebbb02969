// Moves a token: by dragging, by waypoints, by the arrow keys, or by naming cells.
import { refuse } from "../show.js";
import { cellUnder, centre, fromSegment, label, labelled, nearest } from "./cells.js";
import { command, PATH, play, read, tokenOf } from "./game.js";
import { dot, line, mark, patch } from "./marks.js";
import { hazardsAt } from "./picking.js";
import { byId, data, on, post } from "./screen.js";
import { chosen, select } from "./selected.js";
import { busy, cursorCell, guide, use } from "./tools.js";

const DOOR_REACH = 0.22;
const HELP = {
  drag: "Let go to move. Space or a right click adds a waypoint. Esc cancels.",
  plan: "Click or press Space to add a waypoint. Enter moves.",
};
let plan = null; // {token, waypoints, end, how}
let asking = false;

function planned() {
  const waypoints = [...plan.waypoints, plan.end].filter((cell, place, all) => cell !== null && cell !== all[place - 1]);
  return { do: "move", token: plan.token, waypoints, options: read(byId("move-options")).options };
}

// One question at a time, and then another if the plan has changed meanwhile.
async function preview() {
  if (!plan || asking) return;
  const move = planned();
  asking = true;
  const answer = move.waypoints.length ? await post(`${PATH}/preview`, move) : { path: [] };
  asking = false;
  if (!plan) return;
  show(move, answer);
  if (JSON.stringify(planned()) !== JSON.stringify(move)) preview();
}

function show(move, { error, path = [], cost, risks = [], risky = [], reach }) {
  const token = tokenOf(move.token);
  if (!token) return use();
  const points = [token.cell, ...path].map(centre);
  const within = points.slice(0, (reach ?? path.length) + 1);
  mark(
    "path",
    patch(risky, { class: "risky" }),
    line(points, "beyond"),
    line(within, "edge"),
    line(within, "path"),
    ...move.waypoints.map((cell) => dot(centre(cell), 0.13, "waypoint")),
    dot(within.at(-1), 0.4, "landing"),
  );
  const title = path.length ? `${token.name} to ${label(path.at(-1))}: ${cost}` : `Move ${token.name}`;
  guide({ title, lines: error ? [error] : risks, help: HELP[plan.how], done: plan.how === "plan" && path.length ? "Go" : "" });
}

function aim(cell) {
  if (plan.end === cell) return;
  plan.end = cell;
  preview();
}

function addWaypoint(cell = plan.end) {
  if (cell !== null) plan.waypoints.push(cell);
  plan.end = null;
  preview();
}

function go() {
  const move = planned();
  use();
  byId("route-cells").value = "";
  if (move.waypoints.some((cell) => cell !== tokenOf(move.token).cell)) play(move);
}

function begin(token, how) {
  use({
    pointer: how === "plan" ? "cross" : "grabbing",
    steer: aim,
    tap: (spot) => addWaypoint(spot.cell),
    space: () => addWaypoint(),
    enter: go,
    done: go,
    drop: () => ((plan = null), mark("path")),
  });
  plan = { token: token.id, waypoints: [], end: null, how };
  preview();
}

function drag(token, byRules) {
  select("token", token.id);
  return {
    move(point, event) {
      if (!byRules || event.altKey) {
        if (plan) use();
        return mark("path", dot(point, 0.4, "landing"));
      }
      if (!plan) begin(token, "drag");
      aim(cellUnder(point));
    },
    end(point, event, moved) {
      const cell = cellUnder(point);
      if (plan && cell !== null) return go();
      use();
      mark("path");
      if (moved && cell !== null && cell !== token.cell) command({ do: "change-token", token: token.id, cell });
    },
    cancel: () => (use(), mark("path")),
  };
}

// Gives whether there was one within reach.
function swingDoor(point, reach) {
  const { doors } = data.map;
  const door = nearest(doors, (door) => fromSegment(point, door.at));
  const found = door && fromSegment(point, door.at) < reach;
  if (found) command({ do: "set-door", door: doors.indexOf(door), open: !door.open });
  return found;
}

export function swingDoorAtCursor() {
  if (!swingDoor(centre(cursorCell() ?? 0), 1)) refuse("There is no door beside the cursor or the selected token.");
}

// A second click on a cell goes on to the next thing in it.
function tap({ point, cell, token }) {
  if (swingDoor(point, DOOR_REACH)) return;
  const hazards = hazardsAt(cell);
  const next = hazards[hazards.indexOf(chosen("hazard")) + 1];
  if (token && token !== chosen("token") && !chosen("hazard")) select("token", token.id);
  else if (next) select("hazard", next.id);
  else select("token", token?.id);
}

// With no rules, tokens are just put where they are dropped.
export function selecting(byRules) {
  return {
    grab(spot) {
      if (!spot.token || spot.event.shiftKey) return null;
      const [again, gesture] = [spot.token === chosen("token"), drag(spot.token, byRules)];
      const under = again && hazardsAt(spot.cell)[0];
      return { ...gesture, end: (point, event, moved) => (under && !moved ? select("hazard", under.id) : gesture.end(point, event, moved)) };
    },
    tap(spot) {
      if (!(byRules && spot.event.shiftKey && chosen("token"))) return tap(spot);
      begin(chosen("token"), "plan");
      addWaypoint(spot.cell);
    },
    steer(cell) {
      if (!(byRules && chosen("token"))) return;
      begin(chosen("token"), "plan");
      aim(cell);
    },
  };
}

function typedRoute() {
  const names = byId("route-cells").value.split(/[\s,;]+/).filter(Boolean);
  if (!plan) begin(chosen("token"), "plan");
  if (names.length) Object.assign(plan, { waypoints: names.map(labelled).filter((cell) => cell !== null), end: null });
  preview();
  return names;
}

on("input", "#route-cells", typedRoute);
on("input", "#move-options", preview);
on("submit", "#route", (form, event) => {
  event.preventDefault();
  const names = typedRoute();
  const wrong = names.find((name) => labelled(name) === null);
  if (wrong) refuse(`“${wrong}” is not a cell of this map. Give a column letter and a row number, such as C4.`);
  else if (plan.waypoints.length) go();
  else byId("map").focus();
});
byId("map").addEventListener("contextmenu", () => plan?.how === "drag" && addWaypoint());
document.addEventListener("screen", ({ detail }) => "revision" in detail && preview());
document.addEventListener("selected", () => busy() && use());
