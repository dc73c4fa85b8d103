// Searching a list as it is typed into, and ticking several of its rows.
"use strict";

const TYPING_MS = 120;
let sieveTimer;

async function sift(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  complain(await refresh());
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-sieve]")) return;
  clearTimeout(sieveTimer);
  sieveTimer = setTimeout(() => sift(form), TYPING_MS);
});

// Enter in the search box moves on to what was found.
document.addEventListener("submit", async (event) => {
  if (!event.target.matches("[data-sieve]")) return;
  event.preventDefault();
  clearTimeout(sieveTimer);
  await sift(event.target);
  stepThroughRows(1);
});

// A tick outlasts a redrawing of the page, and a search that hides its row.
const ticked = new Set();
const tickBoxes = () => [...document.querySelectorAll("[type=checkbox][name=chosen]")];

function showTicks() {
  const form = document.querySelector("[data-selection]");
  if (!form) return;
  const hidden = new Set(ticked);
  for (const box of tickBoxes()) box.checked = hidden.delete(box.value);
  const carried = [...hidden].map((value) => Object.assign(document.createElement("input"), { type: "hidden", name: "chosen", value }));
  form.querySelector("[hidden]").replaceChildren(...carried);
  form.querySelector("output").value = `${ticked.size} ticked` + (hidden.size ? `, ${hidden.size} not shown` : "");
  form.toggleAttribute("data-ticked", ticked.size > 0);
  notice.toggleAttribute("data-raised", ticked.size > 0);
}

function readTicks() {
  for (const box of tickBoxes()) box.checked ? ticked.add(box.value) : ticked.delete(box.value);
  showTicks();
}

function clearTicks() {
  ticked.clear();
  showTicks();
}

document.addEventListener("input", ({ target }) => isSelection(target.form) && readTicks());
document.addEventListener("reset", ({ target }) => isSelection(target) && clearTicks());
document.addEventListener("retinue:chosen", clearTicks);
document.addEventListener("retinue:redrawn", showTicks);
addEventListener("pageshow", readTicks);
