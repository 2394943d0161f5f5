// Drawing Mahjong Match from the server's views. There are no rules here.

import { clockText } from "../figures.js";
import { preloadTiles, STILLNESS, tileAddress, tileName } from "../tiles.js";

export const preload = () => preloadTiles("mpsz");
export const resultText = (result) => clockText(result.final_ms, 2);
export const remainingText = (remaining) => `${remaining} left`;

/** The two cells that a swap such as `c2d2` names, or none for any other move. */
function cellsOf(move, columns) {
  if (!/^([a-i][1-9]){2}$/.test(move)) return [];
  return move.match(/../g).map(([column, row]) => (row - 1) * columns + "abcdefghi".indexOf(column));
}

export function describe(move, view) {
  const swap = `Swapped ${move.slice(0, 2)} and ${move.slice(2)}`;
  return view.claimed ? `${swap}: ${view.claimed.join(", ")}` : swap;
}

export class Board {
  #cells = [];
  #columns;
  #view = null;

  constructor(holder, { columns, rows }) {
    this.#columns = columns;
    const table = holder.appendChild(withRole("div", "table"));
    table.className = "match-board";
    table.style.setProperty("--columns", columns);
    table.ariaLabel = "The board, from the top row down";
    for (let row = 0; row < rows; row++) {
      const cells = Array.from({ length: columns }, () => withRole("span", "cell"));
      this.#cells.push(...cells);
      table.prepend(withRole("div", "row", ...cells)); // Row 1 is the bottom.
    }
  }

  /** `move` is what led to this view. With `animated`, it led here from the one now showing. */
  show(view, move = null, animated = false) {
    const before = this.#view;
    const moved = cellsOf(move, this.#columns);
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
        ? { translate: offset(index, moved.find((other) => other !== index), this.#columns) }
        : { translate: "0 -60%", opacity: 0 };
      tile.animate([{ ...entrance, offset: 0 }], { duration: slid ? 120 : 220, easing: "ease-out" });
    });
  }

  /** Marks the cells of the move that comes next, in place of the last one's. */
  point(move) {
    const next = cellsOf(move, this.#columns);
    this.#cells.forEach((cell, index) => (cell.className = next.includes(index) ? "moved next" : ""));
  }
}

function offset(from, to, columns) {
  const right = (to % columns) - (from % columns);
  const up = Math.floor(to / columns) - Math.floor(from / columns);
  return `${right * 100}% ${up * -100}%`;
}

function withRole(tag, role, ...children) {
  const element = document.createElement(tag);
  element.setAttribute("role", role);
  element.append(...children);
  return element;
}
