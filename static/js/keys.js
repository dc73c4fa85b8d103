// Keyboard shortcuts. A control names its key in data-key, and one in the current row comes first.
import { dialog } from "./dialog.js";
import { notice } from "./notices.js";
import { page } from "./page.js";
import { currentRow, stepThroughRows } from "./rows.js";

const TEXT_BOX = "input:not([type=checkbox])";
const ROW_STEPS = { j: 1, k: -1 };
const ROW_CONTROLS = {
  x: "[name=chosen]",
  h: "[name=hp]",
  m: "[data-dialog]",
  C: "[name=check]",
  P: ".owed button",
};

function controlFor(key) {
  if (key in ROW_CONTROLS) return currentRow()?.querySelector(ROW_CONTROLS[key]);
  if (/^[1-9]$/.test(key)) return document.querySelectorAll(".top nav a")[key - 1];
  const selector = `[data-key="${CSS.escape(key)}"]`;
  return notice.querySelector(selector) ?? page().querySelector(selector);
}

function press(key, event) {
  const control = controlFor(key);
  if (!control || event.repeat) return;
  event.preventDefault();
  if (control.matches(TEXT_BOX)) control.focus();
  else control.click();
}

function leaveField() {
  (currentRow()?.querySelector("a") ?? page().querySelector("main")).focus();
}

// What is typed while a dialog is on its way is meant for it, and is no shortcut.
let typedAhead = "";

function holdBack(event) {
  if (event.ctrlKey || event.metaKey || !/^(.|Enter)$/u.test(event.key)) return;
  event.preventDefault();
  typedAhead += event.key === "Enter" ? "\n" : event.key;
}

document.addEventListener("htmx:afterSettle", () => {
  const typed = typedAhead;
  if (!dialog.open || !typed) return;
  typedAhead = "";
  const box = dialog.querySelector("[type=search]");
  if (!box) return;
  box.value = typed.replaceAll("\n", "") + box.value;
  if (typed.includes("\n")) box.form.submit();
  else box.dispatchEvent(new Event("input"));
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const hasModifier = event.ctrlKey || event.metaKey;
  const isTyping = target.matches(`${TEXT_BOX}, select, textarea`);
  if (dialog.open || event.altKey) return;
  if (dialog.ariaBusy) return holdBack(event);
  if (key === "Escape" && isTyping) return leaveField();
  if (key === "k" && hasModifier) return press("g", event);
  if (isTyping || hasModifier || localStorage.keysOff) return;
  if (key in ROW_STEPS) return stepThroughRows(ROW_STEPS[key]);
  // With Caps Lock on, a stray letter would otherwise count as Shift and that letter.
  press(event.shiftKey ? key : key.toLowerCase(), event);
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const list = event.target.closest("[data-arrows]");
  if (!step || !list) return;
  event.preventDefault();
  const stops = [...list.querySelectorAll("[type=search], a")];
  stops[stops.indexOf(event.target) + step]?.focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-keys-off]")) localStorage.keysOff = target.checked ? "yes" : "";
});

htmx.onLoad(() => {
  for (const box of document.querySelectorAll("[data-keys-off]")) {
    box.checked = Boolean(localStorage.keysOff);
  }
});
