// What a screen reader is to say, although the focus has not moved.

const LINGERING = 5_000; // milliseconds

const region = document.body.appendChild(document.createElement("div"));
region.className = "unseen";
region.setAttribute("aria-live", "polite");
region.id = "announced";

export function announce(text: string) {
  const line = region.appendChild(document.createElement("p"));
  line.textContent = text.replaceAll("`", "");
  setTimeout(() => line.remove(), LINGERING);
}
