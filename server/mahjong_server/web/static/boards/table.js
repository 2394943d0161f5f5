// Drawing a four-player table, under any rule set, from the server's views. There are no rules here.

import { counted, signed } from "../figures.js";
import { botTag, element, playerLink } from "../page.js";
import { tileAddress, tileImage, tileName } from "../tiles.js";

/** @import { Sitter, TableEvent, TableView } from "../wire.js" */

/** @type {Record<string, (tiles: string[]) => string>} */
const DEEDS = {
  discard: (tiles) => `discarded ${tiles[0]}`,
  chow: ([low, middle, high]) => `claimed a chow: ${low[0]}, ${middle[0]} and ${high}`,
  pung: (tiles) => `claimed a pung of ${tiles[0]}`,
  kong: (tiles) => `made a kong of ${tiles[0]}`,
  "concealed-kong": () => "made a concealed kong",
  bonus: (tiles) => `laid out ${counted(tiles.length, "bonus tile")}`,
  win: (tiles) => `won on ${tiles[0]}`,
};

/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} in the wall`;

/**
 * @param {TableEvent} event
 * @param {TableView} view
 */
export function eventText({ kind, seat, tiles }, view) {
  const names = tiles.map((tile) => tileName(tile, view.options.faces));
  if (kind === "gold") return `The Gold is ${names[0]}`;
  if (seat === null) return "The wall has run out";
  return `${view.seats[seat].wind} ${DEEDS[kind](names)}`;
}

/**
 * @param {string} _
 * @param {TableView} view
 * @param {TableView} before
 */
export function describe(_, view, before) {
  const news = view.events.filter((event) => event.number > (before.events.at(-1)?.number ?? 0));
  return news.map((event) => eventText(event, view)).join(". ") || drawText(view, before);
}

/**
 * A draw is no event, since a table does not see it. A replay's hands are face up, and in order.
 * @param {TableView} view
 * @param {TableView} before
 */
function drawText(view, before) {
  const [{ wind, hand }, held] = [view.seats[view.turn], before.seats[view.turn].hand];
  return `${wind} drew ${tileName(hand?.find((tile, index) => tile !== held?.[index]) ?? "", view.options.faces)}`;
}

/**
 * @param {string} code
 * @param {TableView} view
 */
function picture(code, view) {
  const tile = tileImage(code, view.options.faces);
  tile.classList.toggle("gold", code === view.gold);
  return tile;
}

/**
 * @param {string[]} codes
 * @param {TableView} view
 */
export const tilesOf = (codes, view, className = "") =>
  element("span", `run ${className}`, ...codes.map((code) => picture(code, view)));

/** @param {number} count */
function backs(count) {
  const run = element(
    "span",
    "run",
    ...Array.from({ length: count }, () =>
      Object.assign(new Image(), { src: tileAddress("back"), alt: "" }),
    ),
  );
  return Object.assign(run, { role: "img", ariaLabel: `${count} tiles, face down` });
}

export class Board {
  #facts = element("p", "facts");
  #seats = [0, 1, 2, 3].map(() =>
    element(
      "li",
      "",
      ...["plate", "bonus", "held", "discards"].map((part) => element("div", part)),
    ),
  );
  /** @type {Map<Element, string>} */
  #drawn = new Map();

  /**
   * @param {HTMLElement} holder
   * @param {Sitter[]} players
   */
  constructor(holder, players) {
    this.players = players;
    holder.append(element("div", "table-board", this.#facts, element("ol", "", ...this.#seats)));
  }

  /** @param {TableView} view */
  show(view) {
    const { hand_number, round_wind, streak, gold, options, result } = view;
    this.#fill(this.#facts, [hand_number, round_wind, streak, gold, options], () => [
      element(
        "span",
        "",
        `Hand ${hand_number} · ${round_wind} round${streak ? ` · dealer’s streak ${streak}` : ""}`,
      ),
      ...(gold ? [element("span", "the-gold", "Gold", picture(gold, view))] : []),
    ]);
    view.seats.forEach(({ wind, score, count, hand, melds, bonus, discards }, seat) => {
      const [plate, bonusRow, held, discardRow] = this.#seats[seat].children;
      const [player, isLast] = [this.players[seat], view.last_discard?.seat === seat];
      this.#seats[seat].className = seat === (result ? result.winner : view.turn) ? "in-turn" : "";
      this.#fill(plate, [wind, score, player, view.dealer], () =>
        plateOf(wind, score, player, seat === view.dealer),
      );
      this.#fill(bonusRow, [bonus, options], () => [tilesOf(bonus, view)]);
      this.#fill(held, [count, hand, melds, gold, options], () => [
        hand ? tilesOf(hand, view) : backs(count),
        element(
          "span",
          "melds",
          ...melds.map(({ tiles }) => (tiles.length ? tilesOf(tiles, view) : backs(4))),
        ),
      ]);
      this.#fill(discardRow, [discards, isLast, options], () => [
        tilesOf(discards, view, isLast ? "latest" : ""),
      ]);
    });
  }

  /**
   * A part is drawn again only when what it shows has changed, so focus and clicks survive.
   * @param {Element} part
   * @param {unknown[]} shown
   * @param {() => Node[]} children
   */
  #fill(part, shown, children) {
    const key = JSON.stringify(shown);
    if (this.#drawn.get(part) !== key) part.replaceChildren(...children());
    this.#drawn.set(part, key);
  }
}

/**
 * @param {string} wind
 * @param {number} score
 * @param {Sitter} sitter
 * @param {boolean} isDealer
 */
function plateOf(wind, score, { name, bot, stand_in, away }, isDealer) {
  const tags = [...(isDealer ? ["Dealer"] : []), ...(away && !stand_in ? ["Away"] : [])];
  return [
    element("span", "wind", wind),
    playerLink(name),
    ...(bot || stand_in ? [botTag(stand_in ? "Bot playing" : "Bot")] : []),
    ...tags.map((tag) => element("span", "tag", tag)),
    element("strong", "", signed(score)),
  ];
}
