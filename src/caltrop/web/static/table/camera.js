// Pans and zooms the map by mouse, touch and keys, and hands other gestures to a tool. Points are in cell widths.
import { byId, data, on, typing } from "./screen.js";

export const UNIT = 100; // As in shapes.py.
const MARGIN = 0.8;
const SLACK = 5; // Pixels that a click may wander.
const LARGEST = 220; // Pixels to a cell.
const NAMES_FROM = 24;
const map = byId("map");
const view = { x: 0, y: 0, scale: 1, fitted: true };
const pointers = new Map();
let hands = {};
let press = null;

// `grab(point, event)` may return a gesture, `{move, end, cancel}`. Otherwise a drag pans, and a click is a `tap`.
export const handle = (given) => (hands = given);

function show() {
  const box = [view.x, view.y, map.clientWidth / view.scale, map.clientHeight / view.scale];
  for (const sheet of map.children) sheet.setAttribute("viewBox", box.map((value) => value * UNIT).join(" "));
  map.classList.toggle("far", view.scale < NAMES_FROM);
}

const fitting = () => Math.min(map.clientWidth / (data.size[0] + 2 * MARGIN), map.clientHeight / (data.size[1] + 2 * MARGIN));
const clamp = (value, least, most) => Math.min(Math.max(value, least), most);

function fit() {
  if (!data.size || !map.clientHeight) return;
  view.scale = Math.min(fitting(), LARGEST);
  view.x = (data.size[0] - map.clientWidth / view.scale) / 2 - MARGIN / 4;
  view.y = (data.size[1] - map.clientHeight / view.scale) / 2 - MARGIN / 4;
  view.fitted = true;
  show();
}

// The middle of the window stays over the map, so that it cannot be lost.
function pan(across, down) {
  const [halfWide, halfHigh] = [map.clientWidth / view.scale / 2, map.clientHeight / view.scale / 2];
  view.x = clamp(view.x - across / view.scale, -halfWide, data.size[0] - halfWide);
  view.y = clamp(view.y - down / view.scale, -halfHigh, data.size[1] - halfHigh);
  view.fitted = false;
  show();
}

function zoom(by, [left, top] = [map.clientWidth / 2, map.clientHeight / 2]) {
  if (!data.size) return;
  const scale = clamp(view.scale * by, Math.min(fitting(), LARGEST) / 2, LARGEST);
  view.x += left / view.scale - left / scale;
  view.y += top / view.scale - top / scale;
  view.scale = scale;
  pan(0, 0);
}

export function reveal([x, y]) {
  const [left, top] = [(x - view.x) * view.scale, (y - view.y) * view.scale];
  const edge = view.scale / 2;
  const [across, down] = [clamp(left, edge, map.clientWidth - edge) - left, clamp(top, edge, map.clientHeight - edge) - top];
  if (across || down) pan(across, down);
}

function pixel(event) {
  const box = map.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

const point = (event) => pixel(event).map((value, axis) => value / view.scale + (axis ? view.y : view.x));
const apart = ([x, y], [u, v]) => Math.hypot(x - u, y - v);

export function letGo() {
  press?.gesture?.cancel();
  press = null;
}

map.addEventListener("pointerdown", (event) => {
  if (!data.size) return;
  pointers.set(event.pointerId, pixel(event));
  if (pointers.size > 1) letGo();
  else press = { at: pixel(event), event, gesture: event.button === 0 && hands.grab?.(point(event), event) || null };
  map.setPointerCapture(event.pointerId);
});

map.addEventListener("pointermove", (event) => {
  if (!data.size) return;
  const [was, now] = [pointers.get(event.pointerId), pixel(event)];
  if (!was || press?.gesture) hands.hover?.(point(event), event);
  if (!was || (press && !(press.moved ||= apart(press.at, now) > SLACK))) return;
  pointers.set(event.pointerId, now);
  const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
  if (other) {
    zoom(apart(now, other) / (apart(was, other) || 1), [(now[0] + other[0]) / 2, (now[1] + other[1]) / 2]);
    pan((now[0] - was[0]) / 2, (now[1] - was[1]) / 2);
  } else if (press?.gesture) press.gesture.move(point(event), event);
  else if (press) pan(now[0] - was[0], now[1] - was[1]);
});

map.addEventListener("pointerup", (event) => {
  const done = press;
  pointers.delete(event.pointerId);
  press = null;
  if (done?.gesture) done.gesture.end(point(event), event, done.moved);
  else if (done && !done.moved && event.button === 0) hands.tap?.(point(event), done.event);
});
map.addEventListener("pointercancel", (event) => (pointers.delete(event.pointerId), letGo()));
map.addEventListener("contextmenu", (event) => event.preventDefault());
map.addEventListener("wheel", (event) => {
  event.preventDefault();
  const lines = event.deltaMode ? 30 : 1;
  zoom(Math.exp(-clamp(event.deltaY * lines * (event.ctrlKey ? 5 : 1), -200, 200) / 500), pixel(event));
}, { passive: false });

on("click", "[data-zoom]", ({ dataset }) => (dataset.zoom === "fit" ? fit() : zoom(Number(dataset.zoom))));
document.addEventListener("keydown", (event) => {
  if (typing(event) || event.ctrlKey || event.metaKey) return;
  ({ "+": () => zoom(1.4), "=": () => zoom(1.4), "-": () => zoom(0.7), 0: fit })[event.key]?.();
});
new ResizeObserver(() => (view.fitted ? fit() : show())).observe(map);

// The view outlasts a reload, and a look at the players' side of the same map.
let size;
addEventListener("pagehide", () => sessionStorage.setItem(`view ${size}`, JSON.stringify(view)));
document.addEventListener("screen", () => {
  if (!data.size || size === String(data.size)) return;
  size = String(data.size);
  Object.assign(view, { fitted: true }, JSON.parse(sessionStorage.getItem(`view ${size}`)));
  if (view.fitted) fit();
  else show();
});
