import { useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { Button } from "./button";

const SAYING_SO = 2_500; // milliseconds

interface Props {
  text: string;
  label: string;
  kind: "primary" | "quiet";
  /** Selects the text, for where a browser lets no page copy: on a web space without https, for one. */
  select: () => void;
}

export function CopyButton({ text, label, kind, select }: Props) {
  const [outcome, setOutcome] = useState<{ label: string; icon: string } | null>(null);
  async function run() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ label: Text("Copied"), icon: "check" });
    } catch {
      select();
      setOutcome({ label: Text("Selected: now copy it"), icon: "copy" });
    }
    setTimeout(() => setOutcome(null), SAYING_SO);
  }
  return (
    <span class="copy" aria-live="polite">
      <Button action={{ label, icon: "copy", run, ...outcome }} kind={kind} />
    </span>
  );
}
