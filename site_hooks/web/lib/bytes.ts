/** Files cross to Python, and rest in the notebook, as base64. */

import { translator } from "./strings";
import strings from "./strings.json";

const t = translator(strings);

/** The same bound as `MAX_FILE_BYTES` in `cli/files.py`, applied before the file is read. */
const MAX_FILE_BYTES = 64 * 1024 * 1024;

export function toBase64(data: Uint8Array | string): string {
  const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
  let binary = "";
  // In pieces, because a call takes only so many arguments.
  for (let start = 0; start < bytes.length; start += 0x8000) {
    binary += String.fromCharCode(...bytes.subarray(start, start + 0x8000));
  }
  return btoa(binary);
}

export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/** A chosen file, undecoded: Python decides what its bytes mean. */
export async function readBase64(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(t("tooBig", { name: file.name, limit: MAX_FILE_BYTES / 1024 / 1024 }));
  }
  // The browser encodes it off the page's thread, which a large log would hold for seconds.
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice());
  });
}
