// Asks the server for the page again, and changes only what differs.
"use strict";

const page = () => document.getElementById("page");
const revisionOf = (element) => Number(element.dataset.revision);

htmx.config.responseHandling = [
  { code: "^(200|409|413|422)$", swap: true },
  { code: "...", swap: false },
];

// The server leaves a stamped part empty if this page had it when it asked.
const stamped = (root) => [...root.querySelectorAll("[data-stamp]")];
const isHeld = (part, here) => part.dataset?.stamp && part.dataset.stamp === here?.dataset.stamp;

let lastPressed;
document.addEventListener("pointerdown", ({ target }) => (lastPressed = target));

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style === "morph",
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    const fresh = fragment.querySelector("#page");
    // Replies to quick clicks can overtake each other.
    if (revisionOf(fresh) < revisionOf(target)) return [];
    if (stamped(fresh).some((part) => !part.firstChild && !isHeld(part, document.getElementById(part.id)))) {
      refresh();
      return [];
    }
    const steady = document.activeElement.closest("[data-steady]") ?? lastPressed?.closest("[data-steady]");
    const [top, scrolled] = [steady?.offsetTop, scrollY];
    const around = [];
    for (let each = document.activeElement; target.contains(each); each = each.parentElement) around.push(each);
    const swapped = Idiomorph.morph(target, fresh, {
      callbacks: {
        beforeNodeMorphed(node, next) {
          if (!node.matches?.("form[data-dirty]")) return !isHeld(next, node) && !(node.tagName === "TR" && node.isEqualNode(next));
          node.dataset.nowSeen = next.querySelector("[name=seen]")?.value ?? "";
          return false;
        },
        beforeAttributeUpdated: (name) => name !== "open",
      },
    });
    // A part that was spared for someone's typing is not what its stamp says.
    for (const part of stamped(target)) if (part.querySelector("[data-dirty]")) delete part.dataset.stamp;
    // Browsers keep a page still when things come in above, but not while it is at its very top.
    if (steady?.isConnected && !scrolled) scrollTo(0, steady.offsetTop - top);
    // The button that was pressed may be gone, and the keyboard would be back at the top.
    if (around.length && document.activeElement === document.body) {
      const nearby = around.find((each) => each.isConnected && each.querySelector("a, button"));
      nearby?.querySelector("a, button").focus({ preventScroll: true });
    }
    document.dispatchEvent(new Event("retinue:redrawn"));
    return swapped;
  },
});

// Each request has a source element of its own. So none waits for or replaces another, and
// its reply still lands if the button that sent it has gone.
async function request(verb, url, { target, swap, values, encoding, onReply }) {
  const source = document.body.appendChild(document.createElement("i"));
  if (encoding) source.setAttribute("hx-encoding", encoding);
  let status = 0;
  source.addEventListener("htmx:beforeOnLoad", (event) => {
    const { xhr } = event.detail;
    status = xhr.status;
    if (new URL(xhr.responseURL).pathname.startsWith("/account/")) {
      event.preventDefault();
      location.reload();
    } else if (onReply?.(status) === false) event.preventDefault();
  });
  const headers = { "X-Stamps": stamped(document).map((part) => part.dataset.stamp).join(" ") };
  await htmx.ajax(verb, url, { source, target, swap, values, headers }).catch(() => {});
  source.remove();
  return status;
}

// The page's reply to an earlier search must not land on top of a later one.
let refreshing = Promise.resolve();
function refresh() {
  return (refreshing = refreshing.then(() => request("GET", location.href, { target: "#page", swap: "morph" })));
}
