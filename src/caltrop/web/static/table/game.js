// Sends the GM's changes, one at a time, each with the revision that this page has seen.
import { refuse } from "../show.js";
import { byId, data, post } from "./screen.js";

export const PATH = location.pathname;
let queue = Promise.resolve();
let made = -1; // The revision that this page's last change left. The stream may not have brought it yet.

export const revision = () => Math.max(data.revision, made);

// Gives whether it was done. `body` is called when the change's turn comes.
export function send(path, body) {
  return (queue = queue.then(async () => {
    const answer = await post(`${PATH}/${path}`, body());
    if (answer.error || byId("message").textContent) refuse(answer.error, answer.option);
    made = answer.revision ?? made;
    return !answer.error;
  }));
}

export const change = (name, more) => send(`change/${name}`, () => ({ revision: revision(), ...more }));
export const command = (given) => change("do", { command: given });
export const play = (given) => change("do", { command: given, by_hand: byId("by-hand").checked });
export const tokenOf = (id) => data.tokens.find((token) => token.id === id);
export const hazardOf = (id) => data.hazards.find((hazard) => hazard.id === id);

// A form's `options` for the game, less those at their defaults. Fields named "@key" are the command's own.
export function read(form) {
  const given = { options: {} };
  const defaults = new Map([...form.querySelectorAll("[data-default]")].map((field) => [field.name, field.dataset.default]));
  for (const [name, value] of Object.entries(Object.fromEntries(new FormData(form)))) {
    if (!value.trim() || value === defaults.get(name)) continue;
    if (name.startsWith("@")) given[name.slice(1)] = value;
    else given.options[name] = value;
  }
  return given;
}
