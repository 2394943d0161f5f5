// A seated player's screen: the table, what they may do, and their own tiles.

import { showUnseenCode, unseenCode } from "../../account/unseen_code.js";
import { Hand } from "../../boards/table/hand.js";
import { listenToKeys } from "../../boards/table/keys.js";
import { eventText } from "../../boards/table/narration.js";
import { offerButton, waitsParts } from "../../boards/table/offers.js";
import { Parts } from "../../boards/table/parts.js";
import { spokenTile, tilesOf } from "../../boards/table/tiles.js";
import { Board } from "../../boards/table.js";
import { announce, element, find, isolated } from "../../page.js";
import { button, Screen } from "../../play/shell.js";
import { playSound } from "../../play/sound.js";
import { Alerts } from "./alerts.js";
import { Ending } from "./ending.js";
import { TableMenu } from "./menu.js";
import { TableNews } from "./news.js";

/**
 * @import { Table } from "../../wire.js"
 * @import { LiveTable } from "./live_table.js"
 *
 * @typedef {object} Exits
 * @property {() => unknown} leave
 * @property {() => unknown} toLobby
 * @property {() => unknown} playAgain
 */

const TICK_MS = 250;
const OFFLINE = "Offline. Your seat is kept.";
const AGAIN = matchMedia("(pointer: coarse)").matches
  ? "Tap again"
  : "Click again, or press Enter,";

export class TableScreen {
  #waits = element("p", "waits");
  #advice = element("p", "advice");
  #claims = Object.assign(element("div", "claims"), { role: "group", ariaLabel: "Your moves" });
  #seatChanges = element("div", "seat-changes");
  #parts = new Parts();
  #spoken = "";
  #alerts;
  #words;
  #live;
  #screen;
  #hand;
  #news;
  #menu;
  #ending;

