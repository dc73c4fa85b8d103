// The part of the document that the server draws again after a change.

export function page() {
  return document.getElementById("page");
}

export function revisionOf(element) {
  return Number(element.dataset.revision);
}
