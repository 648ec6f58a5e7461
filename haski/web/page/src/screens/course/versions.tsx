import { Text } from "../../runtime/texts";
import type { VersionsView } from "../../views";
import { Button } from "../kit/button";
import { Icon } from "../kit/icons";
import { Listing } from "../kit/words";
import "./versions.css";

const ICONS = { passed: "check", failed: "cross", unchecked: "pencil", brought: "folder" };

export function Versions({ versions: { explanation, start_again, versions } }: { versions: VersionsView }) {
  return (
    <>
      <h2>{Text("Earlier versions")}</h2>
      <p class="muted">{explanation}</p>
      <Button action={start_again} />
      {versions.map(({ outcome, label, texts, put_back }) => (
        <div key={put_back.name} class={`version ${outcome}`}>
          <div class="row">
            <Icon name={ICONS[outcome]} />
            <h3>{label}</h3>
            <Button action={put_back} />
          </div>
          {Object.entries(texts).map(([file, text], _, files) => (
            <figure key={file}>
              {files.length > 1 && <figcaption class="muted">{file}</figcaption>}
              <Listing text={text} />
            </figure>
          ))}
        </div>
      ))}
    </>
  );
}
