// The page of an expedition under way: moving people in the marching order, and adding loot.
import { write } from "./writes.js";

let dragged = null;
let lastMove = Promise.resolve();

function othersIn(rank, marcher) {
  return [...rank.querySelectorAll("[data-who]")].filter((each) => each !== marcher);
}

/** Puts someone in a row: before another, or at its end. */
async function march(who, rank, before) {
  const url = rank.closest("[data-march]").dataset.march;
  const values = new FormData();
  values.set("who", who);
  values.set("to", before ? `${rank.dataset.row} ${before.dataset.who}` : rank.dataset.row);
  await write(`${url}?${new URLSearchParams(values)}`, url, { target: "#dialog", values });
  document.getElementById(`grip-${who}`)?.focus();
}

function step(who, key) {
  const marcher = document.getElementById(`marcher-${who}`);
  const rank = marcher.closest("[data-row]");
  const place = [...marcher.parentElement.children].indexOf(marcher);
  const others = othersIn(rank, marcher);
  if (key === "ArrowLeft") return place > 0 && march(who, rank, others[place - 1]);
  if (key === "ArrowRight") return place < others.length && march(who, rank, others[place + 1]);
  const next = key === "ArrowUp" ? rank.previousElementSibling : rank.nextElementSibling;
  return next?.matches("[data-row]") && march(who, next, othersIn(next)[place]);
}

document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".grip") || !event.key.startsWith("Arrow")) return;
  event.preventDefault();
  const { who } = event.target.closest("[data-who]").dataset;
  // Each step starts from where the one before it ended.
  lastMove = lastMove.then(() => step(who, event.key));
});

/** The row under the pointer, and whom the one who is dragged would go before. */
function placeAt({ target, clientX }) {
  const rank = target.closest?.("[data-row]");
  if (!dragged || !rank) return null;
  const over = target.closest("[data-who]");
  const box = over?.getBoundingClientRect();
  const before = over && clientX > box.left + box.width / 2 ? over.nextElementSibling : over;
  return { rank, before: before === dragged ? dragged.nextElementSibling : before };
}

function mark(place) {
  for (const each of document.querySelectorAll("[data-target]")) delete each.dataset.target;
  place?.rank.toggleAttribute("data-target", true);
  place?.before?.toggleAttribute("data-target", true);
}

document.addEventListener("dragstart", ({ target, dataTransfer }) => {
  dragged = target.matches?.(".grip") ? target.closest("[data-who]") : null;
  if (dragged) dataTransfer.setDragImage(dragged, 14, 20);
});

function offerPlace(event) {
  const place = placeAt(event);
  mark(place);
  if (place) event.preventDefault();
}

document.addEventListener("dragenter", offerPlace);
document.addEventListener("dragover", offerPlace);

document.addEventListener("drop", (event) => {
  const place = placeAt(event);
  if (!place) return;
  event.preventDefault();
  march(dragged.dataset.who, place.rank, place.before);
});

document.addEventListener("dragend", () => {
  dragged = null;
  mark(null);
});

// Whoever took the last loot is offered the next.
let carrier = "";
document.addEventListener("submit", ({ target }) => {
  if (target.id === "add-loot") carrier = target.elements.carrier.value;
});
document.addEventListener("retinue:redrawn", () => {
  const select = document.querySelector("#add-loot:not([data-dirty]) select");
  if (select?.querySelector(`[value="${carrier}"]`)) select.value = carrier;
});
