// Sends forms without leaving the page. The HTML stays plain links and forms; nothing here
// knows about any one feature.
"use strict";

const dialog = document.querySelector("dialog");
const notice = document.getElementById("notice");
const isSelection = (form) => form?.matches("[data-selection]");

const NOTICE_MS = 7000;

// On a phone the tabs are one strip, which may be wider than the screen.
const currentTab = document.querySelector(".top nav [aria-current]");
currentTab?.parentElement.scrollTo({ left: currentTab.offsetLeft - innerWidth / 2 });

// Notices and the dialog

function complain(status) {
  if ([200, 409, 413, 422].includes(status)) return;
  const reasons = {
    0: "The server did not answer. Try again: nothing will be done twice.",
    403: "That was not allowed. Reload the page and try again.",
    404: "That is no longer there.",
  };
  warn(reasons[status] ?? `The server failed (${status}). Try again.`);
}

function warn(text) {
  notice.innerHTML = '<div class="toast refusal" role="alert"><p></p><button data-dismiss>OK</button></div>';
  notice.querySelector("p").textContent = text;
}

let noticeTimer;
function fadeNotice() {
  clearTimeout(noticeTimer);
  if (notice.querySelector(".toast:not(.refusal)")) noticeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
}
new MutationObserver(fadeNotice).observe(notice, { childList: true });
fadeNotice();

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target.id === "dialog" && !dialog.open) {
    // A modal dialog hides all else, so notices move into it.
    notice.replaceChildren();
    dialog.append(notice);
    dialog.showModal();
  }
  if (!["dialog", "page-form"].includes(target.id)) return;
  const first = target.querySelector("[aria-invalid=true], [name=overrule]")
    ?? target.querySelector("[role=alert] ~ .row button")
    ?? target.querySelector("input:not([type=hidden], [data-keys-off]), textarea, select, a, button");
  first?.focus();
  first?.select?.();
});

function closeDialog() {
  document.body.append(notice);
  dialog.close();
}
dialog.addEventListener("cancel", (event) => {
  const hasDraft = [...dialog.querySelectorAll("[data-dirty] textarea")].some((box) => box.value !== box.defaultValue);
  if (hasDraft && !confirm("Throw away what you typed?")) event.preventDefault();
});
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  document.body.append(notice);
  if (dialog.querySelector("[data-shown-once]")) location.reload();
});

document.addEventListener("click", async (event) => {
  const control = event.target.closest("a[data-dialog], a[download], button");
  if (!control) return;
  // After the first click of a double one, another button may have moved under the pointer.
  if (event.detail > 1 || (control.dataset.confirm && !confirm(control.dataset.confirm))) {
    event.preventDefault();
  } else if (control.matches("[data-dismiss]")) {
    notice.contains(control) ? notice.replaceChildren() : closeDialog();
  } else if (control.dataset.toggleAll) {
    const boxes = [...control.form.elements].filter(({ name }) => name === control.dataset.toggleAll);
    const ticked = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = ticked;
    boxes[0]?.dispatchEvent(new Event("input", { bubbles: true }));
  } else if (control.matches("[data-copy]")) {
    const field = control.previousElementSibling;
    field.select();
    // The clipboard API needs https, which a laptop on the home network lacks.
    if (document.execCommand("copy")) control.textContent = "Copied";
  } else if (control.matches("[download]")) {
    event.preventDefault();
    if (!control.ariaBusy) await download(control);
  } else if (control.matches("a") && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    dialog.ariaBusy = "true";
    const status = await request("GET", control.href, { target: "#dialog" });
    dialog.ariaBusy = null;
    complain(status);
  }
});

// Fetched here, so that a long export shows that it is busy, and a failed one says so.
async function download(link) {
  link.ariaBusy = "true";
  const reply = await fetch(link.href).catch(() => ({ status: 0 }));
  const file = reply.ok && !reply.redirected && await reply.blob().catch(() => null);
  link.ariaBusy = null;
  if (!file) return complain(reply.redirected ? 403 : reply.ok ? 0 : reply.status);
  const name = reply.headers.get("Content-Disposition").match(/(?:"|'')([^"]+)"?$/)[1];
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

// Writing

const unanswered = new Map();
const inFlight = new Set();
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  if (!form.matches("#quick, [data-send]")) return;
  event.preventDefault();
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
  values.delete("key");
  values.delete("csrfmiddlewaretoken");
  // The same change typed twice into one box is two changes.
  const [inline, typedAt] = [form.matches("[data-inline]"), form.dataset.dirty];
  const what = `${url}?${new URLSearchParams(values)}#${inline ? typedAt : ""}`;
  if (inFlight.has(what)) return;

  // A request that got no answer keeps its key, so that a retry can't count twice.
  if (!unanswered.has(what)) unanswered.set(what, newKey());
  values.set("key", unanswered.get(what));
  values.set("csrfmiddlewaretoken", document.forms.quick.csrfmiddlewaretoken.value);
  const onPage = form.id === "page-form";
  const fromDialog = dialog.contains(submitter ?? form);
  inFlight.add(what);
  submitter?.setAttribute("aria-busy", "true");
  const send = (onReply) => request("POST", url, {
    target: onPage ? form : "#dialog",
    swap: onPage ? "outerHTML" : "innerHTML",
    values,
    encoding: form.getAttribute("enctype"),
    onReply(status) {
      if (status < 500) unanswered.delete(what);
      return onReply(status);
    },
  });
  const status = await (inline ? saveInline(form, values, send) : send((status) => {
    if (status !== 200) return;
    if (fromDialog) closeDialog();
    if (values.has("chosen") && !values.has("open")) document.dispatchEvent(new Event("retinue:chosen"));
    form.removeAttribute("data-dirty");
  }));
  inFlight.delete(what);
  submitter?.removeAttribute("aria-busy");
  complain(status);
});
