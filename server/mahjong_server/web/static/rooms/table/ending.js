// The sheet that gives a hand's score, and then the game's, with the way on from each.

import { Parts } from "../../boards/table/parts.js";
import { gameScore, handScore } from "../../hand_score.js";
import { element, setText, siteAddress } from "../../page.js";
import { sheet } from "../../play/dialog.js";
import { button, linkButton } from "../../play/shell.js";
import { CALL_MS } from "./news.js";

/**
 * @import { Table } from "../../wire.js"
 * @import { LiveTable } from "./live_table.js"
 * @import { Exits } from "./screen.js"
 */

export class Ending {
  /** For beside the table, while the sheet is shut. */
  buttons = element("div", "hand-over");
  #score = Object.assign(element("div", "scrolled"), { tabIndex: 0, autofocus: true });
  #wait = element("p", "");
  #choices = element("div", "play-choices");
  #parts = new Parts();
  #endedHand = "";
  #showsFinal = false;
  #opening = 0;
  #dialog;
  #live;
  #exits;

  /**
   * @param {HTMLElement} screen
   * @param {LiveTable} live
   * @param {Exits} exits
   * @param {AbortSignal} signal
   */
  constructor(screen, live, exits, signal) {
    this.#live = live;
    this.#exits = exits;
    this.#dialog = sheet(screen, "Score");
    this.#dialog.classList.add("score-sheet");
    this.#dialog.append(this.#score, element("footer", "", this.#wait, this.#choices));
    signal.addEventListener("abort", () => {
      this.hide();
      this.#dialog.remove();
    });
  }

  /**
   * @param {Table} table
   * @param {boolean} isFresh Whether it has only now happened, and the call should be seen first.
   */
  show(table, isFresh) {
    const endedHand = table.ending || table.game_ending ? table.hand : "";
    if (endedHand !== this.#endedHand) {
      this.hide();
      this.#endedHand = endedHand;
      this.#showsFinal = false;
      if (endedHand) this.#opening = setTimeout(() => this.#open(), isFresh ? CALL_MS : 0);
    }
    this.#draw();
  }

  hide() {
    clearTimeout(this.#opening);
    this.#dialog.close();
  }

  showCountdown() {
    const { table, status } = this.#live;
    if (!table?.next_hand_at) return setText(this.#wait, status === "offline" ? "Offline…" : "");
    const seconds = Math.max(0, Math.ceil(this.#live.msUntil(table.next_hand_at) / 1000));
    setText(this.#wait, `${table.status} Next hand in ${seconds} s.`);
  }

  #open() {
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #draw() {
    const { table } = this.#live;
    if (!table || !this.#endedHand) return this.#parts.fill(this.buttons, [], () => []);
    const { hand, seat, view, sitters, ending, game_ending: final, is_over } = table;
    const isFinal = this.#showsFinal || !ending || table.is_abandoned;
    const isReady = seat !== null && sitters[seat].ready;
    this.#parts.fill(this.#score, [hand, isFinal, final], () =>
      final && isFinal
        ? [gameScore(view, sitters, final)]
        : ending
          ? [handScore(view, sitters, ending)]
          : [],
    );
    const onward = () => {
      if (!final)
        return pressable(isReady ? "Ready ✓" : "Next hand", !isReady, () =>
          this.#live.ask("ready"),
        );
      if (isFinal) return pressable("Play again", is_over, this.#exits.playAgain);
      return pressable("Final scores", true, () => {
        this.#showsFinal = true;
        this.#draw();
        this.#open();
        this.#score.focus();
      });
    };
    const state = [hand, isFinal, isReady, Boolean(final), is_over];
    this.#parts.fill(this.#choices, state, () => [
      button("See the table", () => this.hide()),
      isFinal
        ? button("To the lobby", this.#exits.toLobby)
        : Object.assign(linkButton("Replay", siteAddress(`hands/${hand}`)), { target: "_blank" }),
      onward(),
    ]);
    this.#parts.fill(this.buttons, state, () => [
      button("See the score", () => this.#open()),
      onward(),
    ]);
    this.showCountdown();
  }
}

/**
 * @param {string} label
 * @param {boolean} isEnabled
 * @param {() => unknown} act
 */
const pressable = (label, isEnabled, act) =>
  Object.assign(button(label, act, "primary"), { disabled: !isEnabled });
