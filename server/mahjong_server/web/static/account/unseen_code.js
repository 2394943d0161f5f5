// A recovery code that its owner has yet to see. It waits in this tab alone, and goes with it.

const KEY = "mahjong:1:unseen-recovery-code"; // 1 is the format's version.

/** @param {import("./sign_in.js").SignedIn} signedIn */
export function holdRecoveryCode({ name, recovery_code }) {
  sessionStorage.setItem(KEY, JSON.stringify({ name, recovery_code }));
}

/** @returns {{name: string, recovery_code: string} | null} */
export function unseenCode() {
  try {
    const held = JSON.parse(sessionStorage.getItem(KEY) ?? "null");
    return held?.name === document.documentElement.dataset.player ? held : null;
  } catch {
    return null; // Storage is refused, so none was held.
  }
}

/** Settles once the player has seen it, or at once if there is none. */
export async function showUnseenCode() {
  const held = unseenCode();
  if (!held) return;
  const { showRecoveryCode } = await import("./dialog.js");
  await showRecoveryCode(held);
  sessionStorage.removeItem(KEY);
}
