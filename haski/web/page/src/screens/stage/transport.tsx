import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import type { PlaybackView } from "../../views";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { useLatest } from "./latest";
import "./transport.css";

const MARKS = 200; // places for misses along the timeline

export function Transport({ playback }: { playback: PlaybackView }) {
  const client = useClient();
  const { buttons, tick, length, repeats_from } = playback;
  const share = (ticks: number) => (length ? Math.min(1, ticks / length) : 0);
  const misses = new Set(playback.misses.map((miss) => Math.round(MARKS * share(miss))));
  return (
    <section class="transport panel" aria-label={Text("Playing")}>
      <div class="transport-rows">
        <div class="transport-buttons">
          {buttons.map((action) =>
            action.name === "play" ? (
              <Button key={action.name} action={action} kind="primary" class="transport-play" />
            ) : (
              <Button
                key={action.name}
                action={action}
                kind="quiet"
                shows="stacked"
                switch={action.name === "conditions"}
              />
            ),
          )}
        </div>
        <Slider
          class="timeline"
          name={playback.tip}
          label={playback.position}
          value={tick}
          shown={playback.moment}
          most={length}
          send={(tick) => client.send({ do: "seek", tick })}
        >
          {repeats_from !== null && <i class="timeline-endless" style={{ left: `${100 * share(repeats_from)}%` }} />}
          {[...misses].map((place) => (
            <i key={place} class="timeline-miss" style={{ left: `${(100 * place) / MARKS}%` }} />
          ))}
        </Slider>
        <Slider
          class="speed"
          name={playback.speed_tip}
          label={playback.speed_label}
          value={playback.speed}
          most={playback.fastest}
          send={(speed) => client.send({ do: "speed", speed })}
        />
      </div>
    </section>
  );
}

interface SliderProps {
  class: string;
  name: string;
  label: string;
  value: number;
  shown?: number; // on the way to the value
  most: number;
  send: (value: number) => Promise<unknown>;
  children?: ComponentChildren;
}

/** The browser's own slider, unseen, takes the keys and the fingers. It is ahead of Python while it is dragged. */
function Slider({ name, label, value, shown = value, most, send, children, ...props }: SliderProps) {
  const [wanted, setWanted] = useState<number | null>(null);
  const tell = useLatest(async (to: number) => {
    await send(to);
    setWanted((latest) => (latest === to ? null : latest));
  });
  return (
    <div class={`slider ${props.class}`} style={{ "--share": most ? (wanted ?? shown) / most : 0 }}>
      <span class="slider-label" aria-hidden="true">
        {label}
      </span>
      <input
        type="range"
        max={most}
        value={wanted ?? value}
        aria-label={name}
        aria-valuetext={label}
        onInput={({ currentTarget }) => {
          setWanted(currentTarget.valueAsNumber);
          tell(currentTarget.valueAsNumber);
        }}
      />
      <div class="slider-track">{children}</div>
    </div>
  );
}
