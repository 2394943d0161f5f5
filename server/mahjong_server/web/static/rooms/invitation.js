// The card that invites others.

import { announce, byId, find } from "../page.js";

/** Where there is no share sheet, as on plain http, the address can still be copied or scanned. */
export function offerSharing() {
  if (!navigator.share) return;
  const url = find(byId("invitation"), "code").textContent;
  byId("share").hidden = false;
  byId("share").addEventListener("click", () => {
    navigator.share({ title: document.title, url }).catch(() => announce("Not shared"));
  });
}
