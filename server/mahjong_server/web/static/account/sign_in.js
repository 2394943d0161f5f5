// The three ways in: a new name, a code from another device, and the recovery code.

import { element } from "../page.js";
import { request } from "../requests.js";
import { CODE_INPUT, field, onSubmit } from "./forms.js";
import { refreshVisitor } from "./session.js";

/** @typedef {{name: string, token: string, recovery_code?: string}} SignedIn */
/** @typedef {(signedIn: SignedIn) => void} OnSignedIn */

const NAME_INPUT = {
  dir: "auto",
  autocomplete: "username",
  autocorrect: "off",
  spellcheck: "false",
};

/**
 * Has the server put a token in this browser's cookie.
 * @param {string} token
 */
export async function keepToken(token) {
  await request("me/cookie", { token, method: "PUT" });
  const visitor = await refreshVisitor();
  if (!visitor) throw new Error("The server cannot be reached. Try again in a moment.");
  if (!visitor.name)
    throw new Error("This browser refuses cookies. Allow them for this site, and try again.");
}

/**
 * @param {boolean} isInviteNeeded
 * @param {OnSignedIn} onSignedIn
 */
export function nameForm(isInviteNeeded, onSignedIn) {
  const invitation = field("Invitation code", "invite", { ...CODE_INPUT, autocomplete: "off" });
  invitation.hidden = !isInviteNeeded;
  const blame = {
    name_taken: "name",
    invalid_request: "name",
    invite_needed: "invite",
    wrong_invite: "invite",
  };
  return signInForm(
    "players",
    [field("Name", "name", NAME_INPUT), invitation],
    "Continue",
    blame,
    onSignedIn,
  );
}

/** @param {OnSignedIn} onSignedIn */
export function linkForm(onSignedIn) {
  const code = field("Link code", "code", {
    ...CODE_INPUT,
    autocomplete: "one-time-code",
    placeholder: "XXXX-XXXX",
  });
  return signInForm(
    "sessions/linked",
    [code],
    "Link this device",
    { wrong_link_code: "code" },
    onSignedIn,
  );
}

/** @param {OnSignedIn} onSignedIn */
export function recoveryForm(onSignedIn) {
  const fields = [
    field("Name", "name", NAME_INPUT),
    field("Recovery code", "recovery_code", { ...CODE_INPUT, autocomplete: "current-password" }),
  ];
  const blame = { invalid_request: "name", wrong_recovery_code: "recovery_code" };
  return signInForm("sessions", fields, "Sign in", blame, onSignedIn);
}

/**
 * @param {string} path
 * @param {HTMLElement[]} fields
 * @param {string} action
 * @param {Record<string, string>} blame
 * @param {OnSignedIn} onSignedIn
 */
function signInForm(path, fields, action, blame, onSignedIn) {
  const form = Object.assign(document.createElement("form"), {
    className: "fields",
    method: "post",
  });
  form.append(...fields, element("button", "primary", action));
  // A name or a link code works only once, so a second try must not ask for another token.
  /** @type {Map<string, SignedIn>} */
  const granted = new Map();
  /** @param {Record<string, string>} body */
  async function send(body) {
    const key = JSON.stringify(body);
    /** @type {SignedIn} */
    const signedIn = granted.get(key) ?? (await (await request(path, { body })).json());
    granted.set(key, signedIn);
    await keepToken(signedIn.token);
    onSignedIn(signedIn);
  }
  onSubmit(form, send, blame);
  return form;
}
