import { download, fromBytes } from "../../runtime/bytes";
import type { Client } from "../../runtime/client";
import type { Drawing } from "../../views";
import { MARGIN } from "./markup";

const [LARGEST_CELL, LONGEST_SIDE] = [96, 2600]; // pixels

/** A PNG of the board in view, in the light theme. */
export async function savePicture(client: Client, { columns, rows }: Drawing, name: string) {
  const svg = await client.send({ do: "picture" });
  if (!svg) return;
  const cell = Math.min(LARGEST_CELL, LONGEST_SIDE / Math.max(columns, rows));
  const [width, height] = [Math.round(cell * (columns + 2 * MARGIN)), Math.round(cell * (rows + 2 * MARGIN))];
  const sized = svg.replace("<svg", `<svg width="${width}" height="${height}" font-family="sans-serif"`);
  const image = Object.assign(new Image(), { src: `data:image/svg+xml,${encodeURIComponent(sized)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (png) download(`${name}.png`, fromBytes(new Uint8Array(await png.arrayBuffer())));
}
