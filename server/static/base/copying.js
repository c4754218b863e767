/** Putting text on the clipboard. Its own API is withheld over plain http, as on a LAN; this older way is not. */

import { toast } from "./dom.js";
import { t } from "./sentences.js";

// A computer's share sheet often has no plain "Copy".
export const canShare = "share" in navigator && matchMedia("(pointer: coarse)").matches;

/** @param {string} text @param {Element} shownIn stays selected, for copying by hand, if the browser refuses */
export function copy(text, shownIn) {
  const fill = (/** @type {ClipboardEvent} */ event) => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection()?.selectAllChildren(shownIn);
  document.addEventListener("copy", fill);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", fill);
  if (isCopied) getSelection()?.removeAllRanges();
  toast(isCopied ? t("copy.done") : t("copy.by_hand"));
}

/** Copies instead if the share sheet cannot open. @param {{text: string, url?: string}} what @param {Element} shownIn */
export function share(what, shownIn) {
  navigator.share(what).catch((error) => {
    const wasDismissed = error.name === "AbortError";
    if (!wasDismissed) copy(what.url ?? what.text, shownIn);
  });
}
