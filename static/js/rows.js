// The roster's rows, as the keyboard moves through them.

const ROW = "tr[id^=row-]";

export function currentRow() {
  return document.activeElement.closest(ROW);
}

export function stepThroughRows(step) {
  const rows = [...document.querySelectorAll(ROW)];
  const next = Math.max(rows.indexOf(currentRow()) + step, 0);
  rows[next]?.querySelector("a").focus();
}
