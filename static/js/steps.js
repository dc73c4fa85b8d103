// The − and + beside hit points. A tap shows at once, and a run of taps is sent as one change.
import { write } from "./writes.js";

const PAUSE_MS = 450;

// The run that has not been sent yet: its box, what it adds up to, and its timer.
let run = null;
let runs = 0;
let lastSent = Promise.resolve();

function take() {
  const { box, by, timer } = run;
  clearTimeout(timer);
  run = null;
  const values = new FormData();
  values.set(box.name, by > 0 ? `+${by}` : by);
  return { box, by, values, url: `${box.dataset.savesTo}?step&quietly` };
}

/** Runs go in turn, and the box shows the server's number again once the last has its reply. */
function send() {
  if (!run) return;
  const { box, by, values, url } = take();
  const mark = box.dataset.dirty;
  const identity = `${url}#${++runs}`;
  lastSent = lastSent.then(async () => {
    if (by) await write(identity, url, { target: "#dialog", values });
    if (box.dataset.dirty !== mark) return;
    box.value = box.defaultValue;
    delete box.dataset.dirty;
  });
}

function tap(button, timeStamp) {
  const box = button.parentElement.querySelector("[data-saves-to]");
  if (run?.box !== box) send();
  run ??= { box, by: 0 };
  const { least, most } = box.dataset;
  const step = Number(button.dataset.step);
  const shown = Number(box.dataset.dirty && isNaN(box.value) ? box.defaultValue : box.value);
  const isAtEnd = step > 0 ? shown >= Number(most) : shown <= Number(least);
  // Damage past the last hit point may still count for something.
  if (!isAtEnd || step < 0) run.by += step;
  if (!isAtEnd) box.value = shown + step;
  box.dataset.dirty = `tap ${timeStamp}`;
  clearTimeout(run.timer);
  run.timer = setTimeout(send, PAUSE_MS);
}

// Unlike other buttons, these count each click of a double one.
document.addEventListener("click", ({ target, timeStamp }) => {
  const button = target.closest("[data-step]");
  if (run && button && Math.sign(run.by) === -Math.sign(button.dataset.step)) send();
  if (button) tap(button, timeStamp);
});

document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest("[data-step]")) send();
});

document.addEventListener("visibilitychange", () => {
  if (!run?.by) return;
  const { box, values, url } = take();
  values.set("key", crypto.getRandomValues(new Uint32Array(4)).join("-"));
  values.set("csrfmiddlewaretoken", document.forms.quick.csrfmiddlewaretoken.value);
  navigator.sendBeacon(url, values);
  delete box.dataset.dirty;
});
