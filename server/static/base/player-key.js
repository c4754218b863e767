/** A player's key: their token and their name as one short text, which the terminal client reads and writes too. */

/** @typedef {{token: string, name: string}} Player */

const CONTENT = /^(?<token>[!-~]{16,128})\n(?<name>[^\n]*\S[^\n]*)$/u;

/** @param {Player} player */
export function writeKey({ token, name }) {
  const bytes = String.fromCharCode(...new TextEncoder().encode(`${token}\n${name}`));
  return btoa(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/** Null unless the text is a key, or holds a key's link. @param {string} text @returns {Player | null} */
export function readKey(text) {
  const key = text.match(/#key=([\w-]+)/)?.[1] ?? text.trim();
  try {
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (byte) => byte.charCodeAt(0));
    const found = new TextDecoder("utf-8", { fatal: true }).decode(bytes).match(CONTENT)?.groups;
    return found ? { token: found.token, name: found.name } : null;
  } catch {
    return null;
  }
}
