// Keeps the page up to date with the table.
import { page, revisionOf } from "./page.js";
import { refresh } from "./requests.js";
import { GONE, nextRevision, pause } from "./waiting.js";
import { untilSent } from "./writes.js";

const LEAVING_MS = 5000;

let leavingUntil = 0;
for (const name of ["beforeunload", "submit"]) {
  addEventListener(name, () => (leavingUntil = performance.now() + LEAVING_MS));
}

/** Whoever has just left or deleted the campaign is on the way to another page: let them go. */
function reload() {
  setTimeout(() => location.reload(), Math.max(0, leavingUntil - performance.now()));
}

async function follow() {
  for (;;) {
    const shown = revisionOf(page());
    const latest = await nextRevision(shown);
    // The news may be this page's own write, whose reply will bring it.
    await untilSent();
    // An earlier revision means that a backup has been restored.
    if (latest === GONE || latest < shown) return reload();
    if (latest > revisionOf(page()) && (await refresh()) === 404) return reload();
    if (latest > revisionOf(page())) await pause();
  }
}

follow();

// What a page has shown counts as read once it is left.
document.addEventListener("visibilitychange", () => {
  const button = document.querySelector("[data-on-leaving]");
  if (!button || !document.hidden) return;
  navigator.sendBeacon(button.formAction, new FormData(button.form));
});
