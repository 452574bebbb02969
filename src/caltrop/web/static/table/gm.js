// The GM's page: its tabs, its bar and its keys. A "tab" event on the document names the tab that has opened.
import { copy } from "../app.js";
import { refuse, toast, UNREACHABLE } from "../show.js";
import { takeUpTool } from "./editor.js";
import { change, command, PATH, revision, send } from "./game.js";
import { selecting, swingDoorAtCursor } from "./moving.js";
import { byId, data, fieldsOf, follow, on, post, typing, warn } from "./screen.js";
import { chosen, select, selectAndFind } from "./selected.js";
import { busy, cancel, useAsUsual } from "./tools.js";

const OFF_AIR = { elsewhere: "The players' screen has another game.", hidden: "The players' screen is blank." };
const { body } = document;

function openTab() {
  const tabs = [...document.querySelectorAll("[role=tab]")];
  const { tab } = (tabs.find((button) => `#${button.dataset.tab}` === location.hash) ?? tabs[0]).dataset;
  for (const button of tabs) {
    button.ariaSelected = String(button.dataset.tab === tab);
    byId(`tab-${button.dataset.tab}`).hidden = button.dataset.tab !== tab;
  }
  body.dataset.open = tab;
  if (tab === "edit") takeUpTool();
  else useAsUsual(selecting(true));
  showIfFirst();
  document.dispatchEvent(new CustomEvent("tab", { detail: tab }));
}

function showIfFirst() {
  if (data.audience === "waiting" && body.dataset.open === "play") post(`${PATH}/show/if-first`);
}

document.addEventListener("screen", ({ detail }) => {
  warn(data.fault);
  if (data.fault) return;
  byId("title").textContent = data.title;
  byId("undo").disabled = !data.can_undo;
  byId("redo").disabled = !data.can_redo;
  for (const action of byId("tab-play").querySelectorAll("[data-offer]")) action.hidden = !data.actions.includes(action.dataset.offer);
  byId("off-air").hidden = !OFF_AIR[data.audience];
  byId("off-air").firstChild.textContent = OFF_AIR[data.audience] ?? "";
  Object.assign(body.dataset, { audience: data.audience, revision: data.revision });
  if (detail.audience) showIfFirst();
  if (document.activeElement === body) byId("map").focus({ preventScroll: true });
});

on("click", "[role=tab]", (button) => {
  history.replaceState(null, "", `#${button.dataset.tab}`);
  openTab();
});
on("click", "[data-show]", (button) => post(`${PATH}/show/${button.dataset.show}`));
on("click", "[data-press]", (button) => byId(button.dataset.press).click());
on("click", "[data-command]", (button) => command(JSON.parse(button.dataset.command)));
on("click", "#whole-log", (button) => (button.ariaPressed = String(button.ariaPressed !== "true")));
on("click", "#log a", (link) => (link.target = "_blank"));
on("click", "#message", () => refuse());
on("click", ".set summary", (summary) => setTimeout(() => summary.parentElement.querySelector("input[name=reply]")?.focus()));
on("click", ".actions summary", (summary) => setTimeout(() => summary.parentElement.scrollIntoView({ block: "nearest" })));
on("submit", "#move-options, .tool-options", (form, event) => event.preventDefault());
on("submit", "[data-change]", async (form, event) => {
  event.preventDefault();
  if (form.dataset.sending) return;
  // These are about the very roll on the page, so a second Enter must not answer the next one.
  const pinned = form.closest("#ask, #log") && { revision: data.revision };
  if (pinned) form.dataset.sending = "yes";
  const done = await change(form.dataset.change, { fields: fieldsOf(form, event.submitter), ...pinned });
  delete form.dataset.sending;
  if (done) delete form.dataset.typed;
  else form.querySelector("input[name=reply]")?.select();
});

on("click", "[data-copy-log]", async (button) => {
  const response = await fetch(`${PATH}/log-${button.dataset.copyLog}.md`).catch(() => null);
  if (response?.ok) copy(await response.text());
  else refuse(UNREACHABLE);
});

// What was typed under Scene belongs in the scene, whether or not its own button was pressed.
async function keepTyped() {
  const typed = [...document.querySelectorAll("#settings [data-typed]")].map((form) => [form, fieldsOf(form)]);
  for (const [form, fields] of typed) {
    if (!(await change(form.dataset.change, { fields }))) return false;
    delete form.dataset.typed;
  }
  return true;
}

on("input", "#settings [data-change]", (form) => (form.dataset.typed = "yes"));
on("click", "#download-scene", async (link, event) => {
  if (!event.isTrusted) return;
  event.preventDefault();
  if (await keepTyped()) link.click();
});
on("click", "#save-scene", async () => {
  if (!(await keepTyped())) return;
  let answer = await post(`${PATH}/scene`);
  if (answer.saved === false && confirm(`Replace your scene “${answer.name}”?`)) answer = await post(`${PATH}/scene?replace=true`);
  refuse(answer.error);
  if (answer.saved) toast(`Saved “${answer.name}” among your scenes.`);
});

on("click", "#new-link", async () => {
  if (!confirm("Every screen on the old link will stop. Make a new one?")) return;
  const { error } = await post(`${PATH}/new-link`);
  if (error) return refuse(error);
  const fresh = new DOMParser().parseFromString(await (await fetch(PATH)).text(), "text/html");
  byId("sharing").replaceChildren(...fresh.getElementById("sharing").children);
});

on("change", "#picture-file", async (field) => {
  const form = new FormData();
  form.set("file", field.files[0]);
  await send("picture/upload", () => (form.set("revision", revision()), form));
  field.value = "";
});

function nextToken(by) {
  const { tokens } = data;
  const place = tokens.indexOf(chosen("token"));
  if (tokens.length) selectAndFind(tokens.at(place < 0 ? Math.min(by, 0) : (place + by) % tokens.length));
}

function escape() {
  refuse();
  if (!busy()) select();
  cancel();
}

document.addEventListener("keydown", (event) => {
  if (!data.tokens || document.querySelector(".sheet:popover-open")) return;
  const key = (event.ctrlKey || event.metaKey ? "ctrl " : "") + (event.shiftKey ? "shift " : "") + event.key?.toLowerCase();
  // A prompt takes the focus by itself, so undo must work from there.
  const free = !typing(event) || (event.target.id === "reply" && key.startsWith("ctrl")) || (key === "escape" && busy());
  const run = free && {
    "ctrl z": () => byId("undo").click(),
    "ctrl shift z": () => byId("redo").click(),
    "ctrl y": () => byId("redo").click(),
    n: () => nextToken(1),
    "shift n": () => nextToken(-1),
    d: swingDoorAtCursor,
    p: () => byId("as-players").click(),
    escape,
  }[key];
  if (!run) return;
  event.preventDefault();
  run();
});

addEventListener("hashchange", openTab);
openTab();
follow(`${PATH}/events`);
