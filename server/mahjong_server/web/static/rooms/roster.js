// A list with a row for each name. Rows are kept and not rebuilt, so focus and clicks survive.

import { find, fromTemplate } from "../page.js";

/** @typedef {{name: string, bot?: boolean}} Person */

export class Roster {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();

  /**
   * @param {HTMLElement} list
   * @param {HTMLTemplateElement} template
   */
  constructor(list, template) {
    this.list = list;
    this.template = template;
  }

  /**
   * `fill` is called with each row, its person and its index.
   * @template {Person} Entry
   * @param {Entry[]} people
   * @param {(row: HTMLElement, person: Entry, index: number) => void} fill
   */
  show(people, fill) {
    const focused = document.activeElement;
    const names = new Set(people.map((person) => person.name));
    for (const [name, row] of this.#rows) {
      if (names.has(name)) continue;
      row.remove();
      this.#rows.delete(name);
    }
    people.forEach((person, index) => {
      const row = this.#rows.get(person.name) ?? this.#add(person);
      if (this.list.children[index] !== row)
        this.list.insertBefore(row, this.list.children[index] ?? null);
      fill(row, person, index);
    });
    if (focused instanceof HTMLElement && focused !== document.activeElement)
      focused.focus({ preventScroll: true });
  }

  /** @param {Person} person */
  #add({ name, bot }) {
    const row = fromTemplate(this.template);
    if (!bot) row.querySelector(".bot")?.remove();
    find(row, "bdi").textContent = name;
    this.#rows.set(name, row);
    return row;
  }
}
