// The "morph" swap, which changes only what differs, and spares typing, focus and scrolling.
import { Idiomorph } from "./vendor/idiomorph.esm.js";
import { revisionOf, takesChanges } from "./page.js";
import { refresh } from "./requests.js";

let lastPressed = null;
document.addEventListener("pointerdown", ({ target }) => {
  lastPressed = target;
});

function isInView(element) {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}

/** What is being read or used, if the browser would not keep it still by itself. */
function partInUse(root) {
  const unfolded = [...root.querySelectorAll("details[open]")].filter(isInView);
  if (unfolded.length) return unfolded.find((each) => each.contains(lastPressed)) ?? unfolded[0];
  // Browsers keep a page still when things come in above, but not while it is at its very top.
  if (scrollY) return null;
  return document.activeElement.closest("[data-steady]") ?? lastPressed?.closest("[data-steady]");
}

/** Notes where the part in use is, and gives a function that scrolls it back there. */
function rememberScroll(root) {
  const part = partInUse(root);
  const top = part?.getBoundingClientRect().top;
  return () => {
    if (part?.isConnected) scrollBy(0, part.getBoundingClientRect().top - top);
  };
}

/** Notes where the focus is, and gives a function that puts it nearby if its control has gone. */
function rememberFocus(root) {
  const ancestors = [];
  for (let each = document.activeElement; root.contains(each); each = each.parentElement) {
    ancestors.push(each);
  }
  return () => {
    if (document.activeElement !== document.body) return;
    const nearby = ancestors.find((each) => each.isConnected && each.querySelector("a, button"));
    nearby?.querySelector("a, button").focus({ preventScroll: true });
  };
}

function beforeNodeMorphed(node, fresh) {
  if (node.matches?.("form[data-dirty]")) return false;
  if (node.matches?.("input[data-dirty]")) node.defaultValue = fresh.defaultValue;
  return !(node.tagName === "TR" && node.isEqualNode(fresh));
}

function beforeAttributeUpdated(name, element) {
  const isTyping = ["value", "data-dirty"].includes(name) && element.matches("[data-dirty]");
  return !isTyping && name !== "open";
}

function morph(element, fresh) {
  const callbacks = { beforeNodeMorphed, beforeAttributeUpdated };
  return Idiomorph.morph(element, fresh, { callbacks });
}

/** Morphs each changed part by its id. A row that is not here is on a later page of the list. */
function morphParts(page, changes) {
  page.dataset.revision = changes.dataset.revision;
  const parts = changes.querySelectorAll(":scope > [id], :scope > table tr");
  return [...parts].flatMap((part) => {
    const shown = document.getElementById(part.id);
    return shown ? morph(shown, part) : [];
  });
}

function morphPage(page, fresh) {
  // Replies to quick clicks can overtake each other.
  if (revisionOf(fresh) < revisionOf(page)) return [];
  const isChanges = "changesOnly" in fresh.dataset;
  // A search has been drawn since these were asked for.
  if (isChanges && !takesChanges()) {
    refresh();
    return [];
  }
  const restoreScroll = rememberScroll(page);
  const restoreFocus = rememberFocus(page);
  const morphed = isChanges ? morphParts(page, fresh) : morph(page, fresh);
  restoreScroll();
  restoreFocus();
  document.dispatchEvent(new Event("retinue:redrawn"));
  return morphed;
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    return style === "morph" && morphPage(target, fragment.querySelector("#page"));
  },
});
