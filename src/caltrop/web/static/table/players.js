// The player screen.
import { refuse, toast } from "../show.js";
import "./camera.js";
import { byId, data, fieldsOf, follow, on, post, typing } from "./screen.js";

document.addEventListener("screen", () => {
  byId("curtain").hidden = Boolean(data.size);
  document.body.dataset.game = data.game ?? "";
  refuse();
});

on("submit", "#ask form", async (form, event) => {
  event.preventDefault();
  const { error } = await post("answer", fieldsOf(form, event.submitter));
  if (error) refuse(error);
  byId("reply")?.select();
});

// A phone has no tooltips.
on("pointerdown", "#map g:has(> title)", (piece, event) => {
  if (event.pointerType === "touch") toast(piece.querySelector("title").textContent.replaceAll("\n", " · "));
});

byId("whole-screen").hidden = !document.fullscreenEnabled;
on("click", "#whole-screen", () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()));
document.addEventListener("keydown", (event) => {
  if (event.key === "p" && !(typing(event) || event.ctrlKey || event.metaKey)) byId("as-gm")?.click();
});

follow("events");
