// Dropping a file anywhere on the library page, and printing a crib.
const picker = () => document.querySelector("#library-file");
const hasFiles = (event) => picker() && event.dataTransfer.types.includes("Files");

document.addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
document.addEventListener("dragleave", (event) => event.relatedTarget || document.body.classList.remove("dropping"));
document.addEventListener("drop", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  if (event.dataTransfer.files.length > 1) {
    document.querySelector("#message").textContent = "Drop one file at a time, so that you can check each.";
    return;
  }
  picker().files = event.dataTransfer.files;
  picker().form.requestSubmit();
});
document.addEventListener("click", (event) => event.target.closest("[data-print]") && print());
