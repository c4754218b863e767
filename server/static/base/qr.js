/** A QR code as a picture. */

import { make } from "./dom.js";
import { t } from "./sentences.js";

const QUIET_ZONE = 4;

/** Dark on white in either theme, since not every camera reads the reverse. @param {string[]} rows */
export function qrPicture(rows) {
  const size = rows.length + 2 * QUIET_ZONE;
  const canvas = make("canvas", { width: size, height: size, role: "img", "aria-label": t("invite.qr") });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.fillStyle = "#fff";
  pen.fillRect(0, 0, size, size);
  pen.fillStyle = "#000";
  for (const [y, row] of rows.entries()) {
    for (const [x, dot] of [...row].entries()) if (dot === "1") pen.fillRect(x + QUIET_ZONE, y + QUIET_ZONE, 1, 1);
  }
  return canvas;
}
