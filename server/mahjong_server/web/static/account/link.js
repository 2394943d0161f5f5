// The page that a link code's QR code, or a host's way back in, opens. It waits for a tap, so that
// a stranger's link cannot sign anyone in unawares.

import { byId, find, setText } from "../page.js";
import { showRecoveryCode } from "./dialog.js";
import { linkForm } from "./sign_in.js";

const form = linkForm(async ({ name, recovery_code }) => {
  setText(byId("linked-name"), name);
  byId("linking").hidden = true;
  byId("linked").hidden = false;
  if (recovery_code) await showRecoveryCode({ name, recovery_code });
  find(byId("linked"), "h1").focus();
});

function takeCodeFromAddress() {
  if (!/^#\w{4}(-\w{4})+$/.test(location.hash)) return;
  find(form, "input", HTMLInputElement).value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  byId("linking").hidden = false;
  byId("linked").hidden = true;
}

byId("linking").append(form);
takeCodeFromAddress();
addEventListener("hashchange", takeCodeFromAddress);
