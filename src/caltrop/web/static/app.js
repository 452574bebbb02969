// What every page gets. Pages ask for it with data- attributes, which docs/architecture.md lists.
import { follow, refresh } from "./live.js";
import { toast } from "./show.js";
import { submit } from "./swap.js";

export function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

function step(input, by) {
  const { least = -Infinity, most = Infinity } = input.dataset;
  const next = (Number(input.value || input.placeholder) || 0) + by;
  input.value = Math.min(Math.max(Number(next.toFixed(6)), least), most);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

async function toClipboard(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);
  // Browsers keep that API from a plain address on the local network.
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", put, { once: true });
  if (!document.execCommand("copy")) throw new Error("not copied");
}

export const copy = (text) => toClipboard(text).then(() => toast("Copied."), () => toast("The browser would not copy it."));

// Chats show a PNG where they would only attach an SVG.
async function savePng(source, name) {
  const image = Object.assign(new Image(), { src: source });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: 2 * image.width, height: 2 * image.height });
  canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  Object.assign(document.createElement("a"), { href, download: name }).click();
}

on("click", "[data-back]", () => history.back());
on("click", "[data-step]", (button) => step(button.parentElement.querySelector("input"), Number(button.dataset.step)));
on("keydown", ".stepper input", (input, event) => {
  const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  step(input, event.shiftKey ? 10 * by : by);
});
on("focusin", ".field", (field) => {
  const [hint, about] = [field.closest("form")?.querySelector(".hint"), field.querySelector("small[hidden]")];
  if (hint && about) hint.textContent = about.textContent;
});
on("click", "[data-copy]", (button) => copy(button.dataset.copy));
on("click", "[data-png]", (button) =>
  savePng(button.dataset.png, button.dataset.name).catch(() => toast("The picture could not be made.")),
);
on("change", "[data-fills]", (list) => {
  const input = document.getElementById(list.dataset.fills);
  input.value = list.value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
});
on("input", ".combo input", (input) => input.nextElementSibling && (input.nextElementSibling.value = input.value));
on("input", "input, select, textarea", (field) => field.form?.matches("[data-follow]") && follow(field.form));
on("change", "[data-submit]", (field) => field.form.requestSubmit());
on("submit", "form", (form, event) => {
  const question = event.submitter?.dataset.confirm;
  if (question && !confirm(question)) return event.preventDefault();
  if (!form.dataset.swap) return;
  event.preventDefault();
  submit(form, event.submitter);
});

// On a slow machine, someone can type before this script has arrived.
const early = [...document.querySelectorAll("[data-follow] input[placeholder]")].find((i) => i.value !== i.defaultValue);
if (early) follow(early.form);
else refresh("[data-live][aria-busy]");
