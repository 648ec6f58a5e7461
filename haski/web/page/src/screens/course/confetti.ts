const [PIECES, COLOURS, STEPS] = [90, 6, 16];
const FLIGHT = 2_200; // milliseconds

/** Up from this element and over the page, in the robots' colours. */
export function throwConfetti(from: Element) {
  const { left, top, width } = from.getBoundingClientRect();
  const sky = document.body.appendChild(document.createElement("div"));
  sky.className = "confetti";
  for (let number = 0; number < PIECES; number++) {
    const piece = sky.appendChild(document.createElement("i"));
    piece.style.background = `var(--robot-${Math.floor(Math.random() * COLOURS)})`;
    const [start, landing] = [left + width / 2, Math.random() * innerWidth];
    const [rise, spin] = [top * (0.35 + 0.7 * Math.random()), 1500 * (Math.random() - 0.5)];
    const path = Array.from({ length: STEPS + 1 }, (_, step) => {
      const time = step / STEPS;
      const slowing = 1 - (1 - time) ** 3;
      return {
        translate: `${start + (landing - start) * slowing}px ${top - rise * (1.4 * slowing - 1.3 * time ** 2)}px`,
        rotate: `${spin * time}deg`,
        opacity: Math.min(1, 4 * (1 - time)),
      };
    });
    piece.animate(path, { duration: FLIGHT * (0.7 + 0.3 * Math.random()), fill: "forwards" });
  }
  setTimeout(() => sky.remove(), FLIGHT);
}
