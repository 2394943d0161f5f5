// Naming a practice table, and dealing one from a layout of the player's own.

import { currentPlayer } from "../../account/session.js";
import { messageOf, siteAddress } from "../../page.js";
import { button, linkButton } from "../../play/shell.js";
import { remember } from "../../play/storage.js";
import { request } from "../../requests.js";

/**
 * @import { Run } from "../../play/live_run.js"
 * @import { Place } from "./rules.js"
 */

const GAME = "solitaire";

/** @param {string} rest @param {Record<string, string>} query */
export const tableAddress = (rest, query = {}) =>
  siteAddress(`play/${GAME}${rest}?${new URLSearchParams(query)}`.replace(/\?$/, ""));

/** @param {Pick<Run, "deal" | "seed">} run */
export function title({ deal, seed }) {
  const [, slug, number] = seed?.match(/^(\S+) (\d+)$/) ?? [];
  const isNumbered = slug === deal.layout.toLowerCase().replaceAll(" ", "-");
  const subtitle = isNumbered ? `Deal ${number}` : seed ? `Seed ${seed}` : "Practice";
  return { title: deal.layout, subtitle };
}

/** @param {Run} run */
export function onwards({ deal, seed }) {
  const others = linkButton("Other tables", tableAddress("/layouts"));
  if (seed) {
    return [
      linkButton("New deal", tableAddress("/deal", { layout: deal.layout }), "primary"),
      linkButton("Same deal", tableAddress("", { seed, again: "1" })),
      others,
    ];
  }
  const deals = () => dealOwn({ name: deal.layout, places: deal.places }).catch(showTrouble);
  const [another, trouble] = [button("New deal", deals, "primary"), document.createElement("p")];
  /** @param {unknown} error */
  function showTrouble(error) {
    another.parentElement?.after(
      Object.assign(trouble, { role: "alert", textContent: messageOf(error) }),
    );
  }
  return [another, others];
}

/**
 * Deals a layout and goes to it. A visitor's deal is kept in this browser, as their moves are.
 * @param {{name: string, places: Place[], number?: string}} layout
 */
export async function dealOwn(layout) {
  const dealt = await (await request("solitaire/deals", { body: layout })).json();
  if (await currentPlayer()) {
    const body = { game: GAME, mode: "practice", deal: dealt.deal };
    const run = await (await request("runs", { body })).json();
    return location.assign(tableAddress("", { run: run.id }));
  }
  const own = Date.now().toString(36);
  remember(`deal:${own}`, { ...dealt, seed: null, keptAt: Date.now() });
  location.assign(tableAddress("", { own }));
}
