// The Pause button, and the card over a paused board. Leaving the page pauses too.

import { clockText } from "../figures.js";
import { element, find, setText, siteAddress } from "../page.js";
import { onKeys } from "./keys.js";
import { button, linkButton } from "./shell.js";

const ICON = `<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="M7 5h3v14H7zm7 0h3v14h-3z"/></svg>`;

/**
 * Resigning moves to the card, so that the clock is stopped while the player decides.
 * @param {import("./play_run.js").Playing} playing
 * @returns {() => void} Pauses, or resumes.
 */
export function offerPausing({ shell, resign, ...playing }) {
  const live = /** @type {import("./pausable_run.js").PausableRun} */ (playing.live);
  const { signal } = shell;
  const pause = () => live.play("pause");
  const toggle = () => (live.isPaused ? live.canResume && live.play("resume") : pause());

  const pausing = button("", pause, "square play-pause");
  pausing.innerHTML = ICON;
  pausing.setAttribute("aria-label", "Pause");
  shell.buttons.append(pausing);
  const [time, note, resume] = [
    element("p", ""),
    element("p", "play-note"),
    button("Resume", toggle, "primary"),
  ];
  const others = [linkButton("Rules", siteAddress(`rules/${live.run.game}`)), resign];
  const heading = [...find(shell.root, ".play-bar div").children].map((part) => part.textContent);
  const card = element(
    "div",
    "play-paused",
    element("small", "", heading.filter(Boolean).join(" · ")),
    element("h2", "", "Paused"),
    time,
    note,
    resume,
    linkButton("Leave for now", shell.exit.href),
    element("div", "play-choices", ...others),
  );

  function show() {
    const wasPaused = shell.root.classList.contains("paused");
    pausing.hidden = live.ended !== null;
    shell.root.classList.toggle("paused", live.isPaused);
    if (live.status === "replaced" || live.status === "refused") return; // They have their own card.
    if (!live.isPaused) {
      if (!wasPaused) return;
      const isByKeys = resume.matches(":focus-visible");
      shell.cover();
      return isByKeys && shell.surface.focus?.();
    }
    setText(time, `The clock is stopped at ${clockText(live.clock.elapsedMs)}.`);
    setText(note, noteOn(live));
    resume.setAttribute("aria-disabled", String(!live.canResume));
    if (card.parentElement) return;
    shell.cover(card);
    resume.focus({ preventScroll: true });
  }

  onKeys({ p: toggle }, signal);
  const pauseIfUnseen = () => document.hidden && pause();
  document.addEventListener("visibilitychange", pauseIfUnseen, { signal });
  addEventListener("pagehide", pause, { signal });
  for (const type of ["change", "saved"]) live.addEventListener(type, show);
  pauseIfUnseen();
  show();
  return toggle;
}

/** @param {import("./pausable_run.js").PausableRun} live */
function noteOn({ status, canResume, saved, moves }) {
  if (status === "local") return "This browser keeps the game for a week.";
  if (status === "offline") return "Offline. Your moves are kept, and it will reconnect.";
  if (!canResume) return "Connecting…";
  return saved < moves.length ? "Saving…" : "Every move is saved, so you can finish later.";
}
