// How a hand ended: the winning tiles, each line of the score, and who pays.

import { tilesOf } from "./boards/table.js";
import { signed } from "./figures.js";
import { botTag, byId, element, figureLine, isolated, playerLink, setText } from "./page.js";

/** @import { Person, TableView } from "./wire.js" */

/**
 * @param {TableView} view
 * @param {Person[]} players
 */
export function showScore(view, players) {
  byId("score").hidden = !view.result;
  if (!view.result) return;
  const { winner, discarder, source, groups, lines, total, unit, payments } = view.result;
  const isDrawn = winner === null;
  setText(
    byId("winner"),
    isDrawn
      ? "A drawn hand"
      : `${isolated(players[winner].name)}${players[winner].bot ? " (bot)" : ""} won`,
  );
  setText(
    byId("how"),
    isDrawn
      ? "The wall ran out, so nobody pays."
      : howText(source, discarder === null ? null : players[discarder]),
  );
  byId("winning").replaceChildren(...groups.map((group) => tilesOf(group.tiles, view)));
  const sum = figureLine(`Total ${unit}`, total, "total");
  byId("score-lines").replaceChildren(
    ...lines.map(({ label, value }) => figureLine(label, signed(value))),
    sum,
  );
  byId("payments").replaceChildren(
    ...players.map((player, seat) => paymentLine(player, payments[seat])),
  );
  byId("reckoning").hidden = isDrawn;
}

/**
 * @param {string | null} source
 * @param {Person | null} discarder
 */
function howText(source, discarder) {
  if (!discarder) return source === "kong" ? "Self-drawn, after a kong." : "Self-drawn.";
  return source === "robbed"
    ? `By robbing ${isolated(discarder.name)}’s kong.`
    : `On ${isolated(discarder.name)}’s discard.`;
}

/**
 * @param {Person} player
 * @param {number} payment
 */
function paymentLine({ name, bot }, payment) {
  return element(
    "div",
    "",
    element("dt", "", playerLink(name), ...(bot ? [botTag()] : [])),
    element("dd", "", signed(payment)),
  );
}
