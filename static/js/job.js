// Keeps a long import's or export's page up to date. Without scripts, the page reloads itself.

const EVERY_MS = 1000;

/** Shows how the job stands now, and returns whether it has ended. */
async function update() {
  const reply = await fetch(location.href, { headers: { Accept: "text/html" } });
  if (reply.status >= 500) return false;
  if (reply.redirected || !reply.ok) {
    location.replace(reply.url);
    return true;
  }
  const latest = new DOMParser().parseFromString(await reply.text(), "text/html");
  const bar = latest.querySelector("progress");
  if (!bar) {
    document.getElementById("job").replaceChildren(...latest.getElementById("job").children);
    document.getElementById("job-file")?.click();
    return true;
  }
  // Only these change, so that the Cancel button keeps the focus.
  document.querySelector("progress").value = bar.value;
  for (const id of ["job-state", "job-message"]) {
    const [shown, text] = [document.getElementById(id), latest.getElementById(id).textContent];
    if (shown.textContent !== text) shown.textContent = text;
  }
  return false;
}

async function watch() {
  const hasEnded = await update().catch(() => false);
  if (!hasEnded) setTimeout(watch, EVERY_MS);
}

setTimeout(watch, EVERY_MS);
