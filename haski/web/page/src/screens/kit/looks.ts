// The theme and the size of all text. They are the browser's, for every Haski site of a host.

import { useLayoutEffect, useState } from "preact/hooks";
import { preferences } from "../../runtime/store";

export const TEXT_SIZES = [100, 115, 130, 150, 175]; // per cent

interface Looks {
  theme: "light" | "dark";
  textSize: number;
}

const prefersDark = matchMedia("(prefers-color-scheme: dark)");
const listeners = new Set<(looks: Looks) => void>();
const chosen = { theme: preferences.get("theme"), textSize: preferences.get("textSize") };

export const reducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export function useLooks(): Looks {
  const [looks, setLooks] = useState(current);
  useLayoutEffect(() => {
    listeners.add(setLooks);
    return () => void listeners.delete(setLooks);
  }, []);
  return looks;
}

export function chooseLooks<Name extends keyof Looks>(name: Name, value: Looks[Name]) {
  chosen[name] = String(value);
  preferences.set(name, String(value));
  show();
}

function current(): Looks {
  const dark = chosen.theme ? chosen.theme === "dark" : prefersDark.matches;
  const textSize = TEXT_SIZES.find((size) => String(size) === chosen.textSize) ?? 100;
  return { theme: dark ? "dark" : "light", textSize };
}

function show() {
  const [looks, root] = [current(), document.documentElement];
  root.dataset.theme = looks.theme;
  root.style.setProperty("--text-size", String(looks.textSize / 100));
  for (const listener of listeners) listener(looks);
}

prefersDark.addEventListener("change", show);
show();
