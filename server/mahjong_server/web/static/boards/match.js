// Drawing Mahjong Match from the server's views. There are no rules here.

import { clockText } from "../figures.js";
import { preloadTiles, STILLNESS, tileAddress, tileName } from "../tiles.js";

/** @typedef {{ board: (string | null)[], tiles_left: number, claimed?: string[] }} View */

export const preload = () => preloadTiles("mpsz");
/** @param {{ final_ms: number }} result */
export const resultText = (result) => clockText(result.final_ms, 2);
/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} left`;

/**
 * The two cells that a swap such as `c2d2` names, or none for any other move.
 * @param {string | null} move
 * @param {number} columns
 */
function cellsOf(move, columns) {
  if (!move || !/^([a-i][1-9]){2}$/.test(move)) return [];
  return [move.slice(0, 2), move.slice(2)].map(
    ([column, row]) => (Number(row) - 1) * columns + "abcdefghi".indexOf(column),
  );
}

/**
 * @param {string} move
 * @param {View} view
 */
export function describe(move, view) {
  const swap = `Swapped ${move.slice(0, 2)} and ${move.slice(2)}`;
  return view.claimed ? `${swap}: ${view.claimed.join(", ")}` : swap;
}

export class Board {
  /** @type {HTMLElement[]} */
  #cells = [];
  #columns;
  /** @type {View | null} */
  #view = null;

  /**
   * @param {HTMLElement} holder
   * @param {{ columns: number, rows: number }} spec
   */
  constructor(holder, { columns, rows }) {
    this.#columns = columns;
    const table = holder.appendChild(withRole("div", "table"));
    table.className = "match-board";
    table.style.setProperty("--columns", String(columns));
    table.ariaLabel = "The board, from the top row down";
    for (let row = 0; row < rows; row++) {
      const cells = Array.from({ length: columns }, () => withRole("span", "cell"));
      this.#cells.push(...cells);
      table.prepend(withRole("div", "row", ...cells)); // Row 1 is the bottom.
    }
  }

  /**
   * `move` is what led to this view. With `animated`, it led here from the one now showing.
   * @param {View} view
   * @param {string | null} move
   */
  show(view, move = null, animated = false) {
    const before = this.#view;
    const moved = cellsOf(move, this.#columns);
    const hasClaimed = view.tiles_left < (before?.tiles_left ?? 0);
    this.#view = view;
    this.#cells.forEach((cell, index) => {
      const code = view.board[index];
      cell.className = moved.includes(index) ? "moved" : "";
      if (code === before?.board[index]) return;
      if (!code) {
        cell.replaceChildren();
        return;
      }
      const tile = cell.firstElementChild ?? cell.appendChild(new Image());
      Object.assign(tile, { src: tileAddress(code), alt: tileName(code) });
      if (!animated || STILLNESS.matches) return;
      const slid = moved.includes(index) && !hasClaimed;
      const entrance = slid
        ? {
            translate: offset(
              index,
              moved.find((other) => other !== index) ?? index,
              this.#columns,
            ),
          }
        : { translate: "0 -60%", opacity: 0 };
      tile.animate([{ ...entrance, offset: 0 }], {
        duration: slid ? 120 : 220,
        easing: "ease-out",
      });
    });
  }

  /**
   * Marks the cells of the move that comes next, in place of the last one's.
   * @param {string} move
   */
  point(move) {
    const next = cellsOf(move, this.#columns);
    for (const [index, cell] of this.#cells.entries())
      cell.className = next.includes(index) ? "moved next" : "";
  }
}

/**
 * @param {number} from
 * @param {number} to
 * @param {number} columns
 */
function offset(from, to, columns) {
  const right = (to % columns) - (from % columns);
  const up = Math.floor(to / columns) - Math.floor(from / columns);
  return `${right * 100}% ${up * -100}%`;
}

/**
 * @param {string} tag
 * @param {string} role
 * @param {...Node} children
 */
function withRole(tag, role, ...children) {
  const element = document.createElement(tag);
  element.setAttribute("role", role);
  element.append(...children);
  return element;
}
