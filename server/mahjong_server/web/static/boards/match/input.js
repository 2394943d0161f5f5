// Turns swipes, taps and keys into swaps. Places are in cells, from the centre of `a1`.

/**
 * @import { Board } from "../match.js"
 * @typedef {{column: number, row: number}} Place
 * @typedef {object} Moves
 * @property {(cell: number) => boolean} canPick
 * @property {(from: number, to: number, isCarried: boolean) => number | null} swap
 *   Answers with where the first tile now rests, or null if it was claimed or fell.
 * @property {(cell: number) => void} picked
 */

const DRAG_REACH = 0.56; // A little past half way, so that a trembling finger does not swap back.
const FLICK_REACH = 0.26;
const CLICK_AFTER_POINTER_MS = 700;
/** @type {Record<string, [number, number]>} */
const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, 1],
  KeyS: [0, -1],
};

export class BoardInput {
  #board;
  #moves;
  #cursor;
  /** @type {number | null} */
  #selected = null;
  /**
   * `grip` is where the tile is held, from its centre.
   * @type {{pointer: number, area: DOMRect, grip: Place, hasSwapped: boolean, wasSelected: boolean} | null}
   */
  #drag = null;
  #pointerAt = -Infinity;

  /** @param {Board} board @param {Moves} moves @param {AbortSignal} signal Ends the listening. */
  constructor(board, moves, signal) {
    this.#board = board;
    this.#moves = moves;
    this.#cursor = Math.floor(board.grid.columns / 2);
    for (const cell of board.grid.cells)
      board.cells[cell].tabIndex = cell === this.#cursor ? 0 : -1;
    const { frame } = board;
    frame.addEventListener("pointerdown", (event) => this.#press(event));
    frame.addEventListener("pointermove", (event) => this.#carry(event));
    frame.addEventListener("pointerup", (event) => this.#release(event));
    frame.addEventListener("pointercancel", () => this.cancel());
    frame.addEventListener("click", (event) => this.#click(event));
    frame.addEventListener("focusin", ({ target }) => this.#moveCursor(this.#cellOf(target)));
    // Safari zooms on a double tap and magnifies on a long press, whatever `touch-action` says.
    for (const type of ["touchstart", "contextmenu"]) {
      frame.addEventListener(type, (event) => event.cancelable && event.preventDefault(), {
        passive: false,
      });
    }
    document.addEventListener("keydown", (event) => this.#key(event), { signal });
    for (const type of ["resize", "blur"])
      addEventListener(type, () => this.#drag && this.cancel(), { signal });
  }

  /** Puts down whatever is held. */
  cancel() {
    this.#select(null);
    this.#drag = null;
  }

  /** @param {PointerEvent} event */
  #press(event) {
    this.#pointerAt = event.timeStamp;
    if (this.#drag && this.#drag.pointer !== event.pointerId) return this.cancel();
    if (event.button) return;
    const area = this.#board.table.getBoundingClientRect();
    const place = this.#placeOf(event, area);
    const { grid } = this.#board;
    // A screen reader's pointer has no size, and may lie anywhere.
    const cell =
      event.width || event.height
        ? grid.cellAt(Math.round(place.column), Math.round(place.row))
        : this.#cellOf(event.target);
    const wasSelected = cell === this.#selected;
    this.#choose(cell);
    if (cell === null || this.#selected === null) return;
    const grip = { column: place.column - grid.columnOf(cell), row: place.row - grid.rowOf(cell) };
    this.#drag = { pointer: event.pointerId, area, grip, hasSwapped: false, wasSelected };
    if (event.isTrusted) this.#board.frame.setPointerCapture(event.pointerId);
  }

  /**
   * The tile follows the pointer, a swap for each cell, until it melds or falls.
   * @param {PointerEvent} event
   */
  #carry(event) {
    const drag = this.#drag;
    while (drag?.pointer === event.pointerId && this.#selected !== null) {
      const cell = this.#selected;
      const pull = this.#pull(event, drag, cell);
      const target = this.#towards(cell, pull, DRAG_REACH);
      const restsAt = target === null ? cell : this.#moves.swap(cell, target, true);
      if (restsAt === cell) return this.#lean(cell, pull);
      drag.hasSwapped = true;
      this.#select(restsAt);
    }
  }

  /** @param {PointerEvent} event */
  #release(event) {
    this.#pointerAt = event.timeStamp;
    this.#carry(event);
    const [drag, cell] = [this.#drag, this.#selected];
    if (drag?.pointer !== event.pointerId) return;
    this.#drag = null;
    if (cell === null) return;
    const flicked = drag.hasSwapped
      ? null
      : this.#towards(cell, this.#pull(event, drag, cell), FLICK_REACH);
    this.#select(flicked !== null || drag.hasSwapped || drag.wasSelected ? null : cell);
    if (flicked !== null) this.#moves.swap(cell, flicked, false);
  }

  /**
   * A screen reader presses a button with no pointer.
   * @param {MouseEvent} event
   */
  #click(event) {
    if (event.timeStamp - this.#pointerAt > CLICK_AFTER_POINTER_MS)
      this.#toggle(this.#cellOf(event.target));
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const isOnBoard = this.#cellOf(event.target) !== null;
    const hasOwnUse =
      event.target instanceof Element && event.target.closest("dialog, input, select, textarea");
    if (hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = DIRECTIONS[event.code];
    const isGrab = isOnBoard && (event.key === " " || event.key === "Enter");
    if (!direction && !isGrab) return;
    event.preventDefault();
    this.#drag = null;
    const from = this.#selected ?? this.#cursor;
    if (isGrab) return event.repeat || this.#toggle(this.#cursor);
    let to = isOnBoard ? (this.#board.grid.step(from, ...direction) ?? from) : from;
    if (to !== from && (this.#selected !== null || (event.shiftKey && this.#moves.canPick(from)))) {
      const restsAt = this.#moves.swap(from, to, false);
      if (this.#selected !== null) this.#select(restsAt);
      to = restsAt ?? to;
    }
    this.#board.cells[to].focus({ preventScroll: true });
  }

  /** @param {number | null} cell */
  #toggle(cell) {
    this.#choose(cell === this.#selected ? null : cell);
  }

  /**
   * Swaps the selected tile with this neighbour, or else selects this one.
   * @param {number | null} cell
   */
  #choose(cell) {
    const earlier = this.#selected;
    this.cancel();
    if (cell === null) return;
    if (earlier !== null && this.#board.grid.touch(earlier, cell)) {
      this.#moves.swap(earlier, cell, false);
    } else if (this.#moves.canPick(cell)) {
      this.#select(cell);
      this.#moves.picked(cell);
    }
  }

  /** @param {number | null} cell */
  #select(cell) {
    const { cells, pictures } = this.#board;
    if (this.#selected !== null) {
      cells[this.#selected].removeAttribute("aria-pressed");
      pictures[this.#selected].style.transform = "";
    }
    this.#selected = cell;
    if (cell !== null) cells[cell].setAttribute("aria-pressed", "true");
  }

  /** @param {number | null} cell */
  #moveCursor(cell) {
    if (cell === null) return;
    this.#board.cells[this.#cursor].tabIndex = -1;
    this.#board.cells[cell].tabIndex = 0;
    this.#cursor = cell;
  }

  /**
   * Draws the held tile part of the way to its neighbour.
   * @param {number} cell @param {Place} pull
   */
  #lean(cell, { column, row }) {
    const isAcross = Math.abs(column) > Math.abs(row);
    const isOpen =
      this.#towards(cell, isAcross ? { column, row: 0 } : { column: 0, row }, 0.01) !== null;
    const reach = isOpen ? DRAG_REACH : 0.05;
    const shift = 100 * Math.max(-reach, Math.min(reach, isAcross ? column : -row));
    this.#board.pictures[cell].style.transform = `translate${isAcross ? "X" : "Y"}(${shift}%)`;
  }

  /**
   * The neighbour in the direction pulled hardest, of those pulled further than `reach`.
   * @param {number} cell @param {Place} pull @param {number} reach
   */
  #towards(cell, { column, row }, reach) {
    const { grid } = this.#board;
    const across = Math.abs(column) >= reach ? grid.step(cell, Math.sign(column), 0) : null;
    const up = Math.abs(row) >= reach ? grid.step(cell, 0, Math.sign(row)) : null;
    return Math.abs(column) > Math.abs(row) ? (across ?? up) : (up ?? across);
  }

  /** @param {PointerEvent} event @param {{area: DOMRect, grip: Place}} drag @param {number} cell */
  #pull(event, { area, grip }, cell) {
    const { column, row } = this.#placeOf(event, area);
    const { grid } = this.#board;
    return {
      column: column - grip.column - grid.columnOf(cell),
      row: row - grip.row - grid.rowOf(cell),
    };
  }

  /** @param {PointerEvent} event @param {DOMRect} area */
  #placeOf({ clientX, clientY }, { left, bottom, width, height }) {
    const { columns, rows } = this.#board.grid;
    return {
      column: ((clientX - left) / width) * columns - 0.5,
      row: ((bottom - clientY) / height) * rows - 0.5,
    };
  }

  /** @param {EventTarget | null} target */
  #cellOf(target) {
    const cell =
      target instanceof Node ? this.#board.cells.findIndex((each) => each.contains(target)) : -1;
    return cell < 0 ? null : cell;
  }
}
