// Ticking several rows. A tick outlasts a redrawing of the page, and a search that hides its row.
import { notice } from "./notices.js";

const ticked = new Set();

export function isSelection(form) {
  return form?.matches("[data-selection]");
}

export function clearTicks() {
  ticked.clear();
  showTicks();
}

function tickBoxes() {
  return document.querySelectorAll("[type=checkbox][name=chosen]");
}

function hiddenField(value) {
  return Object.assign(document.createElement("input"), { type: "hidden", name: "chosen", value });
}

function showTicks() {
  const form = document.querySelector("[data-selection]");
  if (!form) return;
  const notShown = new Set(ticked);
  for (const box of tickBoxes()) {
    box.checked = ticked.has(box.value);
    notShown.delete(box.value);
  }
  form.querySelector("[hidden]").replaceChildren(...[...notShown].map(hiddenField));
  const aside = notShown.size ? `, ${notShown.size} not shown` : "";
  form.querySelector("output").value = `${ticked.size} ticked${aside}`;
  form.toggleAttribute("data-ticked", ticked.size > 0);
  notice.toggleAttribute("data-raised", ticked.size > 0);
}

function readTicks() {
  for (const box of tickBoxes()) {
    if (box.checked) ticked.add(box.value);
    else ticked.delete(box.value);
  }
  showTicks();
}

document.addEventListener("input", ({ target }) => {
  if (isSelection(target.form)) readTicks();
});
document.addEventListener("reset", ({ target }) => {
  if (isSelection(target)) clearTicks();
});
document.addEventListener("retinue:redrawn", showTicks);
addEventListener("pageshow", readTicks);
