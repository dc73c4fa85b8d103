// Waits until the server has a revision that the page lacks.
import { takeSlot } from "./slots.js";

export const GONE = Symbol("This member may no longer see the page");

const HOLD_MS = 35000; // The server answers within 25 s.
const ASK_MS = 8000;
const PAUSE_MS = 1000;
const CLOCK_CHECK_MS = 2000;
const AT_ONCE = -1; // No revision is this, so the server has no need to wait.
const ON_PURPOSE = "interrupted";

// Windows that have no slot hear from those that do.
const otherWindows = new BroadcastChannel("live");

let interruption = new AbortController();
let isInDoubt = false;

/** Drops the request that is held, whose connection may be dead, and asks again. */
function startAgain() {
  isInDoubt = true;
  interruption.abort(ON_PURPOSE);
}

document.addEventListener("visibilitychange", startAgain);
for (const name of ["online", "offline", "pagehide"]) addEventListener(name, startAgain);

// No event says that a laptop has slept, but its clock jumps.
let lastChecked = Date.now();
setInterval(() => {
  if (!document.hidden && Date.now() - lastChecked > 3 * CLOCK_CHECK_MS) startAgain();
  lastChecked = Date.now();
}, CLOCK_CHECK_MS);

/** The member's revision, or GONE, or null if there was no good answer. */
async function ask(after, patience) {
  const current = interruption;
  const timer = setTimeout(() => current.abort(), patience);
  try {
    const reply = await fetch(`/live?after=${after}`, {
      headers: { "X-Live-Token": document.body.dataset.liveToken },
      credentials: "omit",
      cache: "no-store", // Or windows that ask for the same address would queue.
      signal: current.signal,
    });
    if (reply.status === 404) return GONE;
    const text = await reply.text();
    return reply.ok && /^\d+$/.test(text) ? Number(text) : null;
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

/** About a second, unless something happens first. Pages that failed together then drift apart. */
export function pause({ untilNews = false } = {}) {
  return new Promise((resolve) => {
    setTimeout(resolve, PAUSE_MS * (0.5 + Math.random()));
    otherWindows.onmessage = untilNews ? resolve : null;
    interruption.signal.onabort = resolve;
    if (interruption.signal.aborted) resolve();
  });
}

async function untilVisible() {
  while (document.hidden) {
    await new Promise((resolve) => {
      document.addEventListener("visibilitychange", resolve, { once: true });
    });
  }
}

/** A held request that fails may only have met an impatient proxy, so it shows no banner. */
async function hold(after, returnSlot) {
  const began = Date.now();
  // A page that is being left may never run the line after the wait.
  interruption.signal.addEventListener("abort", returnSlot);
  const latest = await ask(after, HOLD_MS);
  returnSlot();
  isInDoubt ||= latest === null;
  if (latest !== null && latest !== after) otherWindows.postMessage("news");
  else if (Date.now() - began < PAUSE_MS) await pause();
  return latest;
}

async function askAtOnce(after) {
  const latest = await ask(AT_ONCE, ASK_MS);
  if (interruption.signal.reason === ON_PURPOSE) return null;
  const wasInDoubt = isInDoubt;
  isInDoubt = latest === null;
  document.getElementById("offline").hidden = !isInDoubt;
  if (isInDoubt) await pause();
  else if (latest === after && !wasInDoubt) await pause({ untilNews: true });
  return latest;
}

/** Gives the member's revision once it is not `after`, or else GONE. A hidden tab asks nothing. */
export async function nextRevision(after) {
  for (;;) {
    await untilVisible();
    interruption = new AbortController();
    const returnSlot = !isInDoubt && takeSlot(HOLD_MS, startAgain);
    const latest = await (returnSlot ? hold(after, returnSlot) : askAtOnce(after));
    if (latest !== null && latest !== after) return latest;
  }
}
