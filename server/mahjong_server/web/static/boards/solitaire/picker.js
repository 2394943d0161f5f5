// The page of layouts: their pictures, the tables left open, and a file of the player's own.

import { currentPlayer } from "../../account/session.js";
import { counted } from "../../figures.js";
import { byId, element, find, findAll, localiseTimes, messageOf } from "../../page.js";
import { button, linkButton } from "../../play/shell.js";
import { namesKept, recall } from "../../play/storage.js";
import { request } from "../../requests.js";
import { arrange, HEIGHT, WIDTH } from "./geometry.js";
import { dealOwn, tableAddress, title } from "./tables.js";

/**
 * @import { Run } from "../../play/live_run.js"
 * @import { Place } from "./rules.js"
 * @typedef {{name: string, places: Place[]}} Layout
 */

const PICTURE_PX = [300, 200];
const LAYER_COLOURS = ["#b5cdbb", "#dfe3c8", "#fbf5e4", "#f8dc9c", "#f2c15c"];
const VISITORS_RUNS = "run:solitaire:";

const chooser = byId("layout-file", HTMLInputElement);
const number = byId("number", HTMLInputElement);

/** @param {Place[]} places */
function picture(places) {
  const { width, height, tiles } = arrange(places);
  const canvas = Object.assign(element("canvas", ""), {
    width: PICTURE_PX[0],
    height: PICTURE_PX[1],
  });
  const pen = canvas.getContext("2d");
  if (!pen) return canvas;
  const scale = Math.min(canvas.width / width, canvas.height / height);
  pen.translate((canvas.width - width * scale) / 2, (canvas.height - height * scale) / 2);
  pen.scale(scale, scale);
  Object.assign(pen, { strokeStyle: "#0a3028", lineWidth: 9 });
  for (const place of [...tiles.keys()].sort((a, b) => tiles[a].order - tiles[b].order)) {
    pen.fillStyle = LAYER_COLOURS[Math.min(places[place][2], LAYER_COLOURS.length - 1)];
    pen.fillRect(tiles[place].left, tiles[place].top, WIDTH, HEIGHT);
    pen.strokeRect(tiles[place].left, tiles[place].top, WIDTH, HEIGHT);
  }
  return canvas;
}

/** @param {string[]} lines */
function showRefusals(lines) {
  byId("refusals").replaceChildren(...lines.map((line) => element("p", "", line)));
  if (lines.length) byId("refusals").scrollIntoView({ block: "nearest" });
}

/** @param {Layout} layout */
async function deal(layout) {
  const [typed, digits] = number.value.match(/^[\s#]*(\d{1,18})?\s*$/) ?? [];
  if (typed === undefined) return showRefusals([number.dataset.advice ?? ""]);
  await dealOwn({ ...layout, number: digits }).catch((error) => showRefusals([messageOf(error)]));
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  byId("own-layouts").replaceChildren();
  if (file.size > Number(chooser.dataset.mostBytes))
    return showRefusals([`${file.name} is refused. ${chooser.dataset.tooLarge}`]);
  showRefusals([]);
  byId("reading").hidden = false;
  try {
    const path = `solitaire/layouts?${new URLSearchParams({ name: file.name })}`;
    /** @type {{layouts: Layout[], refusals: string[]}} */
    const { layouts, refusals } = await (await request(path, { body: file })).json();
    const cards = layouts.map((layout) => {
      const card = button("", () => deal(layout), "layout");
      const size = element("small", "", counted(layout.places.length, "tile"));
      card.append(picture(layout.places), element("bdi", "", layout.name), " ", size);
      return card;
    });
    byId("own-layouts").replaceChildren(...cards);
    cards[0].focus();
    showRefusals(refusals);
    if (layouts.length === 1 && !refusals.length) await deal(layouts[0]);
  } catch (error) {
    showRefusals(messageOf(error).split("\n"));
  }
  byId("reading").hidden = true;
  chooser.value = ""; // Or the same file, once mended, could not be chosen again.
}

/** @param {string} name @param {string} address @param {string | number} when */
function openTable(name, address, when) {
  const link = linkButton(name, address);
  link.append(Object.assign(element("time", ""), { dateTime: new Date(when).toISOString() }));
  return link;
}

async function playersTables() {
  /** @type {(Run & {created_at: string})[]} */
  const runs = await (await request("me/runs?open=true&game=solitaire&limit=100")).json();
  return runs.map((run) => {
    const [name, address] = run.day
      ? [`Daily · ${run.deal.layout}`, tableAddress("/daily", { day: run.day })]
      : [Object.values(title(run)).join(" · "), tableAddress("", { run: run.id ?? "" })];
    return openTable(name, address, run.created_at);
  });
}

function visitorsTables() {
  return namesKept().flatMap((name) => {
    const kept = name.startsWith(VISITORS_RUNS) && recall(name);
    if (!kept || kept.ended) return [];
    const key = name.slice(VISITORS_RUNS.length);
    const own = recall(`deal:${key}`);
    const address = tableAddress("", own ? { own: key } : { seed: key });
    const label = own?.deal.layout ?? key.replace(/^./, (first) => first.toUpperCase());
    return openTable(label, address, kept.keptAt);
  });
}

async function listOpenTables() {
  // The page is whole without them, so a failure passes in silence.
  const players = (await currentPlayer()) ? await playersTables().catch(() => []) : [];
  const links = [...players, ...visitorsTables()];
  find(byId("carry-on"), "div").replaceChildren(...links);
  localiseTimes(byId("carry-on"));
  byId("carry-on").hidden = !links.length;
}

for (const card of findAll(document, "[data-places]"))
  find(card, "canvas").replaceWith(picture(JSON.parse(card.dataset.places ?? "[]")));
chooser.addEventListener("change", () => openFile(chooser.files?.[0]));
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  openFile(event.dataTransfer.files[0]);
});
addEventListener("pageshow", listOpenTables);
