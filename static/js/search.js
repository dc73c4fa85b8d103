// Searching a list as its box is typed into.
import { reportFailure } from "./notices.js";
import { refresh } from "./requests.js";
import { stepThroughRows } from "./rows.js";

const SEARCH_FORM = "[data-sieve]";
const TYPING_MS = 120;
let typingTimer;

async function search(form) {
  const query = new URLSearchParams([...new FormData(form)].filter(([, value]) => value));
  history.replaceState(null, "", query.size ? `?${query}` : location.pathname);
  reportFailure(await refresh());
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches(SEARCH_FORM)) return;
  clearTimeout(typingTimer);
  typingTimer = setTimeout(() => search(form), TYPING_MS);
});

// Enter in the search box moves on to what was found.
document.addEventListener("submit", async (event) => {
  if (!event.target.matches(SEARCH_FORM)) return;
  event.preventDefault();
  clearTimeout(typingTimer);
  await search(event.target);
  stepThroughRows(1);
});
