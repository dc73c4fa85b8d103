// Requests to the server, whose replies htmx puts in place.
import { page, revisionOf, takesChanges } from "./page.js";

htmx.config.responseHandling = [
  { code: "^(200|409|413|422|503)$", swap: true },
  { code: "...", swap: false },
];

/**
 * Sends a request, and gives its status, or 0 if there was no answer.
 * `onReply(status)` runs before the reply is shown, and returns false to drop it.
 */
export async function request(verb, url, { target, swap, values, encoding, onReply }) {
  // Each request has a source element of its own. So none waits for or replaces another, and
  // its reply still lands if the button that sent it has gone.
  const source = document.body.appendChild(document.createElement("i"));
  if (encoding) source.setAttribute("hx-encoding", encoding);
  let status = 0;
  source.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    // A 503 that is not Retinue's own comes from a proxy that got no answer.
    const isUnanswered = xhr.status === 503 && !xhr.getResponseHeader("HX-Retarget");
    status = isUnanswered ? 0 : xhr.status;
    const isSignedOut = new URL(xhr.responseURL).pathname.startsWith("/account/");
    if (isSignedOut) {
      event.preventDefault();
      location.reload();
    } else if (isUnanswered || onReply?.(status) === false) {
      event.preventDefault();
    }
  });
  const headers = takesChanges() ? { "X-Shown-Revision": revisionOf(page()) } : {};
  await htmx.ajax(verb, url, { source, target, swap, values, headers }).catch(() => {});
  source.remove();
  return status;
}

let lastRefresh = Promise.resolve();

/** Asks for the page again. Refreshes go in turn, or an earlier search could land on a later. */
export function refresh() {
  const ask = () => request("GET", location.href, { target: "#page", swap: "morph" });
  lastRefresh = lastRefresh.then(ask);
  return lastRefresh;
}
