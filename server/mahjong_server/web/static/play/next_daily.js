// Counts down to the next daily, and fetches the page again when what it says of today is old.

import { clockText } from "../figures.js";
import { byId, setText } from "../page.js";

const countdown = byId("next-daily");
// The server says how long is left, since this device's own clock may be wrong.
const closesAt = Date.now() + Number(countdown.dataset.leftMs);

const ticking = setInterval(() => {
  const leftMs = closesAt - Date.now();
  setText(countdown, clockText(leftMs));
  if (leftMs > 0) return;
  clearInterval(ticking);
  location.reload();
}, 250);

addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
