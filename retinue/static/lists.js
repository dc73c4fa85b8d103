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

function countTicked() {
  const form = document.querySelector("[data-selection]");
  if (form) form.querySelector("output").value = new FormData(form).getAll("chosen").length;
}
for (const name of ["input", "htmx:afterRequest"]) document.addEventListener(name, countTicked);
addEventListener("pageshow", countTicked);
