// The one modal dialog, into which a link with data-dialog loads its form.
import { onPress } from "./buttons.js";
import { notice, reportFailure } from "./notices.js";
import { request } from "./requests.js";

export const dialog = document.querySelector("dialog");

export function closeDialog() {
  document.body.append(notice);
  dialog.close();
}

function openDialog() {
  // A modal dialog hides all else, so notices move into it.
  notice.replaceChildren();
  dialog.append(notice);
  dialog.showModal();
}

function focusWhatNeedsAttention(form) {
  const first =
    form.querySelector("[aria-invalid=true], [name=overrule]") ??
    form.querySelector("[role=alert] ~ .row button") ??
    form.querySelector("[autofocus]") ??
    form.querySelector("input:not([type=hidden], [data-keys-off]), textarea, select, a, button");
  first?.focus();
  first?.select?.();
}

onPress("a[data-dialog]", async (link, event) => {
  if (event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  dialog.ariaBusy = "true";
  const status = await request("GET", link.href, { target: "#dialog" });
  dialog.ariaBusy = null;
  reportFailure(status);
});

onPress("#dialog [data-dismiss]", closeDialog);

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog" && !dialog.open) openDialog();
  if (["dialog", "page-form"].includes(target.id)) focusWhatNeedsAttention(target);
});

dialog.addEventListener("cancel", (event) => {
  const boxes = [...dialog.querySelectorAll("[data-dirty] textarea")];
  const hasDraft = boxes.some((box) => box.value !== box.defaultValue);
  if (hasDraft && !confirm("Throw away what you typed?")) event.preventDefault();
});

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(notice);
  if (dialog.querySelector("[data-shown-once]")) location.reload();
});
