// Keeping the screen lit.

/** @type {Promise<WakeLockSentinel | null> | null} */
let wakeLock = null;

/**
 * A phone that dims while its owner waits for a round would lose their place in it.
 * @param {boolean} isWanted
 */
export async function keepAwake(isWanted) {
  if (document.hidden) return; // It would be refused, and so never be asked for again.
  const held = wakeLock;
  if (isWanted && held && !(await held)?.released) return;
  wakeLock = isWanted ? (navigator.wakeLock?.request().catch(() => null) ?? null) : null;
  if (!isWanted) await (await held)?.release();
}
