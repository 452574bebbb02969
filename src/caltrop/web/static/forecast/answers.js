// Asks the server one of the tab's questions, and shows its progress, its answer or its refusal.
import { readStream } from "../live.js";
import { UNREACHABLE } from "../show.js";
import { PATH } from "../table/game.js";
import { byId } from "../table/screen.js";

const asking = {};

export const address = (path, values) => `${PATH}/forecast/${path}?${new URLSearchParams(values)}`;
export const valuesOf = (id) => Object.fromEntries([...new FormData(byId(id))].filter(([, value]) => value.trim()));

// Folds, focus and typing outlast each refinement.
export function show(name, { html = "", error = "" }) {
  const holder = byId(`${name}-answer`);
  const folds = [...holder.querySelectorAll("details[id]")].map(({ id, open }) => [id, open]);
  const focused = holder.contains(document.activeElement) && document.activeElement;
  holder.innerHTML = html;
  holder.ariaBusy = null;
  for (const [id, open] of folds) byId(id)?.toggleAttribute("open", open);
  if (focused?.id && byId(focused.id)) Object.assign(byId(focused.id), { value: focused.value }).focus({ preventScroll: true });
  byId(`${name}-message`).textContent = error;
}

// Hanging up stops the server's work.
export function hangUp(name) {
  asking[name]?.abort();
  byId(`${name}-progress`).hidden = true;
}

// Gives whether it ran to its end. `shown` is called after each answer, early ones too.
export async function ask(name, url, shown, method = "GET") {
  hangUp(name);
  const { signal } = (asking[name] = new AbortController());
  const progress = byId(`${name}-progress`);
  const meanwhile = ({ doing, done, html }) => {
    progress.hidden = false;
    progress.firstChild.textContent = doing;
    progress.lastChild.value = done;
    if (html) show(name, { html }), shown();
  };
  byId(`${name}-answer`).ariaBusy = "true";
  const last = await fetch(url, { method, signal })
    .then((response) => readStream(response, meanwhile))
    .catch(() => ({ error: UNREACHABLE }));
  if (signal.aborted) return false;
  progress.hidden = true;
  show(name, last);
  shown();
  return true;
}
