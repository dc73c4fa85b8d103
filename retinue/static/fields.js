// What a field does as it is typed into.
"use strict";

document.addEventListener("input", ({ target, timeStamp }) => {
  if (!isSelection(target.form)) target.form?.setAttribute("data-dirty", timeStamp);
  if (!target.matches("[aria-invalid]")) return;
  target.removeAttribute("aria-invalid");
  target.parentElement.querySelector(".error")?.remove();
});

// A value that is edited in place saves when it is left. Escape cancels, and arrows move on.
const isInline = (field) => field.form?.matches("[data-inline]");

// The value may have moved while the box was spared for typing.
function revert({ form }) {
  if (!form.matches("[data-dirty]")) return;
  form.reset();
  form.removeAttribute("data-dirty");
  refresh();
}

document.addEventListener("change", ({ target }) => {
  if (isInline(target)) target.value.trim() ? target.form.requestSubmit() : revert(target);
});
document.addEventListener("focusin", ({ target }) => isInline(target) && target.select());
document.addEventListener("keydown", (event) => {
  if (!isInline(event.target)) return;
  if (event.key === "Escape") revert(event.target);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const fields = [...document.querySelectorAll("[data-inline] input:not([type=hidden])")];
  fields[fields.indexOf(event.target) + step]?.focus();
});

document.addEventListener("keydown", (event) => {
  // Enter would press a form's first button. Beside an amount, it means the button before it.
  if (event.key !== "Enter" || !event.target.matches("[data-enter-presses-previous]")) return;
  event.preventDefault();
  event.target.previousElementSibling.click();
});

// Typing into the last of a list of rows adds an empty one.
document.addEventListener("input", ({ target }) => {
  const row = target.closest("[data-repeats]:last-child");
  if (!row) return;
  row.after(row.cloneNode(true));
  for (const field of row.nextElementSibling.querySelectorAll("[name]")) field.value = "";
});

// A chosen file is read into a text box, so that it can be previewed and survives a refusal.
document.addEventListener("change", async ({ target }) => {
  if (!target.dataset.fills || !target.files.length) return;
  const box = target.form.elements[target.dataset.fills];
  box.value = await target.files[0].text();
  box.dispatchEvent(new Event("input", { bubbles: true }));
});

// Any other file is sent as soon as it is chosen, by the button after it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-sends-itself]") || !target.files.length) return;
  target.form.querySelector("[data-for-files]").click();
  target.value = "";
});
