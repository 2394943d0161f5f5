// The sheets behind a table's bar: the emotes, the player's switches, and the question on leaving.

import { byId, find, findAll, fromTemplate } from "../../page.js";
import { onKeys } from "../../play/keys.js";
import { recall, remember } from "../../play/storage.js";
import { MUTES_EMOTES } from "./news.js";

/**
 * @import { Screen } from "../../play/shell.js"
 * @import { LiveTable } from "./live_table.js"
 */

const SWITCHES = "table-switches";
const HIDES_WAITS = "hides-waits";

/**
 * Tells the server the switches that this browser remembers. It asks to hear even that all are off.
 * @param {LiveTable} live
 */
export function sendSwitches(live) {
  const chosen = recall(SWITCHES) ?? {};
  const keys = Object.keys(live.table?.switches ?? {});
  if (keys.length && !live.table?.is_over)
    live.ask("switches", Object.fromEntries(keys.map((key) => [key, chosen[key] === true])));
}

export class TableMenu {
  #live;
  #sheets = fromTemplate(byId("table-sheets", HTMLTemplateElement));

  /**
   * @param {Screen} screen
   * @param {LiveTable} live
   * @param {() => unknown} leave
   * @param {() => void} onChange Is called when the waits are switched on or off.
   */
  constructor({ root, exit, signal }, live, leave, onChange) {
    this.#live = live;
    find(root, ".play-bar").append(...findAll(this.#sheets, "[data-opens]"));
    root.after(this.#sheets);
    signal.addEventListener("abort", () => this.#sheets.remove());
    for (const opener of findAll(root, "[data-opens]"))
      opener.addEventListener("click", () => this.#open(opener.dataset.opens));
    onKeys({ s: () => this.#open("menu"), e: () => this.#open("emotes") }, signal);
    for (const dialog of this.#sheets.querySelectorAll("dialog")) {
      // The backdrop counts as the dialog itself, and so would its padding.
      dialog.addEventListener("click", ({ target, clientY }) => {
        const { top, bottom } = dialog.getBoundingClientRect();
        if (target === dialog && (clientY < top || clientY > bottom)) dialog.close();
      });
    }
    exit.addEventListener("click", (event) => {
      event.preventDefault();
      if (live.table?.is_over) leave();
      else this.#open("leaving");
    });
    this.#on("[data-leaves]", "click", leave);
    this.#on("[data-emote]", "click", ({ dataset }) => live.ask("emote", { emote: dataset.emote }));

    this.#box(MUTES_EMOTES).checked = recall(MUTES_EMOTES) === true;
    this.#on(`[name=${MUTES_EMOTES}]`, "change", () =>
      remember(MUTES_EMOTES, this.#box(MUTES_EMOTES).checked),
    );
    this.#box("waits").checked = !recall(HIDES_WAITS);
    this.#on("[name=waits]", "change", () => {
      remember(HIDES_WAITS, !this.showsWaits);
      onChange();
    });
    this.#on("[data-switch]", "change", () => {
      const switches = Object.fromEntries(this.#switches.map((box) => [box.name, box.checked]));
      remember(SWITCHES, switches);
      live.ask("switches", switches);
    });
  }

  get showsWaits() {
    return this.#box("waits").checked;
  }

  get #switches() {
    return [...this.#sheets.querySelectorAll("input")].filter((box) => "switch" in box.dataset);
  }

  /** @param {string | undefined} name */
  #open(name) {
    for (const box of this.#switches) box.checked = this.#live.table?.switches?.[box.name] ?? false;
    find(this.#sheets, `#table-${name}`, HTMLDialogElement).showModal();
  }

  /** @param {string} name */
  #box(name) {
    return find(this.#sheets, `[name=${name}]`, HTMLInputElement);
  }

  /**
   * @param {string} selector
   * @param {string} type
   * @param {(control: HTMLElement) => unknown} act
   */
  #on(selector, type, act) {
    for (const control of findAll(this.#sheets, selector))
      control.addEventListener(type, () => act(control));
  }
}
