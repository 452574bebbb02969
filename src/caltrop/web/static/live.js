// A `data-live="PATH"` element follows the page's query. The route at PATH answers with `work.stream`.
import { replaceAddress } from "./address.js";
import { fill, parse, refuse, UNREACHABLE } from "./show.js";

const PAUSE = 90; // Milliseconds without a key before asking.
let waiting;
let asking = new AbortController();

// A form's values. A field with `data-default` is left out when it is blank or at that default.
export function query(form, submitter) {
  const values = new URLSearchParams(new FormData(form, submitter));
  for (const field of form.elements) {
    if (field.dataset.default === undefined) continue;
    const last = values.getAll(field.name).at(-1)?.trim();
    if (last && last !== field.dataset.default) values.set(field.name, last);
    else values.delete(field.name);
  }
  return values.toString().replaceAll("%2C", ",");
}

export function follow(form) {
  asking.abort();
  clearTimeout(waiting);
  for (const element of document.querySelectorAll("[data-live]")) element.ariaBusy = "true";
  for (const element of document.querySelectorAll("[data-until-change]")) element.replaceChildren();
  replaceAddress(location.pathname + `?${query(form)}`.replace(/\?$/, ""));
  waiting = setTimeout(refresh, PAUSE);
  if ("blanks" in form.dataset) showBlanks(form).catch(() => {}); // The answer reports a server that is gone.
}

// A blank field shows what it comes to, such as the creature's own SIZ.
async function showBlanks(form) {
  const asked = location.search;
  const own = await (await fetch(`${location.pathname}/blanks${asked}`)).json();
  if (asked !== location.search) return;
  for (const input of form.querySelectorAll('.stepper [data-default=""]')) input.placeholder = own[input.name] ?? "auto";
  for (const list of form.querySelectorAll('select[data-default=""]')) {
    list.options[0].text = own[list.name] ? `(${own[list.name]})` : "auto";
  }
}

// One after another, so that the main answer never waits on a lesser one. Hanging up stops the server's work.
export async function refresh(selector = "[data-live]") {
  asking.abort();
  const { signal } = (asking = new AbortController());
  const elements = [...document.querySelectorAll(selector)];
  for (const element of elements) element.ariaBusy = "true";
  for (const element of elements) {
    const last = await ask(element, signal).catch(() => ({ error: UNREACHABLE }));
    if (signal.aborted) return;
    refuse(last.error, last.option);
    document.body.classList.toggle("refused", Boolean(last.error));
    if (last.error) return elements.forEach(settle);
    show(last.html);
    settle(element);
  }
}

function show(html) {
  const answer = parse(html);
  for (const part of [...answer.body.children]) fill(part.id, answer);
}

function settle(element) {
  element.ariaBusy = null;
  element.querySelector(":scope > .progress")?.remove();
}

// Reads a `work.stream`. Each line of progress goes to `meanwhile`, and the last line is returned.
export async function readStream(response, meanwhile) {
  if (!response.ok) return response.json();
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let text = ""; ; ) {
    const { value, done } = await reader.read();
    if (done) throw new Error("cut short");
    const lines = (text + value).split("\n");
    text = lines.pop();
    for (const line of lines.map((line) => JSON.parse(line))) {
      if (!line.doing) return line;
      meanwhile(line);
    }
  }
}

async function ask(element, signal) {
  return readStream(await fetch(element.dataset.live + location.search, { signal }), (line) => {
    if (line.html) {
      show(line.html); // A rough answer, to be going on with.
      element.ariaBusy = null;
    }
    showProgress(element, line);
  });
}

function showProgress(element, { doing, done }) {
  let label = element.querySelector(":scope > .progress");
  if (!label) {
    label = Object.assign(document.createElement("label"), { className: "progress" });
    label.append(document.createElement("span"), document.createElement("progress"));
    element.prepend(label);
  }
  label.firstChild.textContent = `${doing}…`;
  label.lastChild.value = done;
}
