// The player's own tiles. A first tap lifts one, and a second discards it.

import { element, find } from "../../page.js";
import { spokenTile } from "./tiles.js";

/** @import { Offer, TableView } from "../../wire.js" */

const MOST_IN_ONE_ROW = 8;

/**
 * Golds come first, and the tile just drawn last.
 * @param {TableView} view
 */
function arranged({ you, gold }) {
  const tiles = [...(you?.hand ?? [])];
  const drawn = you?.drawn ? tiles.splice(tiles.indexOf(you.drawn), 1) : [];
  return [...tiles.sort((one, other) => Number(other === gold) - Number(one === gold)), ...drawn];
}

export class Hand {
  root = Object.assign(element("div", "own-hand"), { role: "toolbar", ariaLabel: "Your tiles" });
  /** @type {HTMLButtonElement[]} They are kept and not rebuilt, so the focus survives. */
  #buttons = [];
  /** @type {string[]} */
  #tiles = [];
  /** @type {Offer[]} */
  #discards = [];
  /** @type {number | null} */
  #lifted = null;
  #listener;

  /** @param {{lifted(): void, refused(): void, play(move: string): void}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** The discard that one more tap would make. */
  get chosen() {
    return this.#lifted === null ? null : this.#offerAt(this.#lifted);
  }

  /**
   * @param {TableView} view
   * @param {Offer[]} discards
   * @param {{leaving?: string, suggested?: string, used: string[]}} marks `leaving` has been
   * discarded, and the server has yet to say so. `used` are the tiles that a claim would take.
   */
  show(view, discards, { leaving, suggested, used }) {
    const tiles = arranged(view);
    if (leaving && tiles.includes(leaving)) tiles.splice(tiles.lastIndexOf(leaving), 1);
    if (!discards.length || String(tiles) !== String(this.#tiles)) this.#lifted = null;
    [this.#tiles, this.#discards] = [tiles, discards];
    this.#resize(tiles.length);
    const unmarked = [...used];
    tiles.forEach((code, index) => {
      const button = this.#buttons[index];
      const isDrawn = index === tiles.length - 1 && Boolean(view.you?.drawn) && !leaving;
      const isSuggested = code === suggested && index === tiles.lastIndexOf(code);
      const isUsed = unmarked.includes(code);
      if (isUsed) unmarked.splice(unmarked.indexOf(code), 1);
      const picture = find(button, ".tile");
      button.dataset.face = picture.dataset.tile = code;
      picture.classList.toggle("gold", code === view.gold);
      button.classList.toggle("drawn", isDrawn);
      button.classList.toggle("suggested", isSuggested);
      button.classList.toggle("used", isUsed);
      button.ariaDisabled = String(!this.#offerAt(index));
      button.ariaLabel = [
        spokenTile(code, view),
        isDrawn && "just drawn",
        isSuggested && "suggested",
      ]
        .filter(Boolean)
        .join(", ");
    });
    this.#showLifted();
  }

  /**
   * Moves the focus along the hand, and lifts the tile there if it can be discarded.
   * @param {number} step
   */
  step(step) {
    const count = this.#tiles.length;
    const focused = this.#buttons.findIndex((button) => button.matches(":focus"));
    const from = this.#lifted ?? (focused < 0 ? null : focused);
    const index = from === null ? count - 1 : (from + step + count) % count;
    this.#buttons[index].focus();
    this.#lift(this.#offerAt(index) ? index : null);
  }

  /** Discards the lifted tile, or else lifts the last. */
  confirm() {
    if (this.#lifted === null) this.step(0);
    else this.#press(this.#lifted);
  }

  lower() {
    this.#lift(null);
  }

  /** @param {number} index */
  #press(index) {
    const offer = this.#offerAt(index);
    if (!offer) return this.#discards.length ? this.#listener.refused() : undefined;
    if (index === this.#lifted) this.#listener.play(offer.move);
    else this.#lift(index);
  }

  /** @param {number | null} index */
  #lift(index) {
    this.#lifted = index;
    this.#showLifted();
    this.#listener.lifted();
  }

  #showLifted() {
    this.#buttons.forEach((button, index) => {
      button.ariaPressed = String(index === this.#lifted);
      button.tabIndex = index === (this.#lifted ?? this.#buttons.length - 1) ? 0 : -1;
    });
  }

  /** @param {number} index */
  #offerAt(index) {
    return this.#discards.find(({ tiles }) => tiles[0] === this.#tiles[index]) ?? null;
  }

  /** @param {number} count */
  #resize(count) {
    for (const button of this.#buttons.splice(count)) {
      if (button === document.activeElement) this.#buttons.at(-1)?.focus();
      button.remove();
    }
    for (let index = this.#buttons.length; index < count; index++) {
      const button = element("button", "", element("span", "tile"));
      button.addEventListener("click", () => this.#press(index));
      this.#buttons.push(this.root.appendChild(button));
    }
    // There is always a place for the next draw, so that no tile moves when it comes.
    const places = count - (count % 3) + 2;
    const rows = places > MOST_IN_ONE_ROW ? 2 : 1;
    this.root.style.setProperty("--places", String(places));
    this.root.style.setProperty("--upright-rows", String(rows));
    this.root.style.setProperty("--upright-columns", String(Math.ceil(places / rows)));
  }
}
