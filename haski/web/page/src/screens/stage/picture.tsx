import type { Scene } from "../../views";

export function Picture({ label }: { scene: Scene; label?: string }) {
  return <span class="unseen">{label}</span>;
}
