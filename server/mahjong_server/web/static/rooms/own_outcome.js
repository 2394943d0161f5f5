// What the last race came to for this player, in the server's words.

import { byId, element } from "../page.js";
import { request } from "../requests.js";
import { shareButton } from "../share.js";

/**
 * @import { Scorecard } from "../play/result.js"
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
  if (!own) return;
  if (phase === "playing")
    return holder.append("Your result is saved. The others are still racing.");
  /** @type {Scorecard | null} The standings are whole without it, so a failure passes in silence. */
  const card = await request(`runs/${own.run_id}/scorecard`)
    .then((response) => response.json())
    .catch(() => null);
  if (!card || wanted !== shown) return;
  const heading = element("strong", "", [card.heading, card.standing].filter(Boolean).join(" · "));
  const remarks = element("small", "", card.remarks.map(({ text }) => text).join(" · "));
  const sharing = card.share ? [shareButton(card.share)] : [];
  holder.append(element("div", "", element("p", "", heading, remarks), ...sharing));
}
