// A `data-swap="ID ID"` form is sent without leaving the page. Those parts are taken from the page that comes back.
import { pushAddress } from "./address.js";
import { follow, query } from "./live.js";
import { fill, parse, refuse, UNREACHABLE } from "./show.js";

const sending = new WeakSet();

export async function submit(form, submitter) {
  if (sending.has(form)) return;
  sending.add(form);
  try {
    await swap(form, submitter);
  } catch {
    refuse(UNREACHABLE);
  } finally {
    sending.delete(form);
  }
}

async function swap(form, submitter) {
  const action = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.pathname;
  const posts = form.getAttribute("method") === "post";
  const sentFrom = location.href;
  const headers = { "Caltrop-Swap": "yes" };
  const response = await (posts
    ? fetch(action, { method: "POST", headers, body: new FormData(form, submitter) })
    : fetch(`${action}?${query(form, submitter)}`, { headers }));
  if (!posts && location.href !== sentFrom) return; // The question has changed since.
  if (response.headers.get("Content-Type")?.includes("json")) {
    const { error, option } = await response.json();
    return refuse(error, option);
  }
  refuse();
  if (response.ok && (response.redirected || !posts) && response.url !== location.href) {
    pushAddress(response.url);
  }
  const [page, ids] = [parse(await response.text()), form.dataset.swap.split(" ")];
  for (const id of ids) fill(id, page);
  document.querySelector(`#${ids[0]} [data-reveal]`)?.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new CustomEvent("swapped", { detail: ids }));
  const followed = document.querySelector("form[data-follow]");
  if (followed && form.matches("[data-refresh]")) follow(followed);
}
