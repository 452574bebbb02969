// The fight tracker's keys. A `data-key` element is clicked by each key that it lists.

const $ = (selector) => document.querySelector(selector);
const FIELDS = { m: "#modifier", w: "#weapon", h: "#aim" };
const STEPS = { "+": 5, "=": 5, "-": -5 };

function enter(field) {
  field?.focus();
  field?.select?.();
}

function backToTheAction() {
  for (const open of document.querySelectorAll(".by-hand[open]")) open.open = false;
  $("#overrule")?.setAttribute("aria-pressed", "false");
  $("#act [autofocus]")?.focus();
}

// True if the key was ours.
function press(key, target) {
  const inField = target.matches("input, select, textarea");
  const inAction = inField && target.form?.id === "act";
  if (key === "Escape") return backToTheAction(), true;
  if (key === "Enter" && target.dataset.presses) return $(`#${target.dataset.presses}`).click(), true;
  if (key === "Enter" && !inAction && target !== document.body) return false;
  // No number has a letter in it, so letters stay keys in the action's number fields.
  if (key !== "Enter" && inField && !(inAction && "number" in target.dataset && /^[a-z]$/.test(key))) return false;
  if (key in FIELDS) return enter($(FIELDS[key])), true;
  if (key in STEPS && $("#modifier")) {
    const next = (Number($("#modifier").value) || 0) + STEPS[key];
    $("#modifier").value = next > 0 ? `+${next}` : next || "";
    return true;
  }
  const element = $(`[data-key~="${CSS.escape(key)}"]`);
  element?.click();
  if (element?.matches("summary")) enter(element.parentElement.querySelector("input:not([type=hidden]), select"));
  return Boolean(element);
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("#muster select")) {
    event.preventDefault();
    return $("#muster").requestSubmit();
  }
  if (!$("#fight") || event.altKey) return;
  let key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (event.ctrlKey || event.metaKey) {
    if (key === "Enter") return event.target.closest(".by-hand form")?.requestSubmit();
    if (key !== "z" || event.target.matches("input, textarea")) return;
    key = event.shiftKey ? "y" : "u";
  }
  // A key held down must not run away with the fight.
  const held = event.repeat && key === "Enter" && !event.target.matches("textarea");
  if (held || ((!event.repeat || key in STEPS) && press(key, event.target))) event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  const overrule = target.closest("#overrule");
  if (overrule) {
    overrule.ariaPressed = overrule.ariaPressed !== "true";
    $("#last .dice").open = true;
    enter($("#last input.overruling"));
  }
  if (target.closest("#add-person")) {
    const row = $(".party").appendChild($(".party").lastElementChild.cloneNode(true));
    row.querySelector("input").value = "";
    row.querySelector("input").focus();
  }
});

// Arrow keys change a closed list at each press, so one that is worked by keys waits for Enter.
let byKey = false;
document.addEventListener("keydown", () => (byKey = true), true);
document.addEventListener("pointerdown", () => (byKey = false), true);
document.addEventListener("change", ({ target }) => {
  if (target.id === "swarm") $("#count").placeholder = target.selectedOptions[0].dataset.count;
  if (target.dataset.presses && !(byKey && target.matches("select"))) $(`#${target.dataset.presses}`).click();
});

// The working stays open from one action to the next, if the GM opened it.
let working = false;
document.addEventListener("click", ({ target }) => {
  if (target.closest(".dice > summary")) working = !$("#last .dice").open;
});
document.addEventListener("swapped", () => {
  if ($("#muster")) location.reload(); // The address is now the new fight's.
  $("#last .dice")?.toggleAttribute("open", working);
});
