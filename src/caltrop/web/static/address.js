// The address holds all of a page's state, so going back is loading it. A jump to an anchor changes no state.

const here = () => location.pathname + location.search;
let shown = here();

export function pushAddress(url) {
  history.pushState(null, "", url);
  shown = here();
}

export function replaceAddress(url) {
  history.replaceState(null, "", url);
  shown = here();
}

addEventListener("popstate", () => shown === here() || location.reload());
