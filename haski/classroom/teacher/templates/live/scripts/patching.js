// Brings the page in line with a newer copy of it. What has not changed is not touched, so focus, scroll and typing stay.

const CAN_HOVER = matchMedia("(hover: hover)"), TOUCH_MS = 2000;
let touched = { target: null, time: 0 };
addEventListener("pointerdown", ({ target }) => (touched = { target, time: Date.now() }));

function isInUse(element) {
  const isTouched = element.contains(touched.target) && Date.now() - touched.time < TOUCH_MS;
  return isTouched || (CAN_HOVER.matches && element.matches(":hover")) || element.matches(":has(:focus-visible)");
}

// Each child under its id, or else under its place among those of its kind.
function childrenOf(parent) {
  const counts = {};
  return new Map([...parent.childNodes].map((node) => [node.id || `${node.nodeName} ${(counts[node.nodeName] = (counts[node.nodeName] ?? 0) + 1)}`, node]));
}

function patch(old, fresh) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of ["gone", "outdated"]) old.classList.toggle(name, false);
  if (fresh.dataset.digest && fresh.dataset.digest === old.dataset.digest) return; // and `fresh` is then empty
  if (old.matches("[data-watched]")) return old.classList.add("outdated");
  const isReplay = old.id === "work";
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name !== "open" && value !== old.getAttribute(name)) value === null ? old.removeAttribute(name) : old.setAttribute(name, value);
  }
  if (isReplay) old.replaceChildren(...fresh.childNodes);
  else if (old.matches("[data-steady]") && isInUse(old)) patchInPlace(old, fresh);
  else patchChildren(old, fresh);
}

function patchChildren(old, fresh) {
  const present = childrenOf(old), wanted = childrenOf(fresh);
  for (const [key, node] of present) if (wanted.get(key)?.nodeName !== node.nodeName) node.remove(), present.delete(key);
  let next = old.firstChild;
  for (const [key, model] of wanted) {
    const node = present.get(key) ?? model;
    while (node !== next && next instanceof Text) next = removed(next); // an element that is moved loses the focus
    if (node === next) next = next.nextSibling;
    else old.insertBefore(node, next);
    if (node !== model) patch(node, model);
  }
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

// While a list is pointed at, no row moves: new ones wait at its end, and those that have gone only fade.
function patchInPlace(old, fresh) {
  const wanted = new Map([...fresh.children].map((row) => [row.id, row]));
  for (const row of old.children) {
    wanted.has(row.id) ? patch(row, wanted.get(row.id)) : row.classList.add("gone");
    wanted.delete(row.id);
  }
  old.append(...wanted.values());
}
