// The Forecast tab: which pane is open, what it asks, and when it asks again.
import { byId, data, on, post } from "../table/screen.js";
import { address, ask, hangUp, valuesOf } from "./answers.js";
import { draw, drawingIn } from "./drawing.js";
import { replay } from "./replay.js";

const answered = {}; // For each pane, the revision and address that its finished answer is for.
const off = new Set(); // The cells of each hazard that is switched off.
let [pane, heat, planning] = ["figures", "went", ""];

const isOpen = () => document.body.dataset.open === "forecast" && data.map;
const answer = (name, more = "") => byId(`${name}-answer`).querySelector(`[data-drawing]${more}`);
const anyNumber = () => crypto.getRandomValues(new Uint32Array(1))[0];

function redraw() {
  if (!isOpen() || pane === "replay") return;
  const most = draw(drawingIn(answer(pane, pane === "plans" ? ".shown" : "")), pane === "figures" ? heat : "went");
  if (pane !== "figures" || !answer(pane)) return;
  for (const button of document.querySelectorAll("[data-heat]")) button.ariaPressed = String(button.dataset.heat === heat);
  byId("heat-key").textContent = heat === "none" ? "" : most ? `Darkest: ~${most} in a run` : "None in any run";
}

async function refresh() {
  if (!isOpen() || !["figures", "check"].includes(pane)) return;
  byId("forecast-seed").value ||= anyNumber() % 1_000_000;
  const name = pane;
  const url = address(name, name === "figures" ? { ...valuesOf("forecast-form"), off: [...off].join("+") } : {});
  const key = `${data.revision} ${url}`;
  if (answered[name] === key) return;
  answered[name] = key;
  const ended = await ask(name, url, redraw);
  if (answered[name] === key && (!ended || byId(`${name}-message`).textContent)) answered[name] = "";
}

function open(name) {
  pane = name;
  for (const one of ["figures", "replay", "check", "plans"]) byId(`${one}-pane`).hidden = one !== name;
  for (const button of document.querySelectorAll("[data-pane]")) {
    button.ariaPressed = String(button.dataset.pane === (name === "replay" ? "figures" : name));
  }
  byId("forecast-form").hidden = !["figures", "plans"].includes(name);
  byId("forecast-more").hidden = name !== "figures";
  if (name !== "replay") replay(null);
  if (!["figures", "replay"].includes(name)) hangUp("figures");
  redraw();
  refresh();
}

function startReplay(run) {
  open("replay");
  replay({ ...JSON.parse(answer("figures").dataset.again), run });
}

function showPlan(card) {
  for (const one of document.querySelectorAll(".suggestion")) one.classList.toggle("shown", one === card);
  redraw();
}

async function suggest() {
  const [start, stop] = [byId("start-plans"), byId("stop-plans")];
  planning = `plans/${anyNumber()}`;
  [start.hidden, stop.hidden] = [true, false];
  const url = address(planning, { ...valuesOf("forecast-form"), ...valuesOf("plans-form") });
  if (await ask("plans", url, () => showPlan(answer("plans")), "POST")) [start.hidden, stop.hidden] = [false, true];
}

// A plan goes on while the GM plays. A forecast does not, since the next move would outdate it.
document.addEventListener("tab", () => {
  if (isOpen()) return open(pane === "replay" ? "figures" : pane);
  hangUp("figures");
  replay(null);
  draw();
});
document.addEventListener("screen", ({ detail }) => {
  if ("hazards" in detail) off.clear();
  if ("revision" in detail && isOpen()) open(pane === "replay" ? "figures" : pane);
});

on("click", "[data-pane]", (button) => open(button.dataset.pane));
on("click", "#end-replay", () => open("figures"));
on("click", "#new-dice", () => ((byId("forecast-seed").value = anyNumber() % 1_000_000), refresh()));
on("click", "[data-heat]", (button) => ((heat = button.dataset.heat), redraw()));
on("click", "[data-replay]", (button) => startReplay(button.dataset.replay));
on("click", "[data-show-plan]", (button) => showPlan(button.closest(".suggestion")));
on("click", "#stop-plans", () => post(address(`${planning}/stop`)));
on("change", "#forecast-form", refresh);
on("change", "#figures-answer [data-hazard]", (box) => {
  off[box.checked ? "delete" : "add"](box.dataset.hazard);
  refresh();
});
for (const [id, then] of [["forecast-form", refresh], ["plans-form", suggest], ["replay-form", () => startReplay(byId("replay-run").value)]]) {
  on("submit", `#${id}`, (form, event) => (event.preventDefault(), then()));
}
