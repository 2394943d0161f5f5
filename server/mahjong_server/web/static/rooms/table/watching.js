// The table within the room's page, for whoever has no seat at it.

import { eventText } from "../../boards/table/narration.js";
import { Parts } from "../../boards/table/parts.js";
import { Board } from "../../boards/table.js";
import { gameScore, handScore } from "../../hand_score.js";
import { announce, byId, setText, siteAddress } from "../../page.js";
import { showBanner } from "../banner.js";
import { TableNews } from "./news.js";

/**
 * @import { Table } from "../../wire.js"
 * @import { LiveTable } from "./live_table.js"
 */

const TICK_MS = 250;

export class Watching {
  #parts = new Parts();
  #news;

  /** @param {LiveTable} live */
  constructor(live) {
    this.#news = new TableNews(new Board(byId("board"), []), live);
    setInterval(() => byId("board").hidden || this.#news.showTimer(), TICK_MS);
  }

  /** @param {Table | null} table Null gives the room back to the lobby. */
  show(table) {
    byId("waiting").hidden = Boolean(table);
    byId("board").hidden = !table;
    byId("score").hidden = !table?.ending && !table?.game_ending;
    if (!table) return setText(byId("caption"), "");
    const { hand, view, sitters, status, ending, game_ending: final } = table;
    const { events } = this.#news.show(table);
    if (events.length) announce(ending?.heading ?? eventText(events[events.length - 1], view));
    showBanner("playing", final?.heading ?? ending?.heading ?? status, table.progress);
    const latest = view.events.at(-1);
    setText(byId("caption"), latest ? eventText(latest, view) : "The deal");
    this.#parts.fill(byId("reckoning"), [hand, ending, final], () => [
      ...(ending ? [handScore(view, sitters, ending)] : []),
      ...(final ? [gameScore(view, sitters, final)] : []),
    ]);
    byId("watch-hand", HTMLAnchorElement).href = siteAddress(`hands/${hand}`);
  }
}
