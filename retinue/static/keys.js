// Keyboard shortcuts. A control names its key in data-key, and one in the current row comes first.
"use strict";

const ROWS = "tr[id^=row-]";
const IN_A_ROW = { x: "[name=chosen]", h: "[name=hp]", m: "[data-dialog]", C: "[name=check]", P: ".owed button" };

function stepThroughRows(step) {
  const rows = [...document.querySelectorAll(ROWS)];
  const at = rows.indexOf(document.activeElement.closest(ROWS));
  rows[Math.max(at + step, 0)]?.querySelector("a").focus();
}

function controlFor(key) {
  if (key in IN_A_ROW) return document.activeElement.closest(ROWS)?.querySelector(IN_A_ROW[key]);
  if (/^[1-9]$/.test(key)) return document.querySelectorAll(".top nav a")[key - 1];
  const selector = `[data-key="${CSS.escape(key)}"]`;
  return notice.querySelector(selector) ?? page().querySelector(selector);
}

// What is typed while a dialog is on its way is meant for it, and is no shortcut.
let typedAhead = "";

function holdBack(event) {
  if (event.ctrlKey || event.metaKey || !/^(.|Enter)$/u.test(event.key)) return;
  event.preventDefault();
  typedAhead += event.key === "Enter" ? "\n" : event.key;
}

document.addEventListener("htmx:afterSettle", () => {
  const [typed, box] = [typedAhead, dialog.querySelector("[type=search]")];
  if (!dialog.open || !typed) return;
  typedAhead = "";
  if (!box) return;
  box.value = typed.replaceAll("\n", "") + box.value;
  typed.includes("\n") ? box.form.submit() : box.dispatchEvent(new Event("input"));
});

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  const isJump = key === "k" && (event.ctrlKey || event.metaKey);
  const isTyping = target.matches("input:not([type=checkbox]), select, textarea");
  if (dialog.open || event.altKey) return;
  if (dialog.ariaBusy) return holdBack(event);
  if (key === "Escape" && isTyping) return (target.closest(ROWS)?.querySelector("a") ?? page().querySelector("main")).focus();
  if (!isJump && (isTyping || event.ctrlKey || event.metaKey || localStorage.keysOff)) return;
  if (!isJump && (key === "j" || key === "k")) return stepThroughRows(key === "j" ? 1 : -1);
  // With Caps Lock on, a stray letter would otherwise count as Shift and that letter.
  const control = controlFor(isJump ? "g" : event.shiftKey ? key : key.toLowerCase());
  if (!control || event.repeat) return;
  event.preventDefault();
  control.matches("input:not([type=checkbox])") ? control.focus() : control.click();
});

document.addEventListener("keydown", (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  const stops = [...(event.target.closest("[data-arrows]")?.querySelectorAll("[type=search], a") ?? [])];
  if (!step || !stops.length) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-keys-off]")) localStorage.keysOff = target.checked ? "yes" : "";
});
htmx.onLoad(() => {
  for (const box of document.querySelectorAll("[data-keys-off]")) box.checked = Boolean(localStorage.keysOff);
});
