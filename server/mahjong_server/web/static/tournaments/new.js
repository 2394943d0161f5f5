// The form that makes a tournament. What was typed outlives a reload, and signing in.

import { onSubmit, showFault } from "../account/forms.js";
import { requirePlayer } from "../account/session.js";
import { byId, findAll, setText, siteAddress } from "../page.js";
import { recall, remember } from "../play/storage.js";
import { request } from "../requests.js";
import { dateText } from "./dates.js";
import { waitText } from "./phases.js";

const MINUTE_MS = 60_000;
const DAY_MS = 86_400_000;
const USUAL_WAIT_MINUTES = 15;
const DRAFT = "new-tournament";

const form = byId("new-tournament", HTMLFormElement);
const starts = byId("starts", HTMLInputElement);
const serverAheadMs = Date.parse(form.dataset.now ?? "") - Date.now();
const now = () => Date.now() + serverAheadMs;
const chosen = () => Object.fromEntries(new FormData(form));

/** As the field wants it: the minute on the reader's own clock. @param {number} ms */
const wallTime = (ms) =>
  new Date(ms - new Date(ms).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16);

/** @param {number} minutes */
function startIn(minutes) {
  starts.value = wallTime(Math.ceil(now() / MINUTE_MS + minutes) * MINUTE_MS);
}

/** Says how the time was understood, since clocks skip some hours and repeat others. */
function readStart() {
  starts.min = wallTime(now());
  starts.max = wallTime(now() + Number(form.dataset.daysAhead) * DAY_MS);
  const date = new Date(starts.value);
  const waitMs = date.getTime() - now();
  const wait = waitMs > MINUTE_MS ? `, in ${waitText(waitMs)}` : "";
  setText(byId("reading"), Number.isNaN(waitMs) ? "" : dateText(date, "long") + wait);
}

function restoreDraft() {
  for (const [name, value] of Object.entries(recall(DRAFT)?.fields ?? {}))
    Object.assign(form.elements.namedItem(name) ?? {}, { value });
  if (!(Date.parse(starts.value) > now())) startIn(USUAL_WAIT_MINUTES);
  readStart();
}

async function create() {
  readStart();
  const { rangeUnderflow, rangeOverflow } = starts.validity;
  if (rangeUnderflow) return showFault(form, "That time has passed.", starts);
  if (rangeOverflow) return showFault(form, "Choose a time within a year.", starts);
  if (!(await requirePlayer("The players will see who made the tournament."))) return;
  const fields = chosen();
  const body = {
    name: fields.name,
    game: fields.game,
    starts_at: new Date(starts.value).toISOString(),
    rounds: Number(fields.rounds),
    break_s: Number(fields.break_s),
    public: Boolean(fields.public),
    timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
  /** @type {import("../wire.js").TournamentDetails} */
  const { tournament } = await (await request("tournaments", { body })).json();
  remember(DRAFT, null);
  // Back must not lead to a filled form, nor a second tap make a twin.
  form.inert = true;
  location.replace(siteAddress(`tournaments/${tournament.code}`));
}

restoreDraft();
form.addEventListener("input", () => {
  readStart();
  remember(DRAFT, { fields: chosen(), keptAt: Date.now() });
});
for (const button of findAll(byId("soon"), "button")) {
  button.addEventListener("click", () => {
    startIn(Number(button.dataset.minutes));
    form.dispatchEvent(new Event("input"));
  });
}
onSubmit(form, create, {});
