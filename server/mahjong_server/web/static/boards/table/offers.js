// What the server offers a seat, apart from its discards: a button for each claim, and the waits.

import { element, findAll } from "../../page.js";
import { button } from "../../play/shell.js";
import { spokenTile, tileOf } from "./tiles.js";

/** @import { Offer, TableView, Waits } from "../../wire.js" */

/**
 * The tile that would come from the table is ringed.
 * @param {Offer} offer
 * @param {TableView} view
 * @param {(move: string) => void} play
 */
export function offerButton({ move, verb, label, description, tiles }, view, play) {
  const made = button("", () => play(move), verb === "win" ? "claim primary" : "claim");
  const run = element("span", "run", ...tiles.map((code) => tileOf(code, view.gold)));
  findAll(run, `[data-tile="${view.offer?.tile}"]`).at(-1)?.classList.add("claimed");
  made.append(...(tiles.length ? [run] : []), element("span", "", label));
  Object.assign(made.dataset, { move, verb });
  made.ariaLabel = description;
  return made;
}

/**
 * Each tile has the count of its unseen copies.
 * @param {Waits} waits
 * @param {TableView} view
 */
export function waitsParts({ label, outlook, tiles }, view) {
  const awaited = tiles.map(({ tile, unseen, wins_self_drawn }) => {
    const className = wins_self_drawn ? "wait" : "wait short";
    const wait = element("span", className, tileOf(tile, view.gold), element("b", "", `${unseen}`));
    const ariaLabel = `${spokenTile(tile, view)}, ${unseen} unseen`;
    return Object.assign(wait, { role: "img", ariaLabel });
  });
  const words = element("span", "words", label, element("b", "", outlook));
  return [words, element("span", "awaited", ...awaited)];
}
