/** Dates and times as the player writes them. */

import { locale } from "./locale.js";

// The browser's own variant, so that a British teacher does not get American dates. Some report a malformed one.
const region = navigator.languages.find((tag) => tag.match(`^${locale}-[A-Z]{2}$`)) ?? locale;

/** A bare date is the player's own, and so is read in local time. @param {string} iso */
export const dayOf = (iso) =>
  new Date(iso.includes("T") ? iso : `${iso}T12:00`).toLocaleDateString(region, { dateStyle: "medium" });

/** @param {string} iso */
export const timeOf = (iso) =>
  new Date(iso).toLocaleString(region, { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
