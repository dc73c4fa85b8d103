// A browser opens six connections to a server, for all its windows together. So only a few
// windows may hold one open, or none would be left to write with. They agree through
// localStorage, because Web Locks are missing from a page that a laptop serves over plain http.

const SLOTS = ["live-slot-1", "live-slot-2", "live-slot-3"];

function isFree(slot, lasts) {
  // A window that crashed leaves its claim behind, and the clock may have been set since.
  const claimed = parseInt(localStorage.getItem(slot) ?? "0");
  return Math.abs(Date.now() - claimed) > lasts;
}

/**
 * Takes a slot for at most `lasts` ms, and gives a function that returns it, or null if none is
 * free. `onLost` is called if another window took the same one at the same moment.
 */
export function takeSlot(lasts, onLost) {
  const claim = `${Date.now()} ${Math.random()}`;
  let slot;
  try {
    slot = SLOTS.find((each) => isFree(each, lasts));
    if (!slot) return null;
    localStorage.setItem(slot, claim);
  } catch {
    return null; // Storage is switched off, or full.
  }
  const isMine = () => localStorage.getItem(slot) === claim;
  const check = () => isMine() || onLost();
  addEventListener("storage", check);
  return () => {
    removeEventListener("storage", check);
    if (isMine()) localStorage.removeItem(slot);
  };
}
