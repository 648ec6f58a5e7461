import { grouped, Text } from "../../runtime/texts";
import type { Action, Frontier, MazeLabView, MazeMakerView } from "../../views";
import { Button } from "../kit/button";
import { useAction, useClient } from "../kit/client";
import { Words } from "../kit/words";
import { Board } from "./board";
import { Transport } from "./transport";
import "./maze-lab.css";

export function MazeLab({ view }: { view: MazeMakerView }) {
  const [client, { lab }] = [useClient(), view];
  return (
    <div class="maze-lab">
      <div class="maze-choices">
        <Choice label={Text("What to watch")} actions={view.stages} />
        {lab.methods.length > 0 && <Choice label={Text("Methods")} actions={lab.methods} />}
      </div>
      <div class="maze-board panel">
        <Board
          drawing={lab.scene}
          name="maze"
          caption={lab.caption}
          reveal={{ number: 0, field: lab.followed }}
          onChoose={(field) => client.send({ do: "move-goal", field })}
        />
        <p class="maze-sentence">
          <Words text={lab.sentence} />
        </p>
      </div>
      <Transport playback={lab.playback} />
      <div class="maze-side">
        <Notes lab={lab} />
        <section class="maze-making panel">
          <h2>{Text("The maze")}</h2>
          <Choice label={Text("Size")} actions={view.sizes} />
          <div class="maze-buttons">
            <Button action={view.new} />
            <Button action={view.loops} switch />
          </div>
          <Button action={useAction("maze-to-playground")} />
        </section>
      </div>
    </div>
  );
}

function Choice({ label, actions }: { label: string; actions: Action[] }) {
  return (
    <fieldset class="maze-choice" aria-label={label}>
      {actions.map((action) => (
        <Button key={action.name} action={action} kind="quiet" switch />
      ))}
    </fieldset>
  );
}

function Notes({ lab }: { lab: MazeLabView }) {
  const symbols = useClient().state.reply?.view.board?.symbols ?? {};
  return (
    <section class="maze-notes panel">
      <h1>{lab.title}</h1>
      <p>
        <Words text={lab.rule} />
      </p>
      <dl class="maze-figures">
        {Object.entries(lab.figures).map(([name, number]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{grouped(number)}</dd>
          </div>
        ))}
      </dl>
      {lab.waiting && <WaitingFields waiting={lab.waiting} />}
      <ul class="maze-legend">
        {Object.entries(lab.legend).map(([symbol, meaning]) => (
          <li key={symbol}>
            <span class="drawing" dangerouslySetInnerHTML={{ __html: symbols[symbol] ?? "" }} />
            {meaning}
          </li>
        ))}
      </ul>
    </section>
  );
}

function WaitingFields({ waiting: { title, rows } }: { waiting: Frontier }) {
  return (
    <table class="maze-waiting">
      <caption>{title}</caption>
      <tbody>
        {Object.entries(rows).map(([name, values]) => (
          <tr key={name}>
            <th scope="row">{name}</th>
            {values.length ? values.map((value, place) => <td key={place}>{value}</td>) : <td>–</td>}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
