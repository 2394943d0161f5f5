// A table that takes moves: picking tiles by finger, mouse, keys or a screen reader.

import { counted } from "../../figures.js";
import { element, setText } from "../../page.js";
import { onKeys } from "../../play/keys.js";
import { button } from "../../play/shell.js";
import { STILLNESS, tileName } from "../../tiles.js";
import { Board, describe, placeName, placesOf } from "../solitaire.js";
import { Camera } from "./camera.js";
import { ARROWS, Cursor } from "./cursor.js";
import * as rules from "./rules.js";

/**
 * @import { Host } from "../../play/game.js"
 * @import { State } from "./rules.js"
 */

const CLICK_AFTER_TAP_MS = 700;
const ZOOM_STEP = 1.4;
/** @type {Record<string, string>} */
const SOUNDS = { take: "chow", shuffle: "kong", undo: "swap", rewind: "swap", hint: "tick" };

/** @param {State} state */
export function pairsText(state) {
  const pairs = rules.openPairs(state);
  return pairs ? counted(pairs, "open pair") : "No open pairs";
}

export class Surface {
  /** The table fills whatever room the screen has. */
  aspect = 1;
  extra = element("div", "solitaire-extra");
  #board;
  #camera;
  #cursor;
  #host;
  #state = rules.start({ layout: "", places: [], faces: [], par_ms: 0 });
  /** @type {number | null} */
  #picked = null;

  /** @param {HTMLElement} holder @param {unknown} spec @param {Host} host */
  constructor(holder, spec, host) {
    const frame = element("div", "solitaire-frame");
    this.#host = host;
    this.#board = new Board(frame, spec, { playable: true });
    this.#cursor = new Cursor(this.#board);
    this.#camera = new Camera(frame, this.#board.table, (on) => this.#touch(on), host.signal);
    holder.append(frame, this.#zoomButton());
    holder.closest(".play-screen")?.classList.add("solitaire");

    // Keys and screen readers click with no pointer. A pointer's own click has been dealt with.
    let liftedAt = -Infinity;
    frame.addEventListener("pointerup", ({ timeStamp }) => (liftedAt = timeStamp));
    frame.addEventListener("click", ({ detail, target, timeStamp }) => {
      if (!detail || timeStamp - liftedAt > CLICK_AFTER_TAP_MS) this.#touch(target);
    });
    // A finger's mouse events and focus would cost a large table one more frame.
    frame.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    frame.addEventListener("contextmenu", (event) => event.preventDefault());
    const steps = Object.entries(ARROWS).map(([key, way]) => [key, () => this.#step(way)]);
    const zoomIn = () => this.#camera.zoomBy(ZOOM_STEP);
    const zooms = { "+": zoomIn, "=": zoomIn, "-": () => this.#camera.zoomBy(1 / ZOOM_STEP) };
    onKeys({ ...Object.fromEntries(steps), ...zooms }, host.signal, { repeats: true });
  }

  /**
   * Shows a position that did not come from a move made here.
   * @param {State} state
   */
  show(state) {
    const view = rules.view(state);
    const isByKeys = this.#board.table.querySelector(":focus-visible");
    if (state.faces !== this.#state.faces || state.isPaused) this.#pick(null);
    this.#state = state;
    this.#board.draw(view, state.isPaused);
    this.#cursor.follow(view);
    if (isByKeys) this.focus();
  }

  /**
   * Shows a move, and the position that it led to.
   * @param {string} move @param {State} state
   */
  advance(move, state) {
    const [verb, before] = [move.split(" ")[0], this.#state];
    if (verb === "take") this.#board.stamp(move);
    this.show(state);
    if (!(verb in SOUNDS)) return;
    this.#host.sound(SOUNDS[verb]);
    if (verb === "shuffle") this.#animate(this.#board.table, { opacity: [0.2, 1] });
    const outcome = `${rules.remaining(state)} left. ${pairsText(state)}.`;
    this.#host.say(`${describe(move, state, before)}. ${outcome}`);
  }

  /** @param {string | null} move */
  suggest(move) {
    const places = placesOf(move);
    this.#board.suggest(move);
    this.#camera.reveal(places.map((place) => this.#board.tiles[place]));
    this.#cursor.moveTo(places[0]);
  }

  /** Gives the keyboard to the table. */
  focus() {
    this.#cursor.tile.focus({ preventScroll: true });
    this.#camera.reveal([this.#cursor.tile]);
  }

  /** @param {[number, number]} way */
  #step(way) {
    // The first key only shows where the cursor is.
    if (this.#board.table.contains(document.activeElement)) this.#cursor.step(way);
    this.focus();
  }

  /** @param {EventTarget | null} tile */
  #touch(tile) {
    if (!(tile instanceof HTMLElement && tile.dataset.place) || tile.hidden) return;
    if (!this.#host.canPlay() || this.#state.isPaused) return;
    const [place, picked] = [Number(tile.dataset.place), this.#picked];
    if (!rules.isFree(this.#state, place)) {
      this.#host.sound("denied");
      this.#host.say(`${tileName(this.#state.faces[place] ?? "")} is blocked.`);
      return this.#animate(tile, { translate: ["0", "-8%", "8%", "-4%", "0"] });
    }
    this.#cursor.moveTo(place);
    if (place === picked) return this.#pick(null);
    if (picked !== null && this.#host.play(`take ${picked} ${place}`)) return;
    this.#pick(place);
    this.#host.sound("select");
  }

  /** @param {number | null} place */
  #pick(place) {
    const { tiles } = this.#board;
    if (this.#picked !== null) tiles[this.#picked].removeAttribute("aria-pressed");
    if (place !== null) tiles[place].setAttribute("aria-pressed", "true");
    this.#picked = place;
  }

  /** @param {HTMLElement} part @param {PropertyIndexedKeyframes} keyframes */
  #animate(part, keyframes) {
    if (!STILLNESS.matches) part.animate(keyframes, 260);
  }

  #zoomButton() {
    const camera = this.#camera;
    const zoom = Object.assign(
      button("", () => camera.toggle(), "solitaire-zoom"),
      { hidden: true },
    );
    camera.addEventListener("change", () => {
      zoom.hidden = !(camera.isCramped || camera.isZoomed);
      setText(zoom, camera.isZoomed ? "Whole table" : "Zoom in");
    });
    return zoom;
  }
}

/**
 * A match in words, for someone who cannot see it marked.
 * @param {string} move @param {State} state
 */
export function advise(move, { faces, deal }) {
  const tiles = placesOf(move).map(
    (place) => `${tileName(faces[place] ?? "")} at ${placeName(deal.places[place])}`,
  );
  return `Take ${tiles.join(", and ")}.`;
}
