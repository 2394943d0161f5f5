// Keyboard shortcuts for the playing screen.

/**
 * They are heard before the shell's own, but not in a dialog, a field or a list of choices.
 * @param {Record<string, () => unknown>} actions By key: `h`, `Escape` or `Control+z`.
 * @param {AbortSignal} signal
 * @param {{repeats?: boolean}} [options] Whether a key that is held down acts again.
 */
export function onKeys(actions, signal, { repeats = false } = {}) {
  /** @param {KeyboardEvent} event */
  function hear(event) {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const act = actions[event.ctrlKey || event.metaKey ? `Control+${key}` : key];
    if (!act || event.altKey || document.querySelector("dialog[open], :is(select, input):focus"))
      return;
    event.preventDefault();
    if (repeats || !event.repeat) act();
  }
  addEventListener("keydown", hear, { signal, capture: true });
}
