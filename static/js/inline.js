// A value that is edited in place saves when it is left. Escape cancels, and arrows move on.
// Its box has no form, since a browser takes a millisecond to look each form over for autofill.
import { dialog } from "./dialog.js";
import { warn } from "./notices.js";
import { write } from "./writes.js";

const BOX = "[data-saves-to]";

// For each box, the value that was on screen when the typing began, and the last save in line.
const seen = new WeakMap();
const lastSave = new WeakMap();

// The saves that have had no reply yet.
const waiting = new Set();

/** Shows the server's latest value, which a redrawing keeps as the box's default. */
function revert(box) {
  box.value = box.defaultValue;
  delete box.dataset.dirty;
}

// Whatever is typed next replaces the number, or "-1" before a 7 would be read as -17.
function selectValue() {
  const field = document.activeElement;
  if (field.matches(`${BOX}:not([data-dirty])`)) field.select();
}

/** Sends one box's changes in turn, each having seen what the one before it did. */
function save(box) {
  const { dirty: typedAt, savesTo: url } = box.dataset;
  // The same change typed twice into one box is two changes.
  const identity = `${url}#${typedAt}`;
  if (!typedAt || waiting.has(identity)) return;
  const typed = box.value;
  if (!typed.trim()) return revert(box);
  if (box === document.activeElement) box.select();

  function onReply(status) {
    const isTypedInAgain = box.dataset.dirty !== typedAt;
    if (status < 500 && !isTypedInAgain) revert(box);
    if (status !== 422 || !dialog.open) return true;
    warn(`Also not saved: “${typed}” for ${box.ariaLabel ?? box.labels[0].textContent.trim()}.`);
    return false;
  }

  async function send() {
    const values = new FormData();
    values.set(box.name, typed);
    values.set("seen", seen.get(box));
    const status = await write(identity, url, { target: "#dialog", values, onReply });
    if (status === 200) seen.set(box, box.defaultValue);
    waiting.delete(identity);
  }

  waiting.add(identity);
  lastSave.set(box, (lastSave.get(box) ?? Promise.resolve()).then(send));
}

function moveOn(box, step) {
  const boxes = [...document.querySelectorAll(BOX)];
  boxes[boxes.indexOf(box) + step]?.focus();
}

document.addEventListener("input", ({ target, timeStamp }) => {
  if (!target.matches(BOX)) return;
  if (!target.dataset.dirty) seen.set(target, target.defaultValue);
  target.dataset.dirty = timeStamp;
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(BOX)) save(target);
});

// Typing that ends where it began is no change, and must not hide what comes from the table.
document.addEventListener("focusout", ({ target }) => {
  if (!target.matches(`${BOX}[data-dirty]`) || waiting.size) return;
  if (target.value === seen.get(target)) revert(target);
});

document.addEventListener("focusin", selectValue);
document.addEventListener("retinue:redrawn", selectValue);
document.addEventListener("beforeinput", ({ inputType }) => {
  if (inputType.startsWith("insert")) selectValue();
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (!target.matches(BOX)) return;
  if (key === "Enter") save(target);
  if (key === "Escape") revert(target);
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  if (!step) return;
  event.preventDefault();
  moveOn(target, step);
});
