// Downloads are fetched here, so that a long one shows that it is busy, and a failed one says so.
import { onPress } from "./buttons.js";
import { reportFailure } from "./notices.js";

const KEEP_MS = 60000;

/** The file at an address with its name, or else the status that says why not. */
async function fetchFile(url) {
  try {
    const reply = await fetch(url);
    if (reply.redirected) return { status: 403 };
    if (!reply.ok) return { status: reply.status };
    const name = reply.headers.get("Content-Disposition").match(/(?:"|'')([^"]+)"?$/)[1];
    return { file: await reply.blob(), name: decodeURIComponent(name) };
  } catch {
    return { status: 0 };
  }
}

function save(file, name) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_MS);
}

onPress("a[download]", async (link, event) => {
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const { file, name, status } = await fetchFile(link.href);
  link.ariaBusy = null;
  if (file) save(file, name);
  else reportFailure(status);
});
