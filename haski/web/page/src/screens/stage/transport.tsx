import type { PlaybackView } from "../../views";
import { Button } from "../kit/button";

export function Transport({ playback }: { playback: PlaybackView }) {
  return (
    <div class="panel">
      {playback.buttons.map((action) => (
        <Button key={action.name} action={action} kind="quiet" shows="stacked" />
      ))}
      <p>{playback.position}</p>
    </div>
  );
}