  /**
   * @param {HTMLElement} holder
   * @param {LiveTable} live
   * @param {Exits} exits
   */
  constructor(holder, live, exits) {
    this.#live = live;
    const { title = "", exit = "" } = holder.dataset;
    this.#words = holder.dataset;
    this.#alerts = new Alerts(title);
    const screen = new Screen(holder, { title, exit });
    this.#screen = screen;
    const { root, signal } = screen;
    this.#news = new TableNews(new Board(find(root, ".play-board"), []), live);
    this.#hand = new Hand({
      lifted: () => {
        playSound("select");
        live.refusal = ""; // Or it would hide what the next tap does.
        this.#showAdvice();
      },
      refused: () => {
        playSound("denied");
        this.#showAdvice("That tile cannot be discarded.");
      },
      play: (move) => live.play(move),
    });
    this.#menu = new TableMenu(screen, live, exits.leave, () => this.#showAdvice());
    this.#ending = new Ending(root, live, exits, signal);

    const panel = [
      this.#seatChanges,
      this.#waits,
      this.#advice,
      this.#claims,
      this.#ending.buttons,
    ];
    const dock = element("div", "table-dock", element("div", "", ...panel));
    root.classList.add("at-table");
    root.append(dock, this.#hand.root);
    if (unseenCode()) root.append(recoveryCodeButton());
    listenToKeys(this.#hand, this.#claims, signal);
    const ticking = setInterval(() => this.#tick(), TICK_MS);
    signal.addEventListener("abort", () => clearInterval(ticking));
    requestAnimationFrame(() => setTimeout(() => performance.mark("playable")));
  }

  /** @param {Table} table */
  show(table) {
    const { view, suggestion } = table;
    const { offers, pending, status, refusal } = this.#live;
    const { root } = this.#screen;
    const { events, emotes } = this.#news.show(table);
    root.dataset.faces = view.options.faces ?? "";
    root.classList.toggle("own-turn", offers.length > 0);
    this.#screen.setTitle(this.#words.title ?? "", `${table.progress} · ${view.round_wind} round`);

    const claims = offers.filter(({ verb }) => verb !== "discard");
    const discards = offers.filter(({ verb }) => verb === "discard");
    this.#hand.show(view, discards, {
      leaving: table.offers.find(({ move, verb }) => move === pending && verb === "discard")
        ?.tiles[0],
      suggested: discards.length ? suggestion?.tile : undefined,
      used: claims.flatMap(({ from_hand }) => from_hand),
    });
    this.#parts.fill(this.#claims, [table.hand, view.prompt, claims], () =>
      claims.map((offer) => offerButton(offer, view, (move) => this.#live.play(move))),
    );
    this.#showSeatChanges(table);
    this.#showAdvice();
    this.#ending.show(table, events.length > 0);
    this.#screen.showLink(status === "offline" ? OFFLINE : "");
    this.#showWhetherReplaced(status === "replaced");

    this.#alerts.sound(events);
    this.#alerts.showTurn(offers.length && status !== "replaced" ? table : null);
    this.#speak(
      [
        ...events.map((event) => `${eventText(event, view)}.`),
        ...emotes.map(({ seat, text }) => `${table.sitters[seat].name}: ${text}`),
      ],
      [
        refusal || (offers.length || view.result ? table.status : ""),
        discards.length && view.you?.drawn ? `You drew ${spokenTile(view.you.drawn, view)}.` : "",
        ...claims.map(({ description }) => `${description}.`),
        discards.length && suggestion
          ? `Try ${spokenTile(suggestion.tile, view)}. ${suggestion.reason}`
          : "",
      ],
    );
  }

  close() {
    this.#alerts.close();
    this.#screen.close();
  }

  /** The line above the hand, and the waits. Both follow the lifted tile. */
  #showAdvice(warning = this.#live.refusal) {
    const { table, offers, pending } = this.#live;
    if (!table) return;
    const { chosen } = this.#hand;
    const suggestion = offers.length ? table.suggestion : null;
    const lifting = chosen && `${AGAIN} to discard ${spokenTile(chosen.tiles[0], table.view)}.`;
    const status = pending ? "Sending your move…" : table.status;
    const suggested = warning || lifting ? null : suggestion;
    const text = warning || lifting || suggested?.reason || status;
    this.#parts.fill(this.#advice, [text, suggested?.tile], () => [
      ...(suggested ? [tilesOf([suggested.tile], table.view, "", "Suggested")] : []),
      new Text(text),
    ]);
    this.#advice.classList.toggle("warning", Boolean(warning));
    this.#advice.classList.toggle("suggestion", Boolean(suggested));
    const waits = this.#menu.showsWaits ? (chosen ?? table).waits : null;
    this.#parts.fill(this.#waits, [waits], () => (waits ? waitsParts(waits, table.view) : []));
  }

  /** @param {Table} table */
  #showSeatChanges({ seat, sitters, can_hand_over, is_over }) {
    const { takeBack = "", handOver = "" } = this.#words;
    const isStoodInFor = seat !== null && sitters[seat].stand_in && !is_over;
    this.#parts.fill(this.#seatChanges, [isStoodInFor, can_hand_over], () =>
      isStoodInFor
        ? [button(takeBack, () => this.#live.ask("take_back"), "primary")]
        : can_hand_over.map((absent) =>
            button(
              handOver.replace("{name}", () => isolated(sitters[absent].name)),
              () => this.#live.ask("hand_over", { seat: absent }),
            ),
          ),
    );
  }

  /** @param {boolean} isReplaced */
  #showWhetherReplaced(isReplaced) {
    const { root } = this.#screen;
    if (isReplaced === root.classList.contains("replaced")) return;
    root.classList.toggle("replaced", isReplaced);
    this.#hand.root.inert = find(root, ".table-dock").inert = isReplaced;
    if (!isReplaced) return this.#screen.cover();
    this.#ending.hide();
    this.#screen.cover(
      element("p", "", "This table is open somewhere else."),
      button("Play here", () => this.#live.connect(true), "primary"),
    );
  }

  /**
   * @param {string[]} news
   * @param {string[]} prompt It is read out only when it changes.
   */
  #speak(news, prompt) {
    const asked = prompt.filter(Boolean).join(" ");
    const text = [...news, asked === this.#spoken ? "" : asked].join(" ").trim();
    this.#spoken = asked;
    if (text) announce(text);
  }

  #tick() {
    const seconds = this.#news.showTimer();
    this.#alerts.countDown(this.#live.offers.length ? seconds : null);
    this.#ending.showCountdown();
  }
}

/** A newcomer was dealt in without stopping to read it. */
function recoveryCodeButton() {
  const show = () => showUnseenCode().then(() => made.remove());
  const made = button("Keep your recovery code", show, "keep-code");
  return made;
}
