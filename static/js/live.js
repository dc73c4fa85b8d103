// Keeps the page up to date with the table.
import { page, revisionOf } from "./page.js";
import { refresh } from "./requests.js";
import { isSending } from "./writes.js";

const POLL_MS = 1000;
const IDLE_POLL_MS = 10000;
const IDLE_AFTER_MS = 30 * 60 * 1000;

let lastTouched = Date.now();
let pollTimer;
let polling = false;

async function poll() {
  clearTimeout(pollTimer);
  if (document.hidden || polling) return;
  polling = true;
  let online = false;
  const shownBefore = revisionOf(page());
  try {
    const reply = await fetch("/live", {
      headers: { "X-Live-Token": document.body.dataset.liveToken },
      credentials: "omit",
      signal: AbortSignal.timeout(5000),
    });
    if (reply.status === 404) return location.reload();
    online = reply.ok;
    const latest = online ? Number(await reply.text()) : shownBefore;
    // A backup has been restored, so this page shows what the server no longer knows of.
    if (latest < shownBefore) return location.reload();
    if (latest > revisionOf(page()) && !isSending()) {
      if ((await refresh()) === 404) return location.reload();
    }
  } catch {
    // The banner below says so.
  }
  document.getElementById("offline").hidden = online;
  polling = false;
  const isIdle = Date.now() - lastTouched > IDLE_AFTER_MS;
  pollTimer = setTimeout(poll, isIdle ? IDLE_POLL_MS : POLL_MS);
}

for (const name of ["pointerdown", "keydown", "htmx:afterSwap"]) {
  document.addEventListener(name, () => (lastTouched = Date.now()));
}
document.addEventListener("visibilitychange", () => {
  lastTouched = Date.now();
  poll();
});
pollTimer = setTimeout(poll, POLL_MS);

// What a page has shown counts as read once it is left.
document.addEventListener("visibilitychange", () => {
  const button = document.querySelector("[data-on-leaving]");
  if (!button || !document.hidden) return;
  navigator.sendBeacon(button.formAction, new FormData(button.form));
});
