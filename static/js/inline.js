// A value that is edited in place saves when it is left. Escape cancels, and arrows move on.
import { dialog } from "./dialog.js";
import { warn } from "./notices.js";
import { refresh } from "./requests.js";

const BOX = "input:not([type=hidden])";

function isInline(field) {
  return field.form?.matches("[data-inline]");
}

function revert({ form }) {
  if (!form.matches("[data-dirty]")) return;
  form.reset();
  form.removeAttribute("data-dirty");
  // The value may have moved while the box was spared for typing.
  refresh();
}

// Whatever is typed next replaces the number, or "-1" before a 7 would be read as -17.
function selectValue() {
  const field = document.activeElement;
  if (isInline(field) && !field.form.matches("[data-dirty]")) field.select();
}

const lastSave = new WeakMap();

/** Sends one box's changes in turn, each having seen what the one before it did. */
export function saveInline(form, values, send) {
  const typedAt = form.dataset.dirty;
  const box = form.querySelector(BOX);
  if (box === document.activeElement) box.select();

  function onReply(status) {
    delete form.dataset.nowSeen;
    const isTypedInAgain = form.dataset.dirty !== typedAt;
    if (status === 422 && dialog.open) {
      const label = box.ariaLabel ?? box.labels[0].textContent.trim();
      warn(`Also not saved: “${values.get(box.name)}” for ${label}.`);
      if (!isTypedInAgain) revert(box);
      return false;
    }
    if (!isTypedInAgain) {
      if (status === 422) revert(box);
      if (status === 200) form.reset();
      form.removeAttribute("data-dirty");
    }
    return true;
  }

  async function save() {
    values.set("seen", form.elements.seen.value);
    const status = await send(onReply);
    if (status === 200 && form.dataset.nowSeen) form.elements.seen.value = form.dataset.nowSeen;
    return status;
  }

  lastSave.set(form, (lastSave.get(form) ?? Promise.resolve()).then(save));
  return lastSave.get(form);
}

document.addEventListener("change", ({ target }) => {
  if (!isInline(target)) return;
  if (target.value.trim()) target.form.requestSubmit();
  else revert(target);
});

document.addEventListener("focusin", selectValue);
document.addEventListener("retinue:redrawn", selectValue);
document.addEventListener("beforeinput", ({ inputType }) => {
  if (inputType.startsWith("insert")) selectValue();
});

document.addEventListener("keydown", (event) => {
  if (!isInline(event.target)) return;
  if (event.key === "Escape") revert(event.target);
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const boxes = [...document.querySelectorAll(`[data-inline] ${BOX}`)];
  boxes[boxes.indexOf(event.target) + step]?.focus();
});
