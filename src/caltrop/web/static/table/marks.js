// What the GM's page draws on the map for itself. Each mark has a name, and drawing it again replaces it.
import { UNIT } from "./camera.js";
import { corners } from "./cells.js";
import { byId } from "./screen.js";

export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

const through = (points) => `M${points.map((point) => point.map((value) => Math.round(value * UNIT))).join(" ")}`;
export const line = (points, kind) => shape("path", { d: through(points), class: kind });
export const dot = ([x, y], r, kind) => shape("circle", { cx: x * UNIT, cy: y * UNIT, r: r * UNIT, class: kind });
export const patch = (cells, more) => shape("path", { d: [...cells].map((cell) => `${through(corners(cell))}Z`).join(""), ...more });

function put(layer, name, shapes) {
  const group = byId(`mark-${name}`) ?? byId(layer).appendChild(shape("g", { id: `mark-${name}` }));
  group.replaceChildren(...shapes);
}

export const mark = (name, ...shapes) => put("marks", name, shapes);

// Colours cells under the tokens, as for a heat map: a list of {cell, colour, opacity}. An empty list clears it.
export function tint(name, tints = []) {
  put("tints", name, tints.map(({ cell, colour, opacity = 0.5 }) => patch([cell], { fill: colour, "fill-opacity": opacity })));
}
