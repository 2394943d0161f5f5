// The replay viewer: the server's frames, a board, and the controls between them.

import { clockText } from "./figures.js";
import { loadGame } from "./games.js";
import { announce, byId, setText } from "./page.js";
import { Playback } from "./playback.js";
import { request } from "./requests.js";

const LONGEST_TICK_MS = 250; // A hidden tab gets no ticks, and should resume where it was.

export const runPath = `runs/${byId("viewer").dataset.run}`;

/** Fetches the run and shows it. Answers with its player's name. */
export async function openViewer(token) {
  const run = await (await request(`${runPath}/frames`, { token })).json();
  const game = await loadGame(run.game);
  byId("summary").replaceChildren(...run.summary.map(summaryLine));
  new Viewer(new Playback(run.frames), new game.Board(byId("board")), game);
  byId("file").hidden = !run.result;
  byId("viewer").hidden = false;
  return run.player;
}

function summaryLine([label, value]) {
  const [line, term, figure] = ["div", "dt", "dd"].map((tag) => document.createElement(tag));
  term.textContent = label;
  figure.textContent = value;
  line.append(term, figure);
  return line;
}

class Viewer {
  #shownIndex = null;
  #nextTick = 0;

  constructor(playback, board, game) {
    Object.assign(this, { playback, board, game });
    const back = () => this.#step(playback.index - 1);
    const forward = () => this.#step(playback.index + 1);
    const play = () => this.#toggle();
    const buttons = { first: () => this.#step(0), back, play, forward, last: () => this.#step(playback.last) };
    for (const [id, act] of Object.entries(buttons)) byId(id).addEventListener("click", act);

    const [scrubber, speed] = [byId("scrubber"), byId("speed")];
    scrubber.max = playback.last;
    scrubber.addEventListener("input", () => this.#seek(scrubber.valueAsNumber));
    speed.addEventListener("change", () => (playback.speed = Number(speed.value)));
    playback.speed = Number(speed.value);

    document.addEventListener("keydown", (event) => {
      const act = { " ": play, ArrowLeft: back, ArrowRight: forward }[event.key];
      const hasOwnUse = event.target.matches(event.key === " " ? "button, select" : "input, select");
      if (!act || hasOwnUse || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      act();
    });
    this.#draw();
  }

  #seek(index) {
    this.playback.seek(index);
    this.#draw();
  }

  #step(index) {
    this.#seek(index);
    announce(this.#position());
  }

  #toggle() {
    this.playback.toggle();
    cancelAnimationFrame(this.#nextTick);
    let before;
    const tick = (now) => {
      if (!this.playback.isPlaying) return;
      this.playback.advance(Math.min(now - (before ?? now), LONGEST_TICK_MS));
      before = now;
      this.#draw();
      this.#nextTick = requestAnimationFrame(tick);
    };
    this.#nextTick = requestAnimationFrame(tick);
    this.#draw();
  }

  #position() {
    const { index, last, frames } = this.playback;
    const { move, at_ms, remaining } = frames[index];
    const moment = index ? `Move ${index} of ${last}, ${move}, at ${clockText(at_ms, 1)}` : "The deal";
    return `${moment}, ${this.game.remainingText(remaining)}`;
  }

  #draw() {
    const { index, last, frames, clockMs, isPlaying } = this.playback;
    setText(byId("clock"), clockText(clockMs, 1));
    byId("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    if (index === this.#shownIndex) return;
    const frame = frames[index];
    this.board.show(frame.view, frame.move, index - 1 === this.#shownIndex);
    this.#shownIndex = index;
    setText(byId("move"), `${index} / ${last}`);
    setText(byId("remaining"), frame.remaining);
    byId("scrubber").value = index;
    byId("scrubber").setAttribute("aria-valuetext", this.#position());
  }
}
