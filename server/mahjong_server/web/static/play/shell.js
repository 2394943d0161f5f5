// The screen round any game's board: a title, figures, a line of help, and buttons.

import { announce, element, find, setText } from "../page.js";
import { isMuted, playSound, toggleMuted, wakeSound } from "./sound.js";

/**
 * @import { Game, Host } from "./game.js"
 * @typedef {{title: string, subtitle?: string, exit: string}} Heading `exit` is an address.
 */

const MARKUP = `
<header class="play-bar">
  <a class="button square" aria-label="Leave"><svg class="icon back" viewBox="0 0 24 24" aria-hidden="true"><path d="M15 6l-6 6 6 6"/></svg></a>
  <div><h1></h1><p></p></div>
  <button class="square" type="button" aria-label="Sound"><svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="M4 10h3l4-4v12l-4-4H4z"/><path class="on" d="M15 9.5a3.5 3.5 0 0 1 0 5M17.5 6.5a7.5 7.5 0 0 1 0 11"/><path class="off" d="M15.5 9.5l5 5m0-5l-5 5"/></svg></button>
</header>
<div class="play-figures"></div>
<div class="play-stage"><div class="play-board"></div><div class="play-cover" role="alert" hidden></div></div>
<div class="play-line"><p class="play-link" role="status"></p><p class="play-tip"></p></div>
<div class="play-side"></div>
<div class="play-buttons"></div>`;

/** @param {string} label @param {() => unknown} act */
export function button(label, act, className = "") {
  const made = Object.assign(element("button", className, label), { type: "button" });
  made.addEventListener("click", () => act());
  return made;
}

/** @param {string} label @param {string} href */
export const linkButton = (label, href, className = "") =>
  Object.assign(element("a", `button ${className}`.trim(), label), { href });

/** It fills the window, and knows no game. */
export class Screen {
  #closing = new AbortController();

  /**
   * @param {HTMLElement} holder
   * @param {Heading} heading
   */
  constructor(holder, { title, subtitle = "", exit }) {
    const root = element("section", "play-screen");
    root.innerHTML = MARKUP;
    this.root = root;
    this.signal = this.#closing.signal;
    this.exit = find(root, ".play-bar a", HTMLAnchorElement);
    this.exit.href = exit;
    this.setTitle(title, subtitle);

    const sound = find(root, ".play-bar button");
    const showSound = () => sound.setAttribute("aria-pressed", String(!isMuted()));
    sound.addEventListener("click", () => {
      toggleMuted();
      showSound();
    });
    showSound();
    for (const type of ["pointerup", "touchend", "keydown"])
      addEventListener(type, wakeSound, { signal: this.signal });
    setTimeout(wakeSound, 300); // Starting it is slow, and would delay the first move.

    holder.append(root);
    document.documentElement.classList.add("in-play");
  }

  /** @param {string} title @param {string} subtitle */
  setTitle(title, subtitle) {
    setText(find(this.root, "h1"), title);
    setText(find(this.root, ".play-bar p"), subtitle);
  }

  /** @param {string} text What is wrong with the connection, or nothing. */
  showLink(text) {
    setText(find(this.root, ".play-link"), text);
  }

  /**
   * Covers the board with these, or uncovers it if there are none.
   * @param {...HTMLElement} parts
   */
  cover(...parts) {
    const cover = find(this.root, ".play-cover");
    cover.replaceChildren(...parts);
    cover.hidden = !parts.length;
    find(this.root, ".play-board").inert = parts.length > 0;
  }

  close() {
    this.#closing.abort();
    this.root.remove();
    document.documentElement.classList.toggle("in-play", !!document.querySelector(".play-screen"));
  }
}

/** A screen with a one-player game on it. */
export class Shell extends Screen {
  #usualTip;

  /**
   * @param {HTMLElement} holder
   * @param {Game} game
   * @param {Heading} heading
   * @param {Pick<Host, "canPlay" | "play">} moves
   */
  constructor(holder, game, heading, moves) {
    super(holder, heading);
    const { root } = this;
    this.figures = find(root, ".play-figures");
    /** Room for ghosts or rivals. Filling it never moves the board. */
    this.side = find(root, ".play-side");
    this.buttons = find(root, ".play-buttons");
    const host = { ...moves, sound: playSound, say: announce, signal: this.signal };
    this.surface = new game.Surface(find(root, ".play-board"), game.spec, host);
    root.style.setProperty("--aspect", String(this.surface.aspect));
    this.#usualTip = matchMedia("(pointer: coarse)").matches ? game.tips.touch : game.tips.keys;
    this.showTip(null);
  }

  /**
   * @param {string | null} text Null brings back the usual one.
   * @param {string} [spoken] For a screen reader alone, before the text.
   */
  showTip(text, spoken = "") {
    const tip = find(this.root, ".play-tip");
    setText(tip, text ?? this.#usualTip);
    tip.classList.toggle("lit", text !== null);
    if (text) announce(`${spoken} ${text}`);
  }
}
