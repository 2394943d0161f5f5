// The tutorial: small boards, each solved by doing what it teaches.

import { announce, element, setText, siteAddress } from "../page.js";
import { loadPlayable } from "./game.js";
import { button, linkButton, Shell } from "./shell.js";
import { holder, page, playAddress, showFailure } from "./solo.js";
import { remember } from "./storage.js";

/** @typedef {{title: string, text: string, deal: object, solution: string[], praise: string, missed: string}} Lesson */

/** @type {Lesson[]} */
const lessons = page.lessons;

/** @param {import("./game.js").Game} game */
function teach(game) {
  const { rules, spec } = game;
  /** @param {unknown} position */
  const keyOf = (position) => JSON.stringify(rules.view(position));
  let index = 0;
  /** @type {any[]} The positions of the lesson's own solution. */
  let way = [];
  /** @type {any} */
  let state = null;
  const isOpen = () => rules.remaining(state) === rules.remaining(way[0]);

  const shell = new Shell(
    holder,
    game,
    { title: "Tutorial", exit: siteAddress("play") },
    { canPlay: isOpen, play },
  );
  const [title, text] = [element("h2", ""), element("p", "")];
  const steps = lessons.map(() => element("i", ""));
  const again = button("Start again", () => begin(index));
  const next = button("Next", () => begin(index + 1), "primary");
  const skip = linkButton("Skip", playAddress("/daily"));
  const endings = [
    linkButton("Practise", playAddress()),
    linkButton("Play the daily", playAddress("/daily"), "primary"),
  ];
  shell.root.classList.add("teaching");
  shell.figures.append(element("div", "play-steps", ...steps), title, text);
  shell.buttons.append(skip, again, next, ...endings);

  /** @param {number} number */
  function begin(number) {
    index = number;
    history.replaceState({ lesson: index }, "");
    way = [rules.start(lessons[index].deal, spec)];
    for (const move of lessons[index].solution) way.push(rules.play(way.at(-1), move));
    state = way[0];
    shell.surface.show(state);
    shell.setTitle("Tutorial", `${index + 1} of ${lessons.length}`);
    show();
    announce(
      `${lessons[index].title}. ${lessons[index].text} ${game.advise(lessons[index].solution[0], state)}`,
    );
  }

  /** @param {string} move */
  function play(move) {
    const after = isOpen() && rules.play(state, move);
    if (!after) return false;
    state = after;
    shell.surface.advance(move, state);
    show();
    if (!isOpen()) announce(text.textContent);
    return true;
  }

  function show() {
    const lesson = lessons[index];
    const isSolved = rules.remaining(state) <= rules.remaining(way.at(-1));
    const isLast = index === lessons.length - 1;
    const step = way.map(keyOf).indexOf(keyOf(state));
    setText(title, lesson.title);
    setText(text, isSolved ? lesson.praise : isOpen() ? lesson.text : lesson.missed);
    text.className = isSolved ? "lit" : "";
    shell.surface.suggest(lesson.solution[step] ?? null);
    steps.forEach((mark, number) => {
      mark.className = number < index + Number(isSolved) ? "done" : number === index ? "now" : "";
    });
    skip.hidden = again.hidden = isSolved;
    next.hidden = !isSolved || isLast;
    for (const ending of endings) ending.hidden = !(isSolved && isLast);
    if (isSolved) (isLast ? endings[1] : next).focus({ preventScroll: true });
    if (isSolved && isLast) remember(`taught:${spec.kind}`, true);
  }

  begin(history.state?.lesson ?? 0);
}

// The lessons fill only the bottom rows, so the board is cut down to leave room for their words.
loadPlayable({ ...page.spec, ...page.lesson_size })
  .then(teach)
  .catch(showFailure);
