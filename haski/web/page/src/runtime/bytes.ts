// A file's bytes as a string with one character for each, which is how JSON and `localStorage` carry them.

const CHUNK = 0x8000; // arguments that a call can take

export function fromBytes(bytes: Uint8Array): string {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += CHUNK) chunks.push(String.fromCharCode(...bytes.subarray(at, at + CHUNK)));
  return chunks.join("");
}

export function toBytes(content: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(content.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = content.charCodeAt(at);
  return bytes;
}

export const encoded = (text: string) => fromBytes(new TextEncoder().encode(text));

/** Null unless it is plain UTF-8. Anything else is for Python to read. */
export function decoded(content: string): string | null {
  try {
    const text = new TextDecoder("utf-8", { fatal: true }).decode(toBytes(content));
    return text.includes("\0") ? null : text.replace(/\r\n?/g, "\n");
  } catch {
    return null;
  }
}

export function download(name: string, content: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([toBytes(content)], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
