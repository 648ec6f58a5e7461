import { useRef, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { Button } from "../kit/button";
import { useClient } from "../kit/client";
import { CopyButton } from "../kit/copy-button";
import { Dialog } from "../kit/dialog";

export function Share() {
  const client = useClient();
  const [link, setLink] = useState<string | null>(null);
  const input = useRef<HTMLInputElement>(null);
  const select = () => input.current?.select();
  const share = {
    label: Text("Share"),
    icon: "share",
    tip: Text("Make a link to this world and your program"),
    run: () => client.shareLink().then(setLink),
  };
  const text = Text(
    "Whoever opens this link gets a copy of this world and your program. Their own work stays as it is.",
  );
  return (
    <>
      <Button action={share} kind="quiet" class="shrinks" />
      {link && (
        <Dialog title={Text("Share your program")} text={text} onClose={() => setLink(null)}>
          <input ref={input} aria-label={Text("Link")} readOnly value={link} onFocus={select} />
          {/^(file:|http:\/\/(localhost|127\.0\.0\.1)[:/])/.test(link) && (
            <p class="muted">
              {Text(
                "This Haski is not on the web, so the link works only on this computer. To send your work, take it along.",
              )}
            </p>
          )}
          <div class="answers row" data-first-within>
            <CopyButton text={link} label={Text("Copy the link")} kind="primary" select={select} />
          </div>
        </Dialog>
      )}
    </>
  );
}
