// Mahjong Match as the shell plays it: its rules, and a board that takes moves.

import { element } from "../../page.js";
import { tileName } from "../../tiles.js";
import { Board, resultText } from "../match.js";
import { BoardInput } from "./input.js";
import * as rules from "./rules.js";

/**
 * @import { Host } from "../../play/game.js"
 * @import { Claim, Spec, State } from "./rules.js"
 */

export { Board, resultText, rules };

const CLAIMS_KEPT = 12;
const FRAME = 0.028; // Of the width, both sides together.
const TILE_ASPECT = 96 / 126;

export const tips = {
  touch: "Swipe a tile, or tap two neighbours. Line up three alike, or a run in one suit.",
  keys: "Drag a tile, or click two neighbours. Arrows move, Space picks up, Shift + arrow swaps.",
};

/** @param {State} state */
export const detail = ({ pile }) =>
  pile.length ? `${pile.length} in the pile` : "The pile is empty";

/** @param {string} move */
export const advise = (move) => `Swap ${move.slice(0, 2)} and ${move.slice(2)}.`;

export class Surface {
  #board;
  #host;
  #input;
  #state;
  #isCarrying = false;
  /** @type {(() => void) | null} Shows what the last move set off, if that is still to do. */
  #settle = null;

  /** @param {HTMLElement} holder @param {Spec} spec @param {Host} host */
  constructor(holder, spec, host) {
    this.#host = host;
    this.#state = rules.start({}, spec);
    this.#board = new Board(holder, spec, { playable: true });
    this.aspect = 1 / (((1 - FRAME) * spec.rows) / (TILE_ASPECT * spec.columns) + FRAME);
    /** The latest melds, for beside the board. */
    this.extra = element("div", "match-claims");
    this.extra.dataset.heading = "Claimed";
    this.extra.setAttribute("aria-hidden", "true");
    /** @type {import("./input.js").Moves} */
    const moves = {
      canPick: (cell) => host.canPlay() && this.#state.board[cell] !== null,
      swap: (from, to, isCarried) => this.#swap(from, to, isCarried),
      picked: () => host.sound("select"),
    };
    this.#input = new BoardInput(this.#board, moves, host.signal);
  }

  /**
   * Shows a position that did not come from a move made here.
   * @param {State} state
   */
  show(state) {
    if (state.board !== this.#state.board) this.extra.replaceChildren();
    this.#state = state;
    this.#settle = null;
    this.#input.cancel();
    this.#board.animation.stop();
    this.#board.draw(state.board);
  }

  /**
   * Shows a move, and the position that it led to.
   * @param {string} move @param {State} state
   */
  advance(move, state) {
    this.#settle?.();
    const [before, isCarried, startedAt] = [this.#state.board, this.#isCarrying, performance.now()];
    const { animation, grid } = this.#board;
    const [first, second] = grid.cellsOf(move);
    this.#state = state;
    const swapped = [...before];
    [swapped[first], swapped[second]] = [before[second], before[first]];
    this.#board.draw(state.board, swapped);
    animation.play(before, [first, second], [], isCarried);
    this.#host.sound("swap");

    // A claim repaints a third of the board. The finger is answered first, by the swap alone.
    if (state.rounds.length) {
      const settle = () => {
        this.#settle = null;
        this.#board.draw(state.board);
        const shownMs = performance.now() - startedAt;
        for (const { claim, at } of animation.play(
          before,
          [first, second],
          state.rounds,
          isCarried,
          shownMs,
        )) {
          this.#host.sound(claim.name, Math.max(0, at - shownMs));
          this.#keep(claim);
        }
      };
      this.#settle = settle;
      requestAnimationFrame(() => setTimeout(() => this.#settle === settle && settle()));
    }
    const claims = state.rounds.flatMap((round) => round.claims);
    const melds = claims.map(
      ({ name, faces }) =>
        `${rules.CLAIM_WORDS[name]} of ${[...new Set(faces)].map(named).join(", ")}`,
    );
    const outcome = melds.length ? `${melds.join("; ")}. ${rules.remaining(state)} left.` : "";
    this.#host.say(`Swapped ${move.slice(0, 2)} and ${move.slice(2)}. ${outcome}`);
  }

  /** @param {string | null} move */
  suggest(move) {
    this.#board.suggest(move);
  }

  /** @param {number} from @param {number} to @param {boolean} isCarried */
  #swap(from, to, isCarried) {
    const { names } = this.#board.grid;
    this.#isCarrying = isCarried;
    const isMade = this.#host.play(names[from] + names[to]);
    this.#isCarrying = false;
    if (isMade) return this.#state.rounds.length ? null : to;
    if (!isCarried) this.#host.sound("denied");
    return from;
  }

  /** @param {Claim} claim */
  #keep({ faces }) {
    const tiles = faces.map((face) => {
      const tile = element("span", "tile");
      tile.dataset.tile = face;
      return tile;
    });
    this.extra.prepend(element("span", "", ...tiles));
    this.extra.children[CLAIMS_KEPT]?.remove();
  }
}

/** @param {string} face */
const named = (face) => tileName(face);
