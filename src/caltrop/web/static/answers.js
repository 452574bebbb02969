// The comparison's controls. Each axis is one `vary=NAME=VALUES` of the options form.
import { follow } from "./live.js";

for (const axis of document.querySelectorAll(".axis")) {
  const [name, values, vary] = axis.querySelectorAll("select, input");
  axis.addEventListener("input", ({ target }) => {
    if (target === name) values.value = name.selectedOptions[0].dataset.values ?? "";
    vary.value = `${name.value}=${values.value}`;
    vary.disabled = !name.value;
    follow(vary.form);
  });
}
