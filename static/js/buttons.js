// Presses of buttons, and of the links that act as buttons.

const handlers = new Map();

/** Handles presses of the controls that match, but for repeated and unconfirmed ones. */
export function onPress(selector, handler) {
  handlers.set(selector, handler);
}

document.addEventListener("click", (event) => {
  const control = event.target.closest("a[data-dialog], a[data-download], button");
  if (!control) return;
  // After the first click of a double one, another button may have moved under the pointer.
  const isRepeat = event.detail > 1;
  if (isRepeat || (control.dataset.confirm && !confirm(control.dataset.confirm))) {
    event.preventDefault();
    return;
  }
  for (const [selector, handler] of handlers) {
    if (control.matches(selector)) handler(control, event);
  }
});

onPress("[data-toggle-all]", (button) => {
  const boxes = [...button.form.elements].filter(({ name }) => name === button.dataset.toggleAll);
  const ticked = !boxes.every((box) => box.checked);
  for (const box of boxes) box.checked = ticked;
  boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
});

onPress("[data-copy]", (button) => {
  button.previousElementSibling.select();
  // The clipboard API needs https, which a laptop on the home network lacks.
  if (document.execCommand("copy")) button.textContent = "Copied";
});

onPress("[data-print]", () => print());
