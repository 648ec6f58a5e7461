import { render } from "preact";
import { Client } from "./runtime/client";
import { BrowserStore } from "./runtime/store";
import { Page } from "./screens/page";

const client = new Client(new BrowserStore());
Object.assign(window, { haski: client }); // for the browser's console, and for the tests

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) event.preventDefault(); // also keeps the editor from taking the file as text
    for (const file of files) await client.open(file);
  },
  { capture: true },
);

render(<Page client={client} />, document.getElementById("page") as HTMLElement);
