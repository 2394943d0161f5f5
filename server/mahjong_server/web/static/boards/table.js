// Drawing a four-player table, under any rule set, from the server's views. There are no rules here.

import { element, setText } from "../page.js";
import { Parts } from "./table/parts.js";
import { plateOf } from "./table/plate.js";
import { backs, meldOf, tilesOf } from "./table/tiles.js";

/** @import { Sitter, TableView } from "../wire.js" */

const SIDES = ["bottom", "right", "top", "left"];
const SEAT_PARTS = ["plate", "held", "laid", "discards", "speech"];
const SHRINKING = 0.95;
const SMALLEST_SCALE = 0.5;

/**
 * @param {string} label
 * @param {string} className
 * @param {HTMLElement} value
 */
const fact = (label, className, value) =>
  element("p", `fact ${className}`, element("span", "label", label), value);

export class Board {
  #seats = SIDES.map(() =>
    element("div", "seat", ...SEAT_PARTS.map((part) => element("div", part))),
  );
  #wall = element("strong", "");
  #gold = element("span", "");
  #seconds = element("strong", "");
  #latest = element("div", "spotlight");
  #goldFact = fact("Gold", "the-gold", this.#gold);
  #timerFact = fact("Time", "timer", this.#seconds);
  #middle = element(
    "div",
    "middle",
    fact("Wall", "wall", this.#wall),
    this.#latest,
    this.#goldFact,
    this.#timerFact,
  );
  #grid = element("div", "table-grid", this.#middle, ...this.#seats);
  #parts = new Parts();
  #scale = 1;
  #tilesInWall = 0;

  /**
   * @param {HTMLElement} holder It sets the height, and the tiles shrink to fit.
   * @param {Sitter[]} players
   */
  constructor(holder, players) {
    this.players = players;
    this.#timerFact.hidden = true;
    this.#seconds.role = "timer";
    const board = element("div", "table-board", this.#grid);
    holder.append(board);
    new ResizeObserver(() => this.#fit(1)).observe(board);
  }

  /** @param {TableView} view The viewer's own seat, or else the first, is at the bottom. */
  show(view) {
    const { gold, result, you } = view;
    /** @param {number} seat */
    const sideOf = (seat) => SIDES[(seat - (you?.seat ?? 0) + SIDES.length) % SIDES.length];
    const lit = result ? result.winner : view.offer ? null : view.turn;
    this.#grid.dataset.faces = view.options.faces ?? "";
    this.#seats.forEach((part, seat) => {
      part.dataset.side = sideOf(seat);
      part.classList.toggle("in-turn", seat === lit);
      this.#showSeat(seat, view);
    });

    const won = result?.tile && { seat: result.discarder ?? result.winner ?? 0, tile: result.tile };
    const latest = won || (view.offer ?? view.last_discard);
    this.#latest.classList.toggle("open", Boolean(view.offer));
    this.#latest.dataset.side = latest ? sideOf(latest.seat) : "";
    this.#parts.fill(this.#latest, [latest, view.options], () =>
      latest
        ? [tilesOf([latest.tile], view), element("span", "label", view.seats[latest.seat].wind)]
        : [],
    );
    setText(this.#wall, view.wall);
    this.#goldFact.hidden = !gold;
    this.#parts.fill(this.#gold, [gold], () => (gold ? [tilesOf([gold], view)] : []));
    // Within a hand the tiles only shrink, so that they do not pulse as discards are claimed.
    this.#fit(view.wall > this.#tilesInWall ? 1 : this.#scale);
    this.#tilesInWall = view.wall;
  }

  /** @param {number | null} seconds */
  showTimer(seconds, isUrgent = false) {
    this.#timerFact.hidden = seconds === null;
    this.#timerFact.classList.toggle("urgent", isUrgent);
    setText(this.#seconds, seconds ?? "");
  }

  /**
   * A speech bubble at a seat.
   * @param {number} seat
   * @param {string} text
   * @param {number} ms
   */
  say(seat, text, ms, className = "") {
    const bubble = element("span", `bubble ${className}`, text);
    this.#seats[seat].lastElementChild?.replaceChildren(bubble);
    setTimeout(() => bubble.remove(), ms);
  }

  /**
   * @param {number} seat
   * @param {TableView} view
   */
  #showSeat(seat, view) {
    const { wind, score, count, hand, bonus, discards } = view.seats[seat];
    const [plate, held, laid, discarded] = this.#seats[seat].children;
    const own = view.you?.seat === seat ? view.you : null;
    const { melds } = own ?? view.seats[seat];
    const isLast = view.last_discard?.seat === seat;
    const look = [view.gold, view.options, view.dealer];
    this.#parts.fill(plate, [wind, score, this.players[seat], view.dealer, !view.you], () =>
      plateOf(view, seat, this.players[seat]),
    );
    this.#parts.fill(held, [count, hand, !own, look], () =>
      own ? [] : [hand ? tilesOf(hand, view) : backs(count, "edges")],
    );
    this.#parts.fill(laid, [melds, bonus, look], () => [
      ...melds.map((meld) => meldOf(meld, view)),
      ...(bonus.length ? [tilesOf(bonus, view, "bonus", "Bonus tiles")] : []),
    ]);
    this.#parts.fill(discarded, [discards, isLast, look], () =>
      discards.length ? [tilesOf(discards, view, isLast ? "latest" : "", "Discards")] : [],
    );
  }

  /** @param {number} largest */
  #fit(largest) {
    const overflows = () =>
      this.#seats.some((seat) => seat.offsetTop + seat.offsetHeight > this.#grid.clientHeight + 1);
    for (this.#scale = largest; ; this.#scale *= SHRINKING) {
      this.#grid.style.setProperty("--scale", String(this.#scale));
      if (this.#scale < SMALLEST_SCALE || !overflows()) return;
    }
  }
}
