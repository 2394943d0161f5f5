// Times and counts as players read them.

/**
 * Cut, not rounded, as a stopwatch does.
 * @param {number} ms
 */
export function clockText(ms, decimals = 0) {
  const whole = Math.max(0, Math.floor(ms));
  const [hours, minutes, seconds] = [
    whole / 3_600_000,
    (whole / 60_000) % 60,
    (whole / 1000) % 60,
  ].map(Math.floor);
  /** @type {(number: number, width: number) => string} */
  const padded = (number, width) => String(number).padStart(width, "0");
  const text = `${hours ? `${hours}:${padded(minutes, 2)}` : minutes}:${padded(seconds, 2)}`;
  return decimals ? `${text}.${padded(whole % 1000, 3).slice(0, decimals)}` : text;
}

/** @param {number} ms */
export const secondsText = (ms) => (ms < 60_000 ? `${(ms / 1000).toFixed(1)} s` : clockText(ms));

/** @param {number} number */
export const signed = (number) =>
  `${number < 0 ? "−" : number > 0 ? "+" : ""}${Math.abs(number).toLocaleString("en")}`;

/**
 * @param {number} count
 * @param {string} thing
 */
export const counted = (count, thing) =>
  `${count.toLocaleString("en")} ${thing}${count === 1 ? "" : "s"}`;
