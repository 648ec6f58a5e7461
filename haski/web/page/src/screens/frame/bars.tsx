// What must not be missed: that the work is not kept, or that nothing can run.

import { Text } from "../../runtime/texts";
import { useLesson } from "../classroom/lesson";
import { type AnyAction, Button } from "../kit/button";
import { useAction, useClientState } from "../kit/client";
import { Words } from "../kit/words";
import "./bars.css";

export function Bars() {
  const { python, keeping, reply } = useClientState();
  const [page, takeAlong] = [reply?.view.course?.page, useAction("take-along")];
  const trouble = page && "task" in page ? page.task.trouble : null;
  const sent = (useLesson()?.state.work ?? "away") !== "away"; // to a class, which then keeps the work
  const reload = { label: Text("Load the page again"), icon: "turn", run: () => location.reload() };
  return (
    <>
      {python === "failed" && (
        <Bar
          text={keeping ? Text("Haski could not start. Your work is safe.") : Text("Haski could not start.")}
          remedy={reload}
        />
      )}
      {!keeping && !sent && (
        <Bar
          text={Text("This browser does not keep your work. Take it along before you close this page.")}
          remedy={takeAlong}
        />
      )}
      {trouble && <Bar text={trouble.text} remedy={trouble.remedies[0]} />}
    </>
  );
}

function Bar({ text, remedy }: { text: string; remedy: AnyAction | undefined }) {
  return (
    <div class="bar row" role="alert">
      <Words text={text} />
      <Button action={remedy} />
    </div>
  );
}
