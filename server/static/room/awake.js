/** Keeps the screen on during a word. Only pages on https or localhost may. */

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;
let isWanted = false;

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  isWanted = wanted;
  if (wanted && !document.hidden) {
    lock ??= navigator.wakeLock?.request("screen").catch(() => null);
  } else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}

// A browser takes the lock away from a hidden page.
document.addEventListener("visibilitychange", () => keepAwake(isWanted));
