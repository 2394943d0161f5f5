// A newcomer's name, taken by the tap that starts their first game, with no dialog in between.

import { find } from "../page.js";
import { currentPlayer } from "./session.js";
import { nameForm } from "./sign_in.js";
import { holdRecoveryCode } from "./unseen_code.js";

export class NewName {
  #form;
  /** @type {(isTaken: boolean) => void} */
  #settle = () => {};

  /** @param {HTMLElement} holder It has a suggested name, and a button for those who have one. */
  constructor(holder) {
    this.#form = nameForm(false, (signedIn) => {
      holdRecoveryCode(signedIn);
      this.#settle(true);
    });
    this.#form.addEventListener("fault", () => this.#settle(false));
    find(this.#form, "button").hidden = true;
    find(this.#form, "input", HTMLInputElement).value = holder.dataset.suggested ?? "";
    holder.prepend(this.#form);
    find(holder, ":scope > button").addEventListener("click", async () => {
      const { askWhoIsPlaying } = await import("./dialog.js");
      await askWhoIsPlaying("The others at a table will know you by this name.", false, "link");
    });
    document.addEventListener("playerchange", async () => {
      holder.hidden = Boolean(await currentPlayer());
    });
  }

  /**
   * Answers whether the visitor now has a name. If not, the form says why.
   * @returns {Promise<boolean>}
   */
  async take() {
    if (await currentPlayer()) return true;
    return new Promise((settle) => {
      this.#settle = settle;
      this.#form.requestSubmit();
    });
  }
}
