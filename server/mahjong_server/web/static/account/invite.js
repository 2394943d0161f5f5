// The page that an invitation opens. Its code stays in the address until it has been used, so that
// a chat app can still hand the link to the phone's own browser.

import { find, siteAddress } from "../page.js";
import { showRecoveryCode } from "./dialog.js";
import { nameForm } from "./sign_in.js";

const codeInAddress = () => location.hash.match(/\w{4}(-\w{4}){3}/)?.[0] ?? "";

const form = nameForm(Boolean(codeInAddress()), async ({ name, recovery_code }) => {
  if (recovery_code) await showRecoveryCode({ name, recovery_code });
  location.replace(siteAddress("play"));
});

function takeCodeFromAddress() {
  find(form, "[name=invite]", HTMLInputElement).value = codeInAddress();
}

document.querySelector("#name-form")?.append(form);
takeCodeFromAddress();
addEventListener("hashchange", takeCodeFromAddress);
