// The dialog that asks who is playing.

import { element, siteAddress } from "../page.js";
import { button } from "./forms.js";
import { linkForm, nameForm, recoveryForm } from "./sign_in.js";

/** @typedef {import("./sign_in.js").SignedIn} SignedIn */

/**
 * Settles when the dialog closes, whether or not anyone has signed in.
 * @param {string} reason
 * @param {boolean} isInviteNeeded
 * @param {"name" | "link" | "recovery"} [firstStep]
 * @returns {Promise<void>}
 */
export async function askWhoIsPlaying(reason, isInviteNeeded, firstStep = "name") {
  await loadStyles();
  const dialog = new SignInDialog(reason, isInviteNeeded);
  dialog.steps[firstStep]();
  await dialog.closed;
}

/** @param {{name: string, recovery_code: string}} newcomer */
export async function showRecoveryCode(newcomer) {
  await loadStyles();
  const dialog = new SignInDialog("", false);
  dialog.finish(newcomer);
  await dialog.closed;
}

async function loadStyles() {
  const href = new URL("forms.css", import.meta.url).href;
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  const link = Object.assign(document.createElement("link"), { rel: "stylesheet", href });
  await new Promise((settle) => {
    link.addEventListener("load", settle);
    link.addEventListener("error", settle);
    document.head.append(link);
  });
}

class SignInDialog {
  #dialog = Object.assign(document.createElement("dialog"), { className: "sign-in" });

  /**
   * @param {string} reason
   * @param {boolean} isInviteNeeded
   */
  constructor(reason, isInviteNeeded) {
    const finish = (/** @type {SignedIn} */ signedIn) => this.finish(signedIn);
    const byName = () => button("New name", () => this.steps.name());
    const byLink = () => button("Link by code", () => this.steps.link());
    const byRecovery = () => button("Recovery code", () => this.steps.recovery());
    const [name, link, recovery] = [
      nameForm(isInviteNeeded, finish),
      linkForm(finish),
      recoveryForm(finish),
    ];
    const whereLink =
      "On a device where you are signed in, open your account and choose Link a device.";
    const whereRecovery =
      "You were shown it when you chose your name. The desktop game keeps it under Settings.";
    this.steps = {
      name: () =>
        this.#ask("Choose a name", reason, name, "Played here before?", byLink(), byRecovery()),
      link: () =>
        this.#ask("Link by code", whereLink, link, "Other ways in", byRecovery(), byName()),
      recovery: () =>
        this.#ask(
          "Use your recovery code",
          whereRecovery,
          recovery,
          "Other ways in",
          byLink(),
          byName(),
        ),
    };
    this.closed = new Promise((resolve) => {
      this.#dialog.addEventListener("close", () => resolve(this.#dialog.remove()));
    });
    this.#dialog.setAttribute("aria-labelledby", "sign-in-title");
    // Typing a name must not play the game behind.
    this.#dialog.addEventListener("keydown", (event) => event.stopPropagation());
    this.#dialog.addEventListener("cancel", (event) => {
      if (this.#isBusy()) event.preventDefault();
    });
    document.body.append(this.#dialog);
  }

  #isBusy() {
    return Boolean(this.#dialog.querySelector("[aria-busy]"));
  }

  /**
   * @param {string} title
   * @param {string} advice
   * @param {HTMLFormElement} form
   * @param {string} otherwise
   * @param {HTMLElement[]} otherWays
   */
  #ask(title, advice, form, otherwise, ...otherWays) {
    const dismiss = button("×", () => this.#isBusy() || this.#dialog.close(), "square dismiss");
    dismiss.setAttribute("aria-label", "Not now");
    const others = element("div", "other-ways", element("p", "", otherwise), ...otherWays);
    this.#show(title, element("p", "", advice), form, others, dismiss);
    form.querySelector("input")?.focus();
  }

  /** @param {Omit<SignedIn, "token">} signedIn */
  finish({ name, recovery_code: code }) {
    if (!code) return this.#dialog.close();
    const advice =
      "It is the only way back to your name if this browser forgets you, and it is shown only now.";
    const server = new URL(siteAddress(""), location.href);
    const note = `Mahjong Race\nServer: ${server}\nName: ${name}\nRecovery code: ${code}\n`;
    const save = Object.assign(element("a", "button", "Save as a file"), {
      href: URL.createObjectURL(new Blob([note], { type: "text/plain" })),
      download: "mahjong-race-recovery-code.txt",
    });
    this.#show(
      "Keep your recovery code",
      element("p", "", advice),
      element("div", "copyable recovery", element("code", "", code), element("button", "", "Copy")),
      element(
        "div",
        "choices",
        save,
        button("I have kept it", () => this.#dialog.close(), "primary"),
      ),
    );
    this.#dialog.querySelector("h2")?.focus();
  }

  /**
   * @param {string} title
   * @param {HTMLElement[]} parts
   */
  #show(title, ...parts) {
    const heading = Object.assign(element("h2", "", title), { id: "sign-in-title", tabIndex: -1 });
    this.#dialog.replaceChildren(heading, ...parts);
    // A recovery code must be seen even if the dialog was forced shut while the name was on its way.
    if (!this.#dialog.isConnected) document.body.append(this.#dialog);
    if (!this.#dialog.open) this.#dialog.showModal();
  }
}
