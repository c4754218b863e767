/** Dates and times as the player writes them. */

import { catalogueLocale } from "./sentences.js";

/** The browser's own variant, so that a British teacher does not get American dates. Some report a malformed one. */
const region = () =>
  navigator.languages.find((tag) => tag.match(`^${catalogueLocale()}-[A-Z]{2}$`)) ?? catalogueLocale();

/** A bare date is the player's own, and so is read in local time. @param {string} iso */
const read = (iso) => new Date(iso.includes("T") ? iso : `${iso}T12:00`);

/** @param {string} iso */
export const dayOf = (iso) => read(iso).toLocaleDateString(region(), { dateStyle: "medium" });

/** @param {string} iso */
export const dayAndMonthOf = (iso) => read(iso).toLocaleDateString(region(), { day: "numeric", month: "long" });

/** @param {string} iso */
export const timeOf = (iso) =>
  read(iso).toLocaleString(region(), { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });

export const dateAndTimeNow = () => new Date().toLocaleString(region(), { dateStyle: "medium", timeStyle: "short" });

/** Today where the player is, as `YYYY-MM-DD`. */
export function localDate() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
