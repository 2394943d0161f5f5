// Tiles as pictures and as words.

/** @typedef {"traditional" | "american"} Faces */

const WINDS = ["east wind", "south wind", "west wind", "north wind"];
/**
 * For each set of faces, a suit's name, or the names of its tiles.
 * @type {Record<Faces, Record<string, string | string[]>>}
 */
const NAMES = {
  traditional: {
    m: "characters",
    p: "circles",
    s: "bamboo",
    z: [...WINDS, "white dragon", "green dragon", "red dragon"],
    f: ["plum", "orchid", "chrysanthemum", "bamboo flower", "spring", "summer", "autumn", "winter"],
  },
  american: {
    m: "characters",
    p: "sweet gum",
    s: "sugar cane",
    z: [...WINDS, "eagle", "Bigfoot", "bison"],
    f: [
      "bluebonnet",
      "cactus",
      "Indian paintbrush",
      "California poppy",
      "baseball",
      "football",
      "basketball",
      "hockey",
    ],
  },
};

export const STILLNESS = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * @param {string} code
 * @param {Faces} faces
 */
export function tileName(code, faces = "traditional") {
  const [rank, suit] = code;
  const names = NAMES[faces][suit];
  return Array.isArray(names) ? names[Number(rank) - 1] : `${rank} of ${names}`;
}

/**
 * @param {string} code
 * @param {Faces} faces
 */
export function tileAddress(code, faces = "traditional") {
  return new URL(`tiles/${faces === "traditional" ? "" : `${faces}/`}${code}.svg`, import.meta.url)
    .href;
}

/**
 * @param {string} code
 * @param {Faces} [faces]
 */
export const tileImage = (code, faces) =>
  Object.assign(new Image(), { src: tileAddress(code, faces), alt: tileName(code, faces) });

/**
 * Fetch the faces of these suits now, so that none arrives late in the middle of a replay.
 * @param {string} suits
 * @param {Faces} [faces]
 */
export function preloadTiles(suits, faces) {
  for (const suit of suits) {
    const names = NAMES.traditional[suit];
    const ranks = Array.isArray(names) ? names.length : 9;
    for (let rank = 1; rank <= ranks; rank++) new Image().src = tileAddress(rank + suit, faces);
  }
}
