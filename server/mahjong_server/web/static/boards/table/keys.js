// Playing at a table by keyboard, with the window's keys.

import { findAll } from "../../page.js";
import { onKeys } from "../../play/keys.js";

/** @import { Hand } from "./hand.js" */

/**
 * @param {Hand} hand
 * @param {HTMLElement} claims Holds the claims' buttons.
 * @param {AbortSignal} signal
 */
export function listenToKeys(hand, claims, signal) {
  /** @param {string} verb */
  const buttonsFor = (verb) => findAll(claims, `[data-verb="${verb}"]`);

  /**
   * Of several chows or kongs, the key moves to the next, and Enter takes it.
   * @param {string} verb
   */
  const claim = (verb) => () => {
    const choices = buttonsFor(verb);
    const focused = choices.findIndex((choice) => choice.matches(":focus"));
    if (choices.length > 1) choices[(focused + 1) % choices.length].focus();
    else choices[0]?.click();
  };

  /**
   * Enter and Space keep their own use on any button but a tile.
   * @param {KeyboardEvent} event
   */
  function press(event) {
    const { key, shiftKey, repeat } = event;
    const control = document.querySelector("dialog[open], :is(button, a):focus");
    if ((key !== "Enter" && key !== " ") || (control && !hand.root.contains(control))) return;
    if (key === "Enter" && control && !repeat) return;
    event.preventDefault();
    if (repeat) return; // Held down, it would lift a tile and discard it.
    if (key === "Enter") hand.confirm();
    else if (shiftKey || !buttonsFor("win").length) claim("pass")();
  }

  const verbs = { c: claim("chow"), p: claim("pung"), k: claim("kong"), w: claim("win") };
  onKeys({ ...verbs, Escape: () => hand.lower() }, signal);
  const steps = { ArrowLeft: () => hand.step(-1), ArrowRight: () => hand.step(1) };
  onKeys(steps, signal, { repeats: true });
  addEventListener("keydown", press, { signal });
}
