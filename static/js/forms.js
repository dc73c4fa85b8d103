// Sends forms without leaving the page, and never twice.
import { closeDialog, dialog } from "./dialog.js";
import { saveInline } from "./inline.js";
import { reportFailure } from "./notices.js";
import { request } from "./requests.js";
import { clearTicks } from "./ticks.js";

const inFlight = new Set();

// A write that got no answer keeps its key, so that a retry can't count twice.
const unansweredKeys = new Map();

export function isSending() {
  return inFlight.size > 0;
}

function keyFor(write) {
  if (!unansweredKeys.has(write)) {
    unansweredKeys.set(write, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
  return unansweredKeys.get(write);
}

async function submit(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
  values.delete("key");
  values.delete("csrfmiddlewaretoken");
  const isInline = form.matches("[data-inline]");
  // The same change typed twice into one box is two changes.
  const write = `${url}?${new URLSearchParams(values)}#${isInline ? form.dataset.dirty : ""}`;
  if (inFlight.has(write)) return;

  values.set("key", keyFor(write));
  values.set("csrfmiddlewaretoken", document.forms.quick.csrfmiddlewaretoken.value);
  const isOnPage = form.id === "page-form";
  const isFromDialog = dialog.contains(submitter ?? form);

  function send(onReply) {
    return request("POST", url, {
      target: isOnPage ? form : "#dialog",
      swap: isOnPage ? "outerHTML" : "innerHTML",
      values,
      encoding: form.getAttribute("enctype"),
      onReply(status) {
        if (status < 500) unansweredKeys.delete(write);
        return onReply(status);
      },
    });
  }

  function tidyUp(status) {
    if (status !== 200) return;
    if (isFromDialog) closeDialog();
    if (values.has("chosen") && !values.has("open")) clearTicks();
    form.removeAttribute("data-dirty");
  }

  inFlight.add(write);
  submitter?.setAttribute("aria-busy", "true");
  const status = await (isInline ? saveInline(form, values, send) : send(tidyUp));
  inFlight.delete(write);
  submitter?.removeAttribute("aria-busy");
  reportFailure(status);
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("#quick, [data-send]")) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});
