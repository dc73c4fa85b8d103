// The "morph" swap, which changes only what differs, and spares typing, focus and scrolling.
import { Idiomorph } from "./vendor/idiomorph.esm.js";
import { revisionOf } from "./page.js";

let lastPressed;
document.addEventListener("pointerdown", ({ target }) => {
  lastPressed = target;
});

/** Notes where the part in use is, and gives a function that scrolls it back there. */
function rememberScroll() {
  const steady =
    document.activeElement.closest("[data-steady]") ?? lastPressed?.closest("[data-steady]");
  // Browsers keep a page still when things come in above, but not while it is at its very top.
  if (!steady || scrollY) return () => {};
  const top = steady.offsetTop;
  return () => {
    if (steady.isConnected) scrollTo(0, steady.offsetTop - top);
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

function shouldMorph(node, fresh) {
  if (node.matches?.("form[data-dirty]")) {
    node.dataset.nowSeen = fresh.querySelector("[name=seen]")?.value ?? "";
    return false;
  }
  return !(node.tagName === "TR" && node.isEqualNode(fresh));
}

function morphPage(page, fresh) {
  // Replies to quick clicks can overtake each other.
  if (revisionOf(fresh) < revisionOf(page)) return [];
  const restoreScroll = rememberScroll();
  const restoreFocus = rememberFocus(page);
  const morphed = Idiomorph.morph(page, fresh, {
    callbacks: {
      beforeNodeMorphed: shouldMorph,
      beforeAttributeUpdated: (name) => name !== "open",
    },
  });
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
