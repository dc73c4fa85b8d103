// The notice at the foot of the screen, which says what was done or why it wasn't.
import { onPress } from "./buttons.js";

export const notice = document.getElementById("notice");

const NOTICE_MS = 7000;
const EXPLAINED_BY_THE_SERVER = [200, 409, 413, 422, 503];
const REASONS = {
  0: "The server did not answer. Try again: nothing will be done twice.",
  403: "That was not allowed. Reload the page and try again.",
  404: "That is no longer there.",
  408: "That took too long to reach the server. Try again.",
  507: "The server’s disk is full, so nothing can be saved. Tell whoever runs this site.",
};

export function warn(text) {
  notice.innerHTML = `
    <div class="toast refusal" role="alert">
      <p></p>
      <button data-dismiss>OK</button>
    </div>`;
  notice.querySelector("p").textContent = text;
}

/** Says what went wrong with a request, unless its reply has said so. */
export function reportFailure(status) {
  if (EXPLAINED_BY_THE_SERVER.includes(status)) return;
  warn(REASONS[status] ?? `The server failed (${status}). Try again.`);
}

let fadeTimer;

function fadeLater() {
  clearTimeout(fadeTimer);
  if (notice.querySelector(".toast:not(.refusal)")) {
    fadeTimer = setTimeout(() => notice.replaceChildren(), NOTICE_MS);
  }
}

new MutationObserver(fadeLater).observe(notice, { childList: true });
fadeLater();

onPress("#notice [data-dismiss]", () => notice.replaceChildren());
