// Puts the server's words and HTML on the page.

export const UNREACHABLE = "Caltrop did not answer. Check that it is still running.";
let fading;

export function toast(text) {
  const element = document.getElementById("toast");
  element.textContent = text;
  clearTimeout(fading);
  fading = setTimeout(() => (element.textContent = ""), 1500 + 50 * text.length);
}

// Shows a refusal and marks the field that it names. With no text, clears both.
export function refuse(text = "", option = "") {
  const message = document.getElementById("message");
  if (message) message.textContent = text;
  else if (text) toast(text);
  for (const field of document.querySelectorAll("[data-default]")) {
    field.ariaInvalid = field.name === option ? "true" : null;
    if (field.name === option) field.closest("details")?.setAttribute("open", "");
  }
}

// The element itself stays, so that a screen reader hears an aria-live one change.
export function fill(id, source) {
  const [old, fresh] = [document.getElementById(id), source.getElementById(id)];
  if (!old || !fresh) return;
  const focused = old.contains(document.activeElement) && document.activeElement.id;
  old.replaceChildren(...fresh.childNodes);
  (old.querySelector("[autofocus]") ?? (focused ? document.getElementById(focused) : null))?.focus();
}

export const parse = (html) => new DOMParser().parseFromString(html, "text/html");
