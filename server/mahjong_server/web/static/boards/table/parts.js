// Parts of a page that are drawn again only when what they show has changed, so that focus, taps
// and animations survive an update.

export class Parts {
  /** @type {Map<Element, string>} */
  #drawn = new Map();

  /**
   * @param {Element} part
   * @param {unknown[]} shown
   * @param {() => Node[]} children
   */
  fill(part, shown, children) {
    const key = JSON.stringify(shown);
    if (this.#drawn.get(part) !== key) part.replaceChildren(...children());
    this.#drawn.set(part, key);
  }
}
