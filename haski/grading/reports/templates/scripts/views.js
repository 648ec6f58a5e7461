// One student, or one mistake for the projector, in place of the overview. The address names it, so Back closes it.

const overview = byId("overview"), view = byId("view");
let wayBack = null; // where the reader was in the overview, if they came from there

function showAddress(event) {
  const name = location.hash.slice(1), isView = Object.hasOwn(DATA.views, name), wasView = !view.hidden;
  if (event && isView && !wasView) wayBack = { top: scrollY, focused: document.activeElement };
  overview.hidden = isView;
  view.hidden = !isView;
  view.replaceChildren();
  if (isView) {
    showPart(view, DATA.views[name]);
    view.dispatchEvent(new Event("shown"));
    linkNeighbours();
    scrollTo(0, 0);
    view.querySelector("h1").focus();
    return;
  }
  if (document.fullscreenElement) document.exitFullscreen();
  const target = byId(name);
  if (wasView && target?.matches("details")) {
    target.open = true;
    target.scrollIntoView();
  } else if (wasView && wayBack) {
    wayBack.focused.focus();
    scrollTo(0, wayBack.top);
  }
  wayBack = null;
}

// The students before and after this one, as the table is sorted and filtered.
function linkNeighbours() {
  const addresses = view.querySelector("[data-step]") ? found.flatMap((student) => student.querySelector("th a")?.hash ?? []) : [];
  const place = addresses.indexOf(location.hash);
  for (const link of view.querySelectorAll("[data-step]")) {
    link.href = addresses[place + +link.dataset.step] ?? "#";
    link.hidden = place < 0 || !link.hash;
  }
}

// From one view to the next leaves no trace in the history.
view.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  if (!link) return;
  event.preventDefault();
  if (link.rel === "up" && wayBack) history.back();
  else location.replace(link.href);
});

for (const link of document.querySelectorAll("a.present")) {
  link.onclick = () => void document.documentElement.requestFullscreen?.().catch(() => {}); // the window will do too
}

// Escape never closes the projector's view, lest names appear.
addEventListener("keydown", ({ key, target }) => {
  if (key === "Escape" && !target.matches("input, textarea") && !view.querySelector(".projected")) view.querySelector("a[rel=up]")?.click();
});

addEventListener("hashchange", showAddress);
showAddress();
