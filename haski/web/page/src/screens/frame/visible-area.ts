// Safari lays its keyboard over the page, and Chrome makes the page lower. Either way, the page keeps to what is left.

const LEAST_KEYBOARD = 120; // pixels. A browser's own bars come and go by less

export function followVisibleArea() {
  const [root, visible] = [document.documentElement, visualViewport];
  if (!visible) return;
  let whole = { width: 0, height: 0 }; // the most that there has been at this width

  const follow = () => {
    if (Math.abs(visible.scale - 1) > 0.01) return; // zoomed by two fingers
    const { width, height, offsetTop } = visible;
    if (width !== whole.width || height > whole.height) whole = { width, height };
    const covered = Math.max(whole.height, innerHeight) - height > LEAST_KEYBOARD;
    const typing = root.hasAttribute("data-keyboard") || document.activeElement?.matches(".cm-content");
    root.toggleAttribute("data-keyboard", Boolean(covered && typing && navigator.maxTouchPoints));
    root.style.setProperty("--visible-height", `${height}px`);
    root.style.setProperty("--visible-top", `${offsetTop}px`);
  };
  visible.addEventListener("resize", follow);
  visible.addEventListener("scroll", follow);
  follow();
}
