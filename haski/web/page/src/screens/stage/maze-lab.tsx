import type { MazeMakerView } from "../../views";
import { Transport } from "./transport";

export function MazeLab({ view }: { view: MazeMakerView }) {
  return <Transport playback={view.lab.playback} />;
}
