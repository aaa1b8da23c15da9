// One's place in a relation that is too long for one answer.

import { button, el } from "../shared/dom.js";

export class Pager {
  /** @type {(number | string)[]} */ #trail = [];
  /** @type {number | string | undefined} */ #next;
  #size;
  #back;
  #forward;

  /** @param {string} what @param {number} size @param {() => void} turned */
  constructor(what, size, turned) {
    const turn = (trail) => {
      this.#trail = trail;
      this.#next = undefined;
      turned();
    };
    const back = () => turn(this.#trail.slice(0, -1));
    const forward = () => this.#next !== undefined && turn([...this.#trail, this.#next]);
    this.#size = size;
    this.#back = button("‹", back, { "aria-label": `Earlier ${what}` });
    this.#forward = button("›", forward, { "aria-label": `More ${what}` });
    this.element = el("span.pager.quiet", { hidden: true }, this.#back, what, this.#forward);
  }

  /** @returns {{size: number, after?: number | string}} A query's `page`. */
  get page() {
    return { size: this.#size, after: this.#trail.at(-1) };
  }

  /** @returns {boolean} Whether this page is all that there is. */
  get isWhole() {
    return this.#trail.length === 0 && this.#next === undefined;
  }

  /** @param {number | string | undefined} next What the answer gave under `next`. */
  show(next) {
    this.#next = next;
    this.element.hidden = this.isWhole;
    this.#back.disabled = this.#trail.length === 0;
    this.#forward.disabled = next === undefined;
  }

  /** @returns {boolean} Whether that was a move. */
  rewind() {
    return this.#trail.splice(0).length > 0;
  }
}
