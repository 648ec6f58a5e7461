// The switch. `language.js` makes the choice as the page loads, so another language is another load.

import { built } from "../../runtime/built";
import { preferences } from "../../runtime/store";
import { Text, TextAs } from "../../runtime/texts";
import { Button } from "../kit/button";
import { Menu } from "../kit/menu";

function choose(language: string) {
  preferences.set("language", language);
  const address = new URL(location.href);
  if (preferences.get("language") === language) address.searchParams.delete("language");
  else address.searchParams.set("language", language);
  history.replaceState(history.state, "", address);
  location.reload();
}

const choices = () =>
  Object.entries(built.languages).map(([language, label]) => ({
    label,
    on: language === built.language,
    run: () => language === built.language || choose(language),
  }));

export function LanguageMenu() {
  const note = built.assets && !navigator.onLine ? Text("A new language needs the network, once.") : undefined;
  return <Menu label={TextAs("that people speak", "Language")} icon="globe" groups={[choices()]} note={note} />;
}

/** For a page without a header. */
export function LanguageButtons() {
  return (
    <nav class="languages row" aria-label={TextAs("that people speak", "Language")}>
      {choices().map((action) => (
        <Button key={action.label} action={action} kind="quiet" switch />
      ))}
    </nav>
  );
}
