// The answer to a form on the host's page.

import { drawSecretQr } from "../account/secret_qr.js";
import { byId } from "../page.js";

const outcome = document.getElementById("outcome");
if (outcome) {
  history.replaceState(null, "", outcome.dataset.address); // So that a reload sends nothing again.
  outcome.focus();
  const link = outcome.querySelector("code")?.textContent;
  if (link) {
    const { pathname, hash } = new URL(link);
    drawSecretQr(byId("outcome-qr"), pathname.slice(pathname.lastIndexOf("/")), hash.slice(1));
  }
}
