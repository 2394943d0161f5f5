// Drawing Mahjong Match from the server's views. There are no rules here.

import { clockText } from "../figures.js";
import { preloadTiles, STILLNESS, tileAddress, tileName } from "../tiles.js";

const COLUMNS = 7;
const ROWS = 5;

export const REMAINING_AT_START = 136;

export const preload = () => preloadTiles("mpsz");
export const resultText = (result) => clockText(result.final_ms, 2);
export const remainingText = (remaining) => `${remaining} left`;

/** The two cells that a swap such as `c2d2` names, or none for any other move. */
function cellsOf(move) {
  if (!/^([a-g][1-5]){2}$/.test(move)) return [];
  return move.match(/../g).map(([column, row]) => (row - 1) * COLUMNS + "abcdefg".indexOf(column));
}

export function describe(move, view) {
  const swap = `Swapped ${move.slice(0, 2)} and ${move.slice(2)}`;
  return view.claimed ? `${swap}: ${view.claimed.join(", ")}` : swap;
}

export class Board {
  #cells = [];
  #view = null;

  constructor(holder) {
    const table = holder.appendChild(withRole("div", "table"));
    table.className = "match-board";
    table.ariaLabel = "The board, from the top row down";
    for (let row = 0; row < ROWS; row++) {
      const cells = Array.from({ length: COLUMNS }, () => withRole("span", "cell"));
      this.#cells.push(...cells);
      table.prepend(withRole("div", "row", ...cells)); // Row 1 is the bottom.
    }
  }

  /** `move` is what led to this view. With `animated`, it led here from the one now showing. */
  show(view, move = null, animated = false) {
    const before = this.#view;
    const moved = cellsOf(move);
    const hasClaimed = view.tiles_left < before?.tiles_left;
    this.#view = view;
    this.#cells.forEach((cell, index) => {
      const code = view.board[index];
      cell.className = moved.includes(index) ? "moved" : "";
      if (code === before?.board[index]) return;
      if (!code) return cell.replaceChildren();
      const tile = cell.firstChild ?? cell.appendChild(new Image());
      Object.assign(tile, { src: tileAddress(code), alt: tileName(code) });
      if (!animated || STILLNESS.matches) return;
      const slid = moved.includes(index) && !hasClaimed;
      const entrance = slid
        ? { translate: offset(index, moved.find((other) => other !== index)) }
        : { translate: "0 -60%", opacity: 0 };
      tile.animate([{ ...entrance, offset: 0 }], { duration: slid ? 120 : 220, easing: "ease-out" });
    });
  }

  /** Marks the cells of the move that comes next, in place of the last one's. */
  point(move) {
    this.#cells.forEach((cell, index) => (cell.className = cellsOf(move).includes(index) ? "moved next" : ""));
  }
}

function offset(from, to) {
  const right = (to % COLUMNS) - (from % COLUMNS);
  const up = Math.floor(to / COLUMNS) - Math.floor(from / COLUMNS);
  return `${right * 100}% ${up * -100}%`;
}

function withRole(tag, role, ...children) {
  const element = document.createElement(tag);
  element.setAttribute("role", role);
  element.append(...children);
  return element;
}
