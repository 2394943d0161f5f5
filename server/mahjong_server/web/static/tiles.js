// Tiles as pictures and as words.

const SUITS = { m: "characters", p: "circles", s: "bamboo" };
const NAMED = {
  z: ["east wind", "south wind", "west wind", "north wind", "white dragon", "green dragon", "red dragon"],
  f: ["plum", "orchid", "chrysanthemum", "bamboo flower", "spring", "summer", "autumn", "winter"],
};

export const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

export const tileName = ([rank, suit]) => NAMED[suit]?.[rank - 1] ?? `${rank} of ${SUITS[suit]}`;

export function tileAddress(code, faces = "traditional") {
  return new URL(`tiles/${faces === "traditional" ? "" : `${faces}/`}${code}.svg`, import.meta.url).href;
}

/** Fetch the faces of these suits now, so that none arrives late in the middle of a replay. */
export function preloadTiles(suits, faces) {
  for (const suit of suits) {
    const ranks = NAMED[suit]?.length ?? 9;
    for (let rank = 1; rank <= ranks; rank++) new Image().src = tileAddress(rank + suit, faces);
  }
}
