/** Saving a file. The browser does not say whether the person went through with it. */

import { make } from "./dom.js";

const DOWNLOAD_MS = 60_000;

/** @param {string} name @param {string} type @param {BlobPart[]} parts */
export function download(name, type, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
