// Moves a waiting player on once the GM has answered. Until then they hold no token for /live.

const EVERY_MS = 2000;

async function isAnswered() {
  const { status } = await fetch(location.href, { method: "HEAD", redirect: "manual" });
  // A redirect has the status 0.
  return status === 0 || status === 404;
}

async function watch() {
  if (!document.hidden && (await isAnswered().catch(() => false))) location.reload();
  else setTimeout(watch, EVERY_MS);
}

setTimeout(watch, EVERY_MS);
