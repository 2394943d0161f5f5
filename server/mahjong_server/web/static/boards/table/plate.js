// A seat's nameplate.

import { signed } from "../../figures.js";
import { botTag, element, playerLink } from "../../page.js";

/** @import { Sitter, TableView } from "../../wire.js" */

/**
 * @param {TableView} view
 * @param {number} seat
 * @param {Sitter} sitter
 */
export function plateOf(view, seat, { name, bot, stand_in, away, learner }) {
  const { wind, score } = view.seats[seat];
  const tags = { Dealer: seat === view.dealer, Learner: learner, Away: away && !stand_in };
  return [
    Object.assign(element("span", "wind", wind[0]), { role: "img", ariaLabel: wind }),
    // A stray tap must not take a player away from the game.
    view.you ? element("bdi", "name", name) : playerLink(name),
    element(
      "span",
      "standing",
      element("strong", "", signed(score)),
      ...Object.entries(tags).flatMap(([tag, applies]) =>
        applies ? element("span", tag.toLowerCase(), tag) : [],
      ),
      ...(bot || stand_in ? [botTag(stand_in ? "Bot playing" : "Bot")] : []),
    ),
  ];
}
