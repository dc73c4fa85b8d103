// Downloads are fetched here, so that a failed one says so without leaving the page.
import { onPress } from "./buttons.js";
import { reportFailure } from "./notices.js";

const KEEP_MS = 60000;

/** The file at an address with its name, or a page to go to instead, or the status of a failure. */
async function fetchFile(url) {
  try {
    const reply = await fetch(url, { headers: { Accept: "text/html, */*" } });
    // A large file is made by a job, whose page shows its progress.
    if (reply.redirected) return { page: reply.url };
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

onPress("a[data-download]", async (link, event) => {
  event.preventDefault();
  if (link.ariaBusy) return;
  link.ariaBusy = "true";
  const { file, name, page, status } = await fetchFile(link.href);
  link.ariaBusy = null;
  if (file) save(file, name);
  else if (page) location.assign(page);
  else reportFailure(status);
});
