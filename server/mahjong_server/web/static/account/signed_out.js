// Buttons that open the sign-in dialog, on a page that the server draws anew for a player.

import { findAll, siteAddress } from "../page.js";
import { Problem } from "../requests.js";
import { askWhoIsPlaying } from "./dialog.js";
import { currentPlayer, refreshVisitor } from "./session.js";
import { keepToken } from "./sign_in.js";

const REASON = "It goes on the leaderboard, beside your results.";

/** Before there was a cookie, the site kept its token in local storage. */
async function adoptStoredToken() {
  const key = `mahjong-race:${siteAddress("")}`;
  const token = JSON.parse(localStorage.getItem(key) ?? "null")?.token;
  if (!token || (await currentPlayer())) return;
  await keepToken(token).catch((error) => {
    if (!(error instanceof Problem && error.code === "unauthorized")) throw error;
  });
  localStorage.removeItem(key);
  if (await currentPlayer()) location.reload();
}

for (const button of findAll(document, "[data-sign-in]")) {
  const { signIn: step } = button.dataset;
  button.addEventListener("click", async () => {
    const visitor = await refreshVisitor();
    if (!visitor?.name && !document.querySelector("dialog[open]")) {
      const first = step === "link" || step === "recovery" ? step : "name";
      await askWhoIsPlaying(REASON, visitor?.invite_needed ?? false, first);
    }
    // Not while the dialog is open: it may be showing a recovery code.
    if (!document.querySelector("dialog[open]") && (await currentPlayer())) location.reload();
  });
}

// If storage is switched off or the server is away, the buttons still work.
adoptStoredToken().catch(() => {});
