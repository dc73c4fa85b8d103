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

// Whatever is typed next replaces the number, or "-1" before a 7 would be read as -17.
function selectInline() {
  const field = document.activeElement;
  if (isInline(field) && !field.form.matches("[data-dirty]")) field.select();
}
document.addEventListener("focusin", selectInline);
document.addEventListener("retinue:redrawn", selectInline);
document.addEventListener("beforeinput", ({ inputType }) => inputType.startsWith("insert") && selectInline());

// One box's changes go in turn, each having seen what the one before it did.
const lastSave = new WeakMap();

function saveInline(form, values, send) {
  const [typedAt, box] = [form.dataset.dirty, form.querySelector("input:not([type=hidden])")];
  if (box === document.activeElement) box.select();
  async function save() {
    values.set("seen", form.elements.seen.value);
    const status = await send((status) => {
      delete form.dataset.nowSeen;
      if (status === 422 && dialog.open) {
        warn(`Also not saved: “${values.get(box.name)}” for ${box.ariaLabel ?? box.labels[0].textContent.trim()}.`);
        if (form.dataset.dirty === typedAt) revert(box);
        return false;
      }
      if (form.dataset.dirty !== typedAt) return;
      if (status === 422) revert(box);
      if (status === 200) form.reset();
      form.removeAttribute("data-dirty");
    });
    if (status === 200 && form.dataset.nowSeen) form.elements.seen.value = form.dataset.nowSeen;
    return status;
  }
  lastSave.set(form, (lastSave.get(form) ?? Promise.resolve()).then(save));
  return lastSave.get(form);
}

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
