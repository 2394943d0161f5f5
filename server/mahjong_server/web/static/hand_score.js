// How a hand ended: the winning tiles, each line of the score, and who pays.

import { tilesOf } from "./boards/table/tiles.js";
import { signed } from "./figures.js";
import { botTag, element, figureLine, findAll } from "./page.js";

/** @import { Ending, GameEnding, Person, TableView } from "./wire.js" */

/**
 * @param {TableView} view Of a hand that is over.
 * @param {Person[]} players
 * @param {Ending} ending
 */
export function handScore(view, players, { heading, detail, total, steps }) {
  const { winner = null, tile, groups = [], lines = [], payments = [] } = view.result ?? {};
  const title = element("header", "", element("h2", "", heading), element("p", "", detail));
  const score = element("div", "hand-score", title);
  score.dataset.faces = view.options.faces ?? "";
  if (winner === null) return score;

  const sets = groups.map(({ tiles, concealed }) => tilesOf(tiles, view, concealed ? "own" : ""));
  const winning = element("div", "winning", ...sets);
  findAll(winning, `.own [data-tile="${tile}"]`).at(-1)?.classList.add("claimed");
  const reckoning = element(
    "div",
    "",
    element(
      "dl",
      "score-lines",
      ...lines.map(({ label, value }) => figureLine(label, signed(value))),
      figureLine("Total", total, "total"),
    ),
    element("p", "score-steps", steps.join(" ")),
  );
  const rows = players.map((player, seat) =>
    playerRow(player, seat === view.you?.seat, [payments[seat], view.seats[seat].score]),
  );
  score.append(winning, reckoning, scoreTable(["Hand", "Game"], rows));
  return score;
}

/**
 * @param {TableView} view
 * @param {Person[]} players
 * @param {GameEnding} ending
 */
export function gameScore({ seats, you }, players, { heading, detail, order, places }) {
  const rows = order.map((seat) =>
    playerRow(players[seat], seat === you?.seat, [seats[seat].score], places?.[seat]),
  );
  const title = element("header", "", element("h2", "", heading), element("p", "", detail));
  return element("div", "hand-score final", title, scoreTable(["Score"], rows));
}

/**
 * @param {string[]} headings
 * @param {HTMLElement[]} rows
 */
function scoreTable(headings, rows) {
  const head = ["Player", ...headings].map((heading) => element("th", "", heading));
  const parts = [element("thead", "", element("tr", "", ...head)), element("tbody", "", ...rows)];
  return element("table", "payments", ...parts);
}

/**
 * @param {Person} player
 * @param {boolean} isOwn
 * @param {number[]} figures
 * @param {number} [place]
 */
function playerRow({ name, bot }, isOwn, figures, place) {
  const who = element(
    "span",
    "",
    ...(place ? [element("span", `medal place-${place}`, String(place))] : []),
    element("bdi", "name", name),
    ...(bot ? [botTag()] : []),
  );
  const cells = figures.map((figure) =>
    element("td", figure > 0 ? "up" : figure < 0 ? "down" : "", signed(figure)),
  );
  return element(
    "tr",
    isOwn ? "own" : "",
    Object.assign(element("th", "", who), { scope: "row" }),
    ...cells,
  );
}
