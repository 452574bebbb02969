// The selected token or hazard: its status, its settings and its actions.
import { centre, label } from "./cells.js";
import { reveal } from "./camera.js";
import { command, hazardOf, play, read, tokenOf } from "./game.js";
import { mark, patch } from "./marks.js";
import { pickCells, pickOne } from "./picking.js";
import { byId, data, on } from "./screen.js";
import { items, setCursor } from "./tools.js";

let selection = {};
const gaits = new Map(); // Each token's own move options, so that one's crawl is not the next one's.

export const chosen = (kind) => (selection.kind === kind ? (kind === "token" ? tokenOf : hazardOf)(selection.id) : undefined);

export function select(kind, id) {
  if (selection.kind === kind && selection.id === id) return;
  if (document.activeElement.matches("[data-key]")) document.activeElement.blur(); // What was typed is for the old one.
  const form = byId("move-options");
  const fields = [...form.elements];
  if (chosen("token")) gaits.set(selection.id, fields.map((field) => [field.value, field.checked]));
  selection = { kind, id };
  form.reset();
  if (chosen("token")) gaits.get(id)?.forEach(([value, checked], place) => Object.assign(fields[place], { value, checked }));
  byId("route-cells").value = "";
  document.dispatchEvent(new Event("selected"));
  show();
}

export function selectAndFind(token) {
  select("token", token.id);
  reveal(centre(token.cell));
  byId("map").focus({ preventScroll: true });
}

// Leaves a list alone if it is the same, since it may be open.
export function offer(select, choices) {
  const [listed, was] = [JSON.stringify(choices), select.value];
  if (select.dataset.listed === listed) return;
  select.dataset.listed = listed;
  select.replaceChildren(...choices.map(([value, text]) => new Option(text, value)));
  if (choices.some(([value]) => String(value) === was)) select.value = was;
}

function fill(section, piece, facts) {
  section.hidden = !piece;
  if (!piece) return;
  section.querySelector("h2").textContent = piece.name;
  section.querySelector(".facts").replaceChildren(...items([...piece.lines, ...facts(piece)]));
  for (const field of section.querySelectorAll("[data-key]")) {
    const value = piece[field.dataset.key] ?? -1;
    if (field.type === "checkbox") field.checked = value;
    else if (field !== document.activeElement || field.matches("select")) field.value = value;
  }
}

function tokenFacts(token) {
  const others = data.tokens.filter((other) => other !== token);
  offer(byId("token-rides"), [[-1, "nobody"], ...others.map((other) => [other.id, other.name])]);
  for (const action of byId("token").querySelectorAll("[data-offer]")) action.hidden = !token.actions.includes(action.dataset.offer);
  return [`${token.side}, at ${label(token.cell)}`];
}

function hazardFacts(hazard) {
  const sides = data.sides.map((side) => [JSON.stringify({ side }), `All of ${side}`]);
  const tokens = data.tokens.map((token) => [JSON.stringify({ token: token.id }), token.name]);
  offer(byId("telling-whom"), [...sides, ...tokens, ["{}", "Everyone"]]);
  byId("hazard-clue").hidden = !hazard.hint;
  const knowing = [hazard.side, ...hazard.known_to.map((id) => tokenOf(id).name)].filter(Boolean);
  return [`Known to ${hazard.obvious ? "everyone" : knowing.join(", ") || "nobody"}`];
}

function show() {
  const [token, hazard] = [chosen("token"), chosen("hazard")];
  for (const select of document.querySelectorAll("[data-sides]")) {
    const none = select.dataset.sides;
    offer(select, [...(none ? [["", none]] : []), ...data.sides.map((side) => [side, side])]);
  }
  fill(byId("token"), token, tokenFacts);
  fill(byId("hazard"), hazard, hazardFacts);
  document.body.classList.toggle("has-selection", Boolean(token ?? hazard));
  for (const old of document.querySelectorAll(".chosen")) old.classList.remove("chosen");
  if (token) {
    for (const part of document.querySelectorAll(`#token-${token.id}, [data-choose="${token.id}"]`)) part.classList.add("chosen");
    setCursor(token.cell);
  }
  mark("hazard", patch(hazard?.cells ?? [], { class: "picked" }));
}

const about = (kind, given) => command({ [kind]: selection.id, ...given });

document.addEventListener("screen", () => data.tokens && show());
on("click", "[data-choose]", (button) => selectAndFind(tokenOf(Number(button.dataset.choose))));
on("click", ".selected [data-do]", (button) => about(selection.kind, { do: button.dataset.do }));
on("change", ".selected [data-key]", async (field) => {
  const value = field.type === "checkbox" ? field.checked : field.value;
  if (!(await about(selection.kind, { do: `change-${selection.kind}`, [field.dataset.key]: value }))) show();
});
on("submit", "#telling", (form, event) => {
  event.preventDefault();
  about("hazard", { do: "know", known: Boolean(event.submitter.value), ...JSON.parse(byId("telling-whom").value) });
});
on("click", "#token-put", () => pickOne("Put it where?", "cell", ({ cells }) => about("token", { do: "change-token", cell: cells[0] })));
on("click", "#hazard-clue", () => pickOne("Put the clue where?", "cell", ({ cells }) => about("hazard", { do: "change-hazard", hint_at: cells[0] })));
on("click", "#hazard-reshape", () => pickCells("Reshape it", (cells) => about("hazard", { do: "change-hazard", cells }), chosen("hazard").cells));

on("submit", "[data-action]", (form, event) => {
  event.preventDefault();
  const { action, target, title, actor } = form.dataset;
  const token = actor ? chosen("token") : undefined;
  async function act(aimed) {
    const done = await play({ do: "act", action, token: token?.id, ...read(form), ...aimed });
    if (done) form.closest("details")?.removeAttribute("open");
    return done;
  }
  const heading = token ? `${token.name}: ${title}` : title;
  if (target === "none") act({});
  else if (target === "cells") pickCells(heading, (cells) => act({ cells }));
  else pickOne(heading, target, act);
});
