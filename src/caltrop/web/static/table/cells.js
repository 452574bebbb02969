// Where cells are on the GM's map, as `grid/cells.py` lays them out. Points are [x, y] in cell widths.
import { data } from "./screen.js";

const ROW_PITCH = Math.sqrt(3) / 2;
const RADIUS = 1 / Math.sqrt(3);
const HEX = [[0, -RADIUS], [0.5, -RADIUS / 2], [0.5, RADIUS / 2], [0, RADIUS], [-0.5, RADIUS / 2], [-0.5, -RADIUS / 2]];
const SQUARE = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];

export const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);
export const placeOf = (cell) => [cell % data.map.columns, Math.floor(cell / data.map.columns)];

export function cellAt(column, row) {
  const { columns, rows } = data.map;
  return column >= 0 && column < columns && row >= 0 && row < rows ? row * columns + column : null;
}

function middle(column, row) {
  return data.map.hexes ? [column + 0.5 + 0.5 * (row & 1), row * ROW_PITCH + RADIUS] : [column + 0.5, row + 0.5];
}

export const centre = (cell) => middle(...placeOf(cell));

export function corners(cell) {
  const [x, y] = centre(cell);
  return (data.map.hexes ? HEX : SQUARE).map(([across, down]) => [x + across, y + down]);
}

export function nearest(items, distance) {
  return items.reduce((best, item) => (distance(item) < distance(best) ? item : best), items[0]);
}

// Null off the map.
export function cellUnder([x, y]) {
  if (!data.map.hexes) return cellAt(Math.floor(x), Math.floor(y));
  const upper = Math.floor((y - RADIUS) / ROW_PITCH);
  const places = [upper, upper + 1].map((row) => [Math.floor(x - 0.5 * (row & 1)), row]);
  return cellAt(...nearest(places, (place) => apart(middle(...place), [x, y])));
}

export function block(one, other) {
  const [[a, b], [c, d]] = [placeOf(one), placeOf(other)];
  const cells = [];
  for (let row = Math.min(b, d); row <= Math.max(b, d); row++) {
    for (let column = Math.min(a, c); column <= Math.max(a, c); column++) cells.push(cellAt(column, row));
  }
  return cells;
}

export function around(cell) {
  const [column, row] = placeOf(cell);
  const near = [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => cellAt(column + across, row + down)));
  return near.filter((other) => other !== null && apart(centre(other), centre(cell)) < 1.5);
}

// Points close enough together that a quick stroke skips no cell.
export function between([x, y], [u, v]) {
  const steps = Math.ceil(apart([x, y], [u, v]) / 0.15) || 1;
  return Array.from({ length: steps + 1 }, (_, step) => [x + ((u - x) * step) / steps, y + ((v - y) * step) / steps]);
}

export function fromSegment([x, y], [x1, y1, x2, y2]) {
  const [across, down] = [x2 - x1, y2 - y1];
  const share = Math.min(1, Math.max(0, ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1)));
  return apart([x, y], [x1 + share * across, y1 + share * down]);
}

export function label(cell) {
  const [column, row] = placeOf(cell);
  return (column >= 26 ? String.fromCharCode(64 + Math.floor(column / 26)) : "") + String.fromCharCode(65 + (column % 26)) + (row + 1);
}

export function labelled(text) {
  const [, letters, row] = text.toUpperCase().match(/^([A-Z]{1,2})(\d+)$/) ?? [];
  return letters ? cellAt([...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt() - 64, 0) - 1, row - 1) : null;
}
