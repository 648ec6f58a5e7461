import "./mascot.css";

const CLOSED_EYES = { glad: "M-15 7q5-9 10 0M5 7q5-9 10 0", busy: "M-15 3q5 7 10 0M5 3q5 7 10 0" };

/** The robot of the board, as a face. It keeps still while busy, since frames would take the processor from Python. */
export function Mascot({ mood = "calm" }: { mood?: "calm" | "glad" | "puzzled" | "busy" }) {
  return (
    <svg class={`mascot ${mood}`} viewBox="-50 -50 100 100" aria-hidden="true">
      <path class="body" d="M0-36 36 33 0 24-36 33z" />
      <rect x="-23" y="-8" width="46" height="25" rx="12.5" fill="var(--ink)" />
      {mood === "glad" || mood === "busy" ? (
        <path d={CLOSED_EYES[mood]} fill="none" stroke="#fff" stroke-width="4" stroke-linecap="round" />
      ) : (
        <g class="eyes" fill="#fff">
          <circle cx="-9.5" cy="4.5" r="5.5" />
          <circle cx="9.5" cy="4.5" r={mood === "puzzled" ? 3.5 : 5.5} />
        </g>
      )}
    </svg>
  );
}
