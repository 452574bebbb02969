// The tools of the Edit tab.
import { apart, between, cellUnder, corners, fromSegment, nearest } from "./cells.js";
import { command, read } from "./game.js";
import { dot, line, mark } from "./marks.js";
import { selecting } from "./moving.js";
import { stroke } from "./picking.js";
import { byId, data, on } from "./screen.js";
import { select } from "./selected.js";
import { useAsUsual } from "./tools.js";

const SNAP = 0.3;
const RUBBER = 0.25;

function brush(colour, commandFor) {
  const finish = (cells) => command(commandFor(cells));
  return {
    pointer: "cross",
    grab: (spot) => stroke(spot, byId("brush").value, colour || "#ffd75e", finish),
    tap: (spot) => finish([spot.cell]),
  };
}

// A stroke that starts inside the zone takes cells out of it.
function zoned(key, cells) {
  const [zone, touched] = [data.forecast[key], new Set(cells)];
  const changed = zone.includes(cells[0]) ? zone.filter((cell) => !touched.has(cell)) : [...new Set([...zone, ...cells])];
  return { do: "set-scene", [key]: changed };
}

const segments = () => ({ walls: data.map.walls, doors: data.map.doors.map((door) => door.at) });

// To the end of another wall, so as to leave no gap, or else to a cell's corner.
function snapped(point, event) {
  const inside = point.map((value, axis) => Math.min(Math.max(value, 0.01), data.size[axis] - 0.01));
  const cell = cellUnder(inside);
  const ends = Object.values(segments()).flat().flatMap(([x1, y1, x2, y2]) => [[x1, y1], [x2, y2]]);
  const near = ends.filter((end) => apart(end, point) < SNAP);
  const choices = event.altKey ? [inside] : near.length ? near : cell === null ? [inside] : corners(cell);
  return nearest(choices, (choice) => apart(choice, point)).map((value) => Number(value.toFixed(3)));
}

function walling(kind) {
  return {
    pointer: "cross",
    guide: { title: `Drag to draw ${kind}`, help: "Ends snap to corners and to other walls. Hold Alt to draw freely." },
    hover: ({ point, event }) => mark("snap", dot(snapped(point, event), 0.1, "waypoint")),
    drop: () => mark("snap"),
    grab(spot) {
      const start = snapped(spot.point, spot.event);
      return {
        move: (point, event) => mark("stroke", line([start, snapped(point, event)], "path")),
        cancel: () => mark("stroke"),
        async end(point, event) {
          const end = snapped(point, event);
          if (apart(start, end) > 0.05) await command({ do: "add-walls", [kind]: [[...start, ...end]] });
          mark("stroke");
        },
      };
    },
  };
}

function unwalling(spot) {
  const [land, found, doomed] = [data.map, segments(), { walls: new Set(), doors: new Set() }];
  let last = spot.point;
  function move(point) {
    const points = between(last, point);
    last = point;
    for (const kind in found) {
      found[kind].forEach((wall, place) => points.some((at) => fromSegment(at, wall) < RUBBER) && doomed[kind].add(place));
    }
    const walls = Object.keys(found).flatMap((kind) => [...doomed[kind]].map((place) => found[kind][place]));
    mark("stroke", ...walls.map((wall) => line([wall.slice(0, 2), wall.slice(2)], "doomed")));
  }
  move(spot.point);
  return {
    move,
    cancel: () => mark("stroke"),
    async end() {
      const [walls, doors] = [[...doomed.walls], [...doomed.doors]];
      // If another tab changed the map meanwhile, these places may be other walls'.
      if (walls.length + doors.length && land === data.map) await command({ do: "remove-walls", walls, doors });
      mark("stroke");
    },
  };
}

const TOOLS = {
  select: () => selecting(false),
  token: ({ form }) => ({
    pointer: "cross",
    guide: { title: "Click a cell to place a token" },
    tap: ({ cell }) => cell !== null && command({ do: "add-token", cell, ...read(form) }),
  }),
  ground: ({ value, colour }) => brush(colour, (cells) => ({ do: "paint", cells, ground: value })),
  water: ({ value, colour }) => brush(colour, (cells) => ({ do: "paint", cells, water: value })),
  height: () => brush("#fff", (cells) => ({ do: "paint", cells, height: byId("height").value })),
  hazard: ({ value, colour, form }) => brush(colour, (cells) => ({ do: "add-hazard", kind: value, cells, ...read(form) })),
  erase: () => brush("#fff", (cells) => ({ do: "erase", cells })),
  zone: ({ value, colour }) => brush(colour, (cells) => zoned(value, cells)),
  wall: ({ value }) => walling(value),
  unwall: () => ({ pointer: "cross", guide: { title: "Drag across the walls and doors to remove" }, grab: unwalling }),
};

export function takeUpTool() {
  const picked = document.querySelector("[name=tool]:checked");
  const [name, value] = picked.value.split(":");
  const forms = [...document.querySelectorAll(".tool-options")];
  for (const form of forms) form.hidden = form.dataset.for !== picked.value;
  if (name !== "select" && data.tokens) select();
  useAsUsual(TOOLS[name]({ value, colour: picked.dataset.colour, form: forms.find((form) => !form.hidden) }));
}

on("change", "[name=tool]", () => {
  takeUpTool();
  document.querySelector(".tool-options:not([hidden])")?.scrollIntoView({ block: "nearest" });
});
on("input", "#height", () => document.querySelector("[value='height:']").click());
