// Where a layout's tiles are drawn, in the units of a tile's picture.

/** @import { Place } from "./rules.js" */

export const [WIDTH, HEIGHT] = [90, 120];
const FACE_HEIGHT = 109;
// A tile is as thick as the step from one layer to the next.
const [STEP_RIGHT, STEP_UP] = [11, HEIGHT - FACE_HEIGHT];
const MARGIN = 8;

/**
 * The size of the whole, and each tile's top left corner and place in the order of drawing.
 * @param {Place[]} places
 */
export function arrange(places) {
  const lefts = places.map(([x, , z]) => (x * WIDTH) / 2 + z * STEP_RIGHT);
  const tops = places.map(([, y, z]) => (y * FACE_HEIGHT) / 2 - z * STEP_UP);
  const [left, top] = [Math.min(...lefts) - STEP_RIGHT - MARGIN, Math.min(...tops) - MARGIN];
  return {
    width: Math.max(...lefts) + WIDTH + MARGIN - left,
    height: Math.max(...tops) + HEIGHT + MARGIN - top,
    tiles: places.map(([x, y, z], place) => ({
      left: lefts[place] - left,
      top: tops[place] - top,
      // A tile's left and lower sides show, so those to its left and below it are drawn over them.
      order: 1000 * (z + 1) + y - x,
      // Its shadow falls on the layer below, and never on a neighbour.
      shadowOrder: 1000 * z + 500,
    })),
  };
}
