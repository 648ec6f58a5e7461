import { render } from "preact";
import { built } from "./runtime/built";
import { Client } from "./runtime/client";
import { BrowserStore } from "./runtime/store";
import { Classroom } from "./screens/classroom/classroom";
import { Page } from "./screens/page";

let client: Client | undefined;

function adopt(made: Client): Client {
  client = made;
  Object.assign(window, { haski: client }); // for the browser's console, and for the tests
  return client;
}

addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
addEventListener(
  "drop",
  async (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length) event.preventDefault(); // also keeps the editor from taking the file as text
    for (const file of files) await client?.open(file);
  },
  { capture: true },
);

const page = built.classroom ? <Classroom adopt={adopt} /> : <Page client={adopt(new Client(new BrowserStore()))} />;
render(page, document.getElementById("page") as HTMLElement);
