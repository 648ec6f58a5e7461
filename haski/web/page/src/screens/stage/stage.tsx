import type { WorkbenchView } from "../../views";

export function Stage({ bench }: { bench: WorkbenchView }) {
  return <p>{bench.caption}</p>;
}
