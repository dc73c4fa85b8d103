// The part of the document that the server draws again after a change.

export function page() {
  return document.getElementById("page");
}

export function revisionOf(element) {
  return Number(element.dataset.revision);
}

/** Whether the server has said that this page can be kept up to date by its changed parts alone. */
export function takesChanges() {
  return Boolean(page().querySelector("[data-takes-changes]"));
}
