// Follows a stream of changes to a screen, and redraws only the elements that differ.
import { UNREACHABLE } from "../show.js";

export { on } from "../app.js";

const SILENCE = 40_000; // The server pings more often than this, so the line is dead.
const RETRY = 1000;
export const data = {}; // The stream's latest values. A "screen" event on the document names those that changed.
export const byId = (id) => document.getElementById(id);
let live = {}; // Each part's HTML, as the stream has it.
const drawn = new Map(); // Each part's [HTML, element] pairs, as the page has it.
let held = null;

function made(holder, html) {
  const shell = holder.cloneNode(false);
  shell.innerHTML = html;
  return shell.firstElementChild;
}

// An element with an id stays on the page, so that a token glides and a fold stays open.
function renewed(old, fresh) {
  if (!old) return fresh;
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  old.replaceChildren(...fresh.childNodes);
  return old;
}

function draw(id, wanted) {
  const [holder, before] = [byId(id), drawn.get(id) ?? []];
  const same = new Map(before);
  const named = new Map(before.filter(([, element]) => element.id).map(([, element]) => [element.id, element]));
  const added = [];
  const after = wanted.map((html) => {
    const kept = same.get(html);
    if (same.delete(html)) return [html, kept];
    const fresh = made(holder, html);
    added.push(renewed(named.get(fresh.id), fresh));
    return [html, added.at(-1)];
  });
  const staying = new Set(after.map(([, element]) => element));
  for (const [, element] of before) if (!staying.has(element)) element.remove();
  let next = holder.firstElementChild;
  for (const element of staying) {
    if (element === next) next = next.nextElementSibling;
    else holder.insertBefore(element, next);
  }
  drawn.set(id, after);
  for (const element of added) element.querySelector("[autofocus]")?.focus();
}

// Shows other parts, such as a step of a replay from `screens.frame`, until it is called with none.
export function hold(parts = null) {
  const ids = Object.keys({ ...held, ...parts });
  held = parts;
  for (const id of ids) draw(id, held?.[id] ?? live[id] ?? []);
  document.body.classList.toggle("held", Boolean(held));
}

function take(message, first) {
  const old = live;
  if (first) live = Object.fromEntries(Object.keys(old).map((id) => [id, []]));
  for (const [id, items] of Object.entries(message.parts)) {
    live[id] = items.map((item) => (typeof item === "number" ? old[id][item] : item));
  }
  for (const id of Object.keys(first ? live : message.parts)) if (!held?.[id]) draw(id, live[id]);
  Object.assign(data, message.data);
  document.dispatchEvent(new CustomEvent("screen", { detail: message.data }));
}

export function warn(text) {
  Object.assign(byId("offline"), { textContent: text, hidden: !text });
}

// Each new connection starts with the whole screen, which is how a phone that slept catches up.
export function follow(url) {
  let source, timer;
  const stop = () => (source?.close(), clearTimeout(timer));
  const connectIn = (wait) => (clearTimeout(timer), (timer = setTimeout(connect, wait)));
  function connect() {
    stop();
    let first = true;
    source = new EventSource(url);
    connectIn(SILENCE);
    source.addEventListener("ping", () => connectIn(SILENCE));
    source.addEventListener("fault", (event) => (stop(), warn(event.data), connectIn(10 * RETRY)));
    source.onmessage = (event) => {
      connectIn(SILENCE);
      warn("");
      take(JSON.parse(event.data), first);
      first = false;
    };
    source.onerror = () => {
      const refused = source.readyState === EventSource.CLOSED;
      stop();
      warn(refused ? "This link is out of date. Open the new one." : "Reconnecting…");
      connectIn(RETRY);
    };
  }
  // A browser allows six connections to a server, so a tab that nobody is looking at gives its own up.
  document.addEventListener("visibilitychange", () => (document.hidden ? stop() : connect()));
  addEventListener("online", connect);
  connect();
}

// Gives the answer, or `{error, option}`.
export async function post(url, body = {}) {
  const json = { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } };
  try {
    return await (await fetch(url, { method: "POST", ...(body instanceof FormData ? { body } : json) })).json();
  } catch {
    return { error: UNREACHABLE };
  }
}

// A pressed button outranks a field of the same name, wherever it stands in the form.
export function fieldsOf(form, button) {
  return { ...Object.fromEntries(new FormData(form)), ...(button?.name && { [button.name]: button.value }) };
}

export const typing = (event) => event.target.matches("textarea, select, input:not([type=radio], [type=checkbox])");
