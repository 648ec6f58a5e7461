// Things to say that need no answer.

import { useLayoutEffect, useState } from "preact/hooks";
import { Text } from "../../runtime/texts";
import { Button } from "./button";
import { Words } from "./words";
import "./notices.css";

const [LEAST, PER_LETTER] = [4_000, 70]; // milliseconds

let show: (notice: { text: string }) => void = () => {};

export const tell = (text: string) => show({ text });

export function Notices() {
  const [notice, setNotice] = useState<{ text: string } | null>(null);
  show = setNotice;
  useLayoutEffect(() => {
    const timer = notice && setTimeout(() => setNotice(null), LEAST + PER_LETTER * notice.text.length);
    return () => clearTimeout(timer ?? undefined);
  }, [notice]);
  return (
    <div role="status" class="notices">
      {notice && (
        <div class="notice row">
          <Words text={notice.text} />
          <Button
            action={{ label: Text("Close"), icon: "cross", run: () => setNotice(null) }}
            kind="quiet"
            shows="icon"
          />
        </div>
      )}
    </div>
  );
}
