// What a field does as it is typed into.
import { isSelection } from "./ticks.js";

document.addEventListener("input", ({ target, timeStamp }) => {
  if (!isSelection(target.form)) target.form?.setAttribute("data-dirty", timeStamp);
  if (!target.matches("[aria-invalid]")) return;
  target.removeAttribute("aria-invalid");
  target.parentElement.querySelector(".error")?.remove();
});

document.addEventListener("keydown", (event) => {
  // Enter would press a form's first button. Beside an amount, it means the button before it.
  if (event.key !== "Enter" || !event.target.matches("[data-enter-presses-previous]")) return;
  event.preventDefault();
  event.target.previousElementSibling.click();
});

// After one thing, Enter goes on to the next line. After a list, or nothing, it sends the form.
document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("[data-enter-moves-on]")) return;
  const next = target.closest("tr").nextElementSibling?.querySelector("[data-enter-moves-on]");
  if (!next || !target.value || target.value.includes(",")) return;
  event.preventDefault();
  next.focus();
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

// A character's tick brings those who go with them.
document.addEventListener("change", ({ target }) => {
  if (target.type !== "checkbox" || !target.form) return;
  const followers = `[data-goes-with="${CSS.escape(target.value)}"] [type=checkbox]`;
  for (const box of target.form.querySelectorAll(followers)) box.checked = target.checked;
});
