// A recovery code that its owner has yet to see. This browser keeps it until they have.

import { recall, remember } from "../play/storage.js";

/** @param {string | undefined} name */
const keyOf = (name = document.documentElement.dataset.player) => `unseen-recovery-code:${name}`;

/** @param {import("./sign_in.js").SignedIn} signedIn */
export function holdRecoveryCode({ name, recovery_code }) {
  remember(keyOf(name), { name, recovery_code });
}

/** @returns {{name: string, recovery_code: string} | null} */
export const unseenCode = () => recall(keyOf());

/** Settles once the player has seen it, or at once if there is none. */
export async function showUnseenCode() {
  const held = unseenCode();
  if (!held) return;
  const { showRecoveryCode } = await import("./dialog.js");
  await showRecoveryCode(held);
  remember(keyOf(held.name), null);
}
