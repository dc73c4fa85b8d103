// The Rules page, and the tables of its forms.
import { onPress } from "./buttons.js";

function announceChange(form) {
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Gives the fields of a copied row the next number. */
function renumber(row) {
  const number = Number(row.dataset.spare) + 1;
  row.dataset.spare = number;
  for (const field of row.querySelectorAll("[name]")) {
    field.name = field.name.replace(/\d+$/, number);
    field.id = field.id.replace(/\d+$/, number);
    field.ariaLabel &&= field.ariaLabel.replace(/\d+$/, number + 1);
  }
}

onPress("[data-add-row]", ({ form }) => {
  const row = form.querySelector("[data-spare]");
  const spare = row.cloneNode(true);
  renumber(spare);
  row.after(spare);
  delete row.dataset.spare;
  row.querySelector("[name]:not([type=hidden])").focus();
});

onPress("[data-remove-row]", (button) => {
  const { form } = button;
  const row = button.closest("tr");
  const next = row.nextElementSibling.matches("[data-spare]") ? null : row.nextElementSibling;
  row.remove();
  (next?.querySelector("[data-remove-row]") ?? form.querySelector("[data-add-row]")).focus();
  announceChange(form);
});

onPress("[data-raise-row]", (button) => {
  const row = button.closest("tr");
  if (row.previousElementSibling) row.after(row.previousElementSibling);
  announceChange(button.form);
});

/** Marks the fields that don't matter while a neighbour has the value that it has. */
function markIdleFields() {
  for (const field of document.querySelectorAll("[data-depends-on]")) {
    const suffix = field.closest("tr") ? field.name.match(/_\d+$/)[0] : "";
    const other = field.form.elements[field.dataset.dependsOn + suffix];
    const ticked = other.checked ? "True" : "False";
    const value = other.type === "checkbox" ? ticked : other.value;
    const isIdle = !field.dataset.when.split("|").includes(value) && !field.ariaInvalid;
    field.closest("td, .field").classList.toggle("idle", isIdle);
  }
}

document.addEventListener("input", markIdleFields);
document.addEventListener("htmx:afterSettle", markIdleFields);
markIdleFields();

// A bookmark may name a section after a "#".
const bookmarked = document.querySelector(`.contents a[id="${CSS.escape(location.hash.slice(1))}"]`);
if (bookmarked) location.replace(bookmarked.href);
