// Plays one run of a forecast on the GM's map, a step at a time.
import { UNREACHABLE } from "../show.js";
import { byId, on } from "../table/screen.js";
import { address, show } from "./answers.js";
import { draw } from "./drawing.js";

const PACE = 550; // Milliseconds on each step, when it runs on.
const slider = byId("step");
let run = null;
let fetching = false;
let timer;

// One request at a time, always for the step that the slider is at now.
async function showStep() {
  if (fetching || !run) return;
  fetching = true;
  const [asked, step] = [run, slider.value];
  const answer = await fetch(address("replay", { ...asked, step }))
    .then((response) => response.json())
    .catch(() => ({ error: UNREACHABLE }));
  fetching = false;
  if (asked !== run) return showStep();
  show("replay", answer);
  if (answer.error) return runOn(false);
  draw(answer);
  slider.max = answer.steps;
  byId("step-count").textContent = `Step ${answer.step} of ${answer.steps}`;
  if (slider.value !== step) return showStep();
  if (answer.step === answer.steps) runOn(false);
  if (byId("play-on").ariaPressed === "true") timer = setTimeout(stepBy, PACE, 1);
}

function stepBy(count) {
  clearTimeout(timer);
  slider.valueAsNumber += count;
  showStep();
}

function runOn(running) {
  clearTimeout(timer);
  byId("play-on").ariaPressed = String(running);
  if (running) stepBy(1);
}

// With null, it ends the replay.
export function replay(asked) {
  run = asked;
  runOn(false);
  slider.value = 0;
  show("replay", {});
  showStep();
}

on("click", "[data-step-by]", (button) => (runOn(false), stepBy(Number(button.dataset.stepBy))));
on("input", "#step", () => (runOn(false), showStep()));
on("click", "#play-on", (button) => runOn(button.ariaPressed !== "true"));
