// Sends forms without leaving the page.
import { closeDialog, dialog } from "./dialog.js";
import { clearTicks } from "./ticks.js";
import { write } from "./writes.js";

async function submit(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  const values = new FormData(form, submitter);
  values.delete("key");
  values.delete("csrfmiddlewaretoken");
  const isOnPage = form.id === "page-form";
  const isFromDialog = dialog.contains(submitter ?? form);

  function tidyUp(status) {
    if (status !== 200) return;
    if (isFromDialog) closeDialog();
    if (values.has("chosen") && !values.has("open")) clearTicks();
    form.removeAttribute("data-dirty");
  }

  submitter?.setAttribute("aria-busy", "true");
  const status = await write(`${url}?${new URLSearchParams(values)}`, url, {
    target: isOnPage ? form : "#dialog",
    swap: isOnPage ? "outerHTML" : "innerHTML",
    values,
    encoding: form.getAttribute("enctype"),
    onReply: tidyUp,
  });
  if (status !== null) submitter?.removeAttribute("aria-busy");
}

document.addEventListener("submit", (event) => {
  if (!event.target.matches("#quick, [data-send]")) return;
  event.preventDefault();
  submit(event.target, event.submitter);
});
