// What the last race came to for this player, in the server's words.

import { byId, element } from "../page.js";
import { fetchScorecard } from "../play/scorecard.js";
import { shareButton } from "../share.js";

/**
 * @import { Scorecard } from "../play/scorecard.js"
 * @import { Room } from "../wire.js"
 */

const holder = byId("own-outcome");
let shown = "";

/** @param {Room} room @param {string | null} name */
export async function showOwnOutcome({ phase, round }, name) {
  const own = round?.players.find((racer) => racer.name === name && racer.result);
  const wanted = own ? `${own.run_id} ${phase}` : "";
  if (wanted === shown) return;
  shown = wanted;
  holder.replaceChildren();
  if (!own?.run_id) return;
  if (phase === "playing")
    return holder.append("Your result is saved. The others are still racing.");
  // The standings are whole without it, so a failure passes in silence.
  let card = await fetchScorecard(own.run_id);
  if (!card || wanted !== shown) return;
  const heading = element("strong", "", [card.heading, card.standing].filter(Boolean).join(" · "));
  const remarks = element("small", "", remarksOf(card));
  const sharing = card.share ? [shareButton(() => card?.share ?? "")] : [];
  holder.append(element("div", "", element("p", "", heading, remarks), ...sharing));
  if (card.can_solve_par) card = (await fetchScorecard(own.run_id, true)) ?? card;
  remarks.textContent = remarksOf(card);
}

/** @param {Scorecard} card */
const remarksOf = (card) => card.remarks.map(({ text }) => text).join(" · ");
