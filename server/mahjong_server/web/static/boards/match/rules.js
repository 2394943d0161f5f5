// The rules of Mahjong Match. A test holds them to the Python engine, move by move.

import { Grid } from "./grid.js";

/**
 * @typedef {(string | null)[]} Tiles Each cell's face in cell order, or null where it is empty.
 * @typedef {{name: "chow" | "pong" | "kong", cells: number[], faces: string[]}} Claim
 * @typedef {{falls: [number, number][], draws: [number, string][], claims: Claim[]}} Round
 *   Tiles fall, the pile fills the gaps, and melds are claimed, in that order.
 * @typedef {{grid: Grid, board: Tiles, pile: string[], spare: number, rounds: Round[]}} State
 *   `spare` tiles may stay when the goal is reached. `rounds` is how the last move settled.
 * @typedef {{columns: number, rows: number, remaining_at_start: number}} Spec
 */

export const version = 1;

/** What players read for each kind of claim. */
export const CLAIM_WORDS = { chow: "chow", pong: "pung", kong: "kong" };

/**
 * A deal is a deck. The tutorial gives a settled board instead.
 * @param {{deck?: string[], board?: Tiles}} deal
 * @param {Spec} spec
 * @returns {State}
 */
export function start({ deck = [], board = [] }, spec) {
  const grid = new Grid(spec);
  const tiles = grid.cells.map((cell) => board[cell] ?? null);
  const dealt = settled(grid, tiles, deck, 0);
  return { ...dealt, spare: Math.max(0, remaining(dealt) - spec.remaining_at_start) };
}

/**
 * The position after a swap such as `c2d2`, or null if the rules do not allow it.
 * @param {State} state
 * @param {string} move
 */
export function play(state, move) {
  const { grid, board, pile, spare } = state;
  const [first, second] = grid.cellsOf(move);
  if (first === undefined || !grid.touch(first, second) || isOver(state)) return null;
  const isSlide = (board[first] || board[second]) && grid.rowOf(first) === grid.rowOf(second);
  if (!(board[first] && board[second]) && !isSlide) return null;
  const swapped = [...board];
  [swapped[first], swapped[second]] = [board[second], board[first]];
  return settled(grid, swapped, pile, spare);
}

/** @param {State} state */
export const remaining = ({ board, pile, spare }) =>
  Math.max(0, board.filter(Boolean).length + pile.length - spare);

/**
 * The goal is reached, or no three tiles on the board would meld, wherever they lay.
 * @param {State} state
 */
export function isOver(state) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const face of state.board) if (face) counts.set(face, (counts.get(face) ?? 0) + 1);
  for (const [face, count] of counts) {
    if (count >= 3 || (counts.has(above(face, 1)) && counts.has(above(face, 2))))
      return !remaining(state);
  }
  return true;
}

/**
 * What an onlooker sees, as the server's frames give it.
 * @param {State} state
 */
export const view = (state) => ({ board: state.board, tiles_left: remaining(state) });

/**
 * The face so many ranks higher in a suit. Winds and dragons have none.
 * @param {string} face
 * @param {number} ranks
 */
const above = (face, ranks) => (face[1] === "z" ? "" : Number(face[0]) + ranks + face[1]);

/**
 * Falls, refills and claims until nothing melds. It changes `board`.
 * @param {Grid} grid @param {Tiles} board @param {string[]} pile @param {number} spare
 * @returns {State}
 */
function settled(grid, board, pile, spare) {
  /** @type {Round[]} */
  const rounds = [];
  let drawn = 0;
  for (;;) {
    const falls = fall(grid, board);
    /** @type {Round["draws"]} */
    const draws = [];
    for (const cell of grid.cells) {
      if (board[cell] || drawn === pile.length) continue;
      board[cell] = pile[drawn];
      draws.push([cell, pile[drawn++]]);
    }
    const claims = claimsOn(grid, board);
    if (falls.length || draws.length || claims.length) rounds.push({ falls, draws, claims });
    if (!claims.length) return { grid, board, pile: pile.slice(drawn), spare, rounds };
    for (const cell of claims.flatMap((claim) => claim.cells)) board[cell] = null;
  }
}

/** @param {Grid} grid @param {Tiles} board */
function fall(grid, board) {
  /** @type {Round["falls"]} */
  const falls = [];
  for (let column = 0; column < grid.columns; column++) {
    let floor = column;
    for (let cell = column; cell < board.length; cell += grid.columns) {
      if (!board[cell]) continue;
      if (cell !== floor) {
        [board[floor], board[cell]] = [board[cell], null];
        falls.push([cell, floor]);
      }
      floor += grid.columns;
    }
  }
  return falls;
}

/**
 * Every meld, with those that overlap along one line joined: two pongs are a kong.
 * @param {Grid} grid @param {Tiles} board
 */
function claimsOn(grid, board) {
  /** @type {Claim[]} */
  const claims = [];
  for (const cells of grid.lines) {
    const [first, middle, last] = cells.map((cell) => board[cell]);
    if (!first || !middle || !last) continue;
    const isPong = first === middle && middle === last;
    const isChow = [1, -1].some(
      (way) => middle === above(first, way) && last === above(middle, way),
    );
    if (!isPong && !isChow) continue;
    const begun = claims.find(
      (claim) => claim.cells.at(-2) === cells[0] && claim.cells.at(-1) === cells[1],
    );
    if (begun) {
      begun.name = isPong ? "kong" : "chow";
      begun.cells.push(cells[2]);
      begun.faces.push(last);
    } else {
      claims.push({
        name: isPong ? "pong" : "chow",
        cells: [...cells],
        faces: [first, middle, last],
      });
    }
  }
  return claims;
}
