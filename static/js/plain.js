// The script of the pages outside a campaign, whose forms are sent by the browser itself.

document.addEventListener("submit", ({ submitter }) => {
  submitter?.setAttribute("aria-busy", "true");
});

addEventListener("pageshow", () => {
  document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
