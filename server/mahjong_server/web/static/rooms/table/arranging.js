// What a table's lobby adds to a room's: the seats, and the host's options.

import { byId, find, findAll, setText } from "../../page.js";

/**
 * @import { Member, Room } from "../../wire.js"
 * @import { LiveRoom } from "../live_room.js"
 */

const selects = [...byId("options").querySelectorAll("select")];
const presets = findAll(byId("options"), "[data-values]");

/** @param {LiveRoom} live */
const canArrange = (live) => live.isHost && live.room?.phase === "lobby";

/**
 * @param {HTMLElement} row
 * @param {Member} member
 * @param {LiveRoom} live
 */
export function fillSeat(row, { name, seat }, live) {
  if (seat === null) return;
  setText(find(row, ".seat-number"), `Seat ${seat + 1}`);
  Object.assign(find(row, ".move-up"), {
    hidden: !(seat > 0 && canArrange(live)),
    ariaLabel: `Move ${name} up`,
    onclick: () => live.ask("seats", { name, seat: seat - 1 }),
  });
}

/** @param {LiveRoom} live */
export function offerOptions(live) {
  for (const select of selects) {
    select.addEventListener("change", () =>
      live.ask("options", { options: { [select.name]: JSON.parse(select.value) } }),
    );
  }
  for (const preset of presets)
    preset.addEventListener("click", () => live.ask("options", { options: valuesOf(preset) }));
  live.addEventListener("change", () => live.room && showOptions(live.room, canArrange(live)));
}

/**
 * @param {HTMLElement} preset
 * @returns {Room["options"]}
 */
const valuesOf = (preset) => JSON.parse(preset.dataset.values ?? "");

/**
 * @param {Room} room It may be older than an option, which then has its default.
 * @param {boolean} canChange
 */
function showOptions({ options }, canChange) {
  /** @type {Record<string, string | undefined>} */
  const chosen = {};
  for (const select of selects) {
    const value = JSON.stringify(options[select.name]) ?? select.dataset.default;
    chosen[select.name] = value;
    if (select.value !== value) select.value = value;
    select.disabled = !canChange;
  }
  for (const preset of presets) {
    const isFollowed = Object.entries(valuesOf(preset)).every(
      ([key, value]) => chosen[key] === JSON.stringify(value),
    );
    preset.ariaPressed = String(isFollowed);
    preset.toggleAttribute("disabled", !canChange);
    preset.hidden = !canChange && !isFollowed;
  }
}
