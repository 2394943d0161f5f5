// A Mahjong Match board. The same one serves play, replays, the coach and rivals' small boards.

import { clockText } from "../figures.js";
import { element } from "../page.js";
import { tileName } from "../tiles.js";
import { BoardAnimation } from "./match/animation.js";
import { Grid } from "./match/grid.js";
import { play } from "./match/rules.js";

/**
 * @import { Tiles } from "./match/rules.js"
 * @typedef {{board: Tiles, tiles_left: number, claimed?: string[]}} View
 */

/** @param {Record<string, any>} result */
export const resultText = (result) => clockText(result.final_ms, 2);
/** @param {number} remaining */
export const remainingText = (remaining) => `${remaining} left`;

/** @param {string} move @param {View} view */
export function describe(move, view) {
  const swap = `Swapped ${move.slice(0, 2)} and ${move.slice(2)}`;
  return view.claimed ? `${swap}: ${view.claimed.join(", ")}` : swap;
}

export class Board {
  /** @type {Tiles} */
  #tiles = [];
  #isPlayable;

  /**
   * @param {Element} holder
   * @param {{columns: number, rows: number}} size
   * @param {{playable?: boolean, coordinates?: boolean}} [options]
   *   A playable board's cells are buttons. Coordinates are written along two edges.
   */
  constructor(holder, size, { playable = false, coordinates = false } = {}) {
    const grid = new Grid(size);
    this.grid = grid;
    this.#isPlayable = playable;
    /** @type {HTMLElement[]} */
    this.pictures = grid.cells.map(() => element("span", "tile"));
    /** @type {HTMLElement[]} */
    this.cells = this.pictures.map((picture) =>
      element(playable ? "button" : "span", "cell", picture),
    );
    for (const [index, cell] of this.cells.entries()) {
      if (playable) cell.dataset.cell = grid.names[index];
      else cell.setAttribute("role", "img");
    }
    this.table = withRole(element("div", "cells"), playable ? "grid" : "table");
    this.table.setAttribute("aria-label", "The board, from the top row down");
    for (let row = 0; row < grid.rows; row++) {
      const cells = this.cells.slice(row * grid.columns, (row + 1) * grid.columns);
      const wrapped = cells.map((cell) =>
        withRole(element("span", "", cell), playable ? "gridcell" : "cell"),
      );
      this.table.prepend(withRole(element("div", "", ...wrapped), "row")); // Row 1 is the bottom.
    }
    const layer = element("div", "passing");
    layer.setAttribute("aria-hidden", "true");
    this.animation = new BoardAnimation(grid, this.pictures, layer);
    this.frame = element("div", "match-board", element("div", "area", this.table, layer));
    this.frame.style.setProperty("--columns", String(grid.columns));
    this.frame.style.setProperty("--rows", String(grid.rows));
    this.frame.classList.toggle("playable", playable);
    if (coordinates) this.#writeCoordinates();
    holder.append(this.frame);
  }

  /**
   * Puts these tiles in the cells at once.
   * @param {Tiles} tiles
   * @param {Tiles} [pictured] What is seen meanwhile, if the pictures are to follow later.
   */
  draw(tiles, pictured = tiles) {
    this.cells.forEach((cell, index) => {
      setData(this.pictures[index], "tile", pictured[index]);
      const face = tiles[index];
      if (face === this.#tiles[index]) return;
      const name = this.grid.names[index];
      cell.setAttribute("aria-label", `${name}, ${face ? tileName(face) : "empty"}`);
      if (this.#isPlayable) setData(cell, "face", face);
    });
    this.#tiles = tiles;
  }

  /**
   * Shows an onlooker's view. With `animated`, `move` led to it from the one now showing.
   * @param {View} view
   * @param {string | null} [move]
   * @param {boolean} [animated]
   */
  show(view, move = null, animated = false) {
    const before = this.#tiles;
    this.draw(view.board);
    this.#mark({ moved: move, next: null, hinted: null });
    const rounds = animated && move && this.#roundsBetween(before, move, view.board);
    if (rounds) this.animation.play(before, this.grid.cellsOf(move), rounds);
    else this.animation.stop();
  }

  /**
   * Marks the move that comes next, in place of the last one.
   * @param {string | null} move
   */
  point(move) {
    this.#mark({ moved: null, next: move });
  }

  /**
   * Marks a move that is advised, with an arrow between its cells. Null takes the mark away.
   * @param {string | null} move
   */
  suggest(move) {
    this.#mark({ hinted: move });
    const [first, second] = this.grid.cellsOf(move).sort((a, b) => a - b);
    for (const cell of this.grid.cells) {
      const arrow = second === first + 1 ? "across" : "up";
      setData(this.cells[cell], "arrow", cell === first ? arrow : null);
    }
  }

  /** @param {Record<string, string | null>} moves The move to mark with each class. */
  #mark(moves) {
    for (const [name, move] of Object.entries(moves)) {
      const marked = this.grid.cellsOf(move);
      for (const cell of this.grid.cells)
        this.cells[cell].classList.toggle(name, marked.includes(cell));
    }
  }

  /**
   * How one view became the next, if that can be told. An onlooker does not hold the pile, so it is
   * read from the new board, which fails only where a tile was claimed as it was drawn.
   * @param {Tiles} before @param {string} move @param {Tiles} after
   */
  #roundsBetween(before, move, after) {
    const state = { grid: this.grid, board: before, pile: [], spare: 0, rounds: [] };
    const emptied = play(state, move)?.board ?? [];
    const pile = after.flatMap((face, cell) => (face && !emptied[cell] ? [face] : []));
    const played = play({ ...state, pile }, move);
    return played?.board.every((face, cell) => face === after[cell]) ? played.rounds : null;
  }

  #writeCoordinates() {
    const { names, columns } = this.grid;
    const letters = names.slice(0, columns).map((name) => element("span", "", name[0]));
    const digits = names
      .filter((name) => name[0] === "a")
      .map((name) => element("span", "", name[1]));
    const edges = element(
      "div",
      "coordinates",
      element("div", "", ...letters),
      element("div", "", ...digits),
    );
    edges.setAttribute("aria-hidden", "true");
    this.table.after(edges);
    this.frame.classList.add("labelled");
  }
}

/** @param {HTMLElement} part @param {string} name @param {string | null} value */
function setData(part, name, value) {
  if (!value) delete part.dataset[name];
  else if (part.dataset[name] !== value) part.dataset[name] = value;
}

/** @param {HTMLElement} part @param {string} role */
function withRole(part, role) {
  part.setAttribute("role", role);
  return part;
}
