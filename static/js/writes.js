// Sends a write with its one-time key, so that it never counts twice.
import { reportFailure } from "./notices.js";
import { request } from "./requests.js";

const inFlight = new Set();

// A write that got no answer keeps its key for the retry.
const unansweredKeys = new Map();

const waitingForQuiet = [];

/** Resolves once no write is on its way. */
export async function untilSent() {
  if (inFlight.size) await new Promise((resolve) => waitingForQuiet.push(resolve));
}

function keyFor(identity) {
  if (!unansweredKeys.has(identity)) {
    unansweredKeys.set(identity, crypto.getRandomValues(new Uint32Array(4)).join("-"));
  }
  return unansweredKeys.get(identity);
}

/**
 * Posts `options.values` as `request` would, unless the same write is on its way already.
 * `identity` is a text that is the same for a write and for its retry.
 */
export async function write(identity, url, options) {
  if (inFlight.has(identity)) return null;
  inFlight.add(identity);
  options.values.set("key", keyFor(identity));
  options.values.set("csrfmiddlewaretoken", document.forms.quick.csrfmiddlewaretoken.value);
  const status = await request("POST", url, options);
  if (status && status < 500) unansweredKeys.delete(identity);
  inFlight.delete(identity);
  if (!inFlight.size) for (const resolve of waitingForQuiet.splice(0)) resolve();
  reportFailure(status);
  return status;
}
