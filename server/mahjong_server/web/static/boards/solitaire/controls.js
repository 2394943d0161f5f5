// What goes round the table in a run: the help buttons with their prices, its notices, and its worth.

import { signed } from "../../figures.js";
import { announce, element, find, setText } from "../../page.js";
import { onKeys } from "../../play/keys.js";
import { offerPausing } from "../../play/pausing.js";
import { button } from "../../play/shell.js";
import { Help } from "./help.js";
import { Prices } from "./prices.js";
import { isOver, openPairs } from "./rules.js";
import { advise } from "./surface.js";

/**
 * @import { Playing } from "../../play/play_run.js"
 * @import { PausableRun } from "../../play/pausable_run.js"
 * @import { Notice } from "./help.js"
 */

const REPRICING_MS = 1000; // Time takes points too, and no price goes below the least score.

/** @param {Playing} playing */
export function equip(playing) {
  const { shell, game } = playing;
  const live = /** @type {PausableRun} */ (playing.live);
  const { words, points } = game.spec;
  let help = new Help(live, show);
  /** @type {string | null} */
  let marked = null;

  /** @param {() => unknown} act */
  const inPlay = (act) => () => live.canPlay && !live.isPaused && act();
  const undo = inPlay(() => live.play("undo"));
  const hint = inPlay(() => {
    marked = null; // A pair that is already marked is brought into view, and said again.
    help.hint();
  });
  const rewind = inPlay(() => help.rewind && live.play(help.rewind));
  const shuffle = inPlay(() => help.shuffle());
  const offers = [undo, () => (help.rewind ? rewind() : hint()), shuffle].map(pricedButton);
  const worth = worthFigure(shell.figures);
  const notice = noticePanel(find(shell.root, ".play-line"), () => help.closeNotice());
  shell.buttons.append(...offers.map((offer) => offer.button));
  const pause = offerPausing(playing);

  /** @param {Prices} prices @param {boolean} isStuck @returns {Notice | null} */
  function noticeNow(prices, isStuck) {
    if (live.ended || live.isPaused) return null;
    const [question, howTo] = words.confirm_shuffle;
    if (help.isShuffleArmed) return [question.replace("{price}", prices.shuffle), howTo];
    if (help.isNoticeClosed) return null;
    if (help.trouble) return ["No answer", help.trouble];
    if (help.hasNoShuffle) return words.no_shuffle;
    return help.advice ? help.advice.notice : isStuck ? words.stuck : null;
  }

  function show() {
    if (!help.isCurrent) help = new Help(live, show);
    const { state } = live;
    const prices = new Prices(points, state, live.clock.elapsedMs);
    const isStuck = !isOver(state) && !openPairs(state);
    /** @param {number | null} price */
    const text = (price) => (price === null ? "" : price ? signed(-price) : words.free);
    /** @param {string} path @param {string} usual */
    const label = (path, usual) => (help.askingFor === path ? words.thinking : usual);
    offers[0].show("Undo", text(prices.of("undo")));
    if (help.rewind) offers[1].show("Rewind", text(prices.of(help.rewind)));
    else offers[1].show(label("hints", isStuck ? words.find_rewind : "Hint"), text(prices.hint));
    offers[2].show(label("shuffles", "Shuffle"), help.hasNoShuffle ? "" : text(prices.shuffle));
    offers[1].button.classList.toggle("primary", Boolean(help.rewind) && !help.isShuffleArmed);
    offers[2].button.classList.toggle("primary", help.isShuffleArmed);
    for (const offer of offers) offer.button.hidden = live.ended !== null;
    worth.show(prices.worth, state);
    notice.show(noticeNow(prices, isStuck));
    shell.root.classList.toggle("stuck", isStuck);

    const pair = (!help.rewind && !live.isPaused && help.advice?.move) || null;
    if (pair === marked) return;
    marked = pair;
    shell.surface.suggest(pair);
    if (pair) announce(advise(pair, state));
  }

  const onEscape = () => (notice.isShown() ? help.closeNotice() : pause());
  onKeys({ h: hint, r: rewind, s: shuffle, Escape: onEscape }, shell.signal);
  onKeys({ u: undo, Backspace: undo, "Control+z": undo }, shell.signal, { repeats: true });
  live.addEventListener("change", show);
  const timer = setInterval(show, REPRICING_MS);
  shell.signal.addEventListener("abort", () => clearInterval(timer));
  show();
}

/** @param {() => unknown} act */
function pricedButton(act) {
  const [made, label, price] = [
    button("", act, "priced"),
    element("span", ""),
    element("small", ""),
  ];
  made.append(label, " ", price);
  return {
    button: made,
    /** With no price, it cannot be used. @param {string} name @param {string} cost */
    show(name, cost) {
      setText(label, name);
      setText(price, cost);
      if (made.getAttribute("aria-disabled") !== String(!cost))
        made.setAttribute("aria-disabled", String(!cost));
    },
  };
}

/** @param {HTMLElement} figures */
function worthFigure(figures) {
  const [figure, matches] = [element("strong", ""), element("small", "")];
  const whole = element("div", "play-worth", element("span", "", "Worth now"), figure, matches);
  find(figures, ".play-left").before(whole);
  return {
    /** @param {number} worth @param {import("./rules.js").State} state */
    show(worth, state) {
      const par = state.faces.length / 2;
      setText(figure, worth.toLocaleString("en"));
      setText(matches, `Matches ${state.matches}/${par}`);
      matches.classList.toggle("over", state.matches > par);
    },
  };
}

/** @param {HTMLElement} holder @param {() => void} close */
function noticePanel(holder, close) {
  const [heading, detail] = [element("strong", ""), element("span", "")];
  const said = Object.assign(element("p", "", heading, " ", detail), { role: "alert" });
  const closing = button("×", close, "square");
  closing.setAttribute("aria-label", "Close");
  const panel = Object.assign(element("div", "solitaire-notice", said, closing), { hidden: true });
  holder.append(panel);
  return {
    isShown: () => !panel.hidden,
    /** @param {Notice | null} notice */
    show(notice) {
      if (panel.hidden !== !notice) panel.hidden = !notice;
      setText(heading, notice?.[0] ?? "");
      setText(detail, notice?.[1] ?? "");
    },
  };
}
