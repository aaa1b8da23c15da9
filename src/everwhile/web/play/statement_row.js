// One statement of a message being composed. A DO has a box for each parameter of its verb.

import { button, choice, el, fill, labelled } from "../shared/dom.js";
import { argument } from "./clear_text.js";
import { valuesFor } from "./completion.js";

const EXAMPLES = {
  ASK: "Who is here?",
  FACT: "One plain sentence. [src:yours]",
  QUOTE: "Someone's own words [src:theirs]",
};
let rowsMade = 0;

export class StatementRow {
  findings = el("ul.findings", { id: `findings-${++rowsMade}` });
  #game;
  #type;
  #boxes = el("div.row.boxes");
  /** @type {() => string} */ #body;
  /** Offer the world's verbs as they are now, keeping what was typed. */
  refresh = () => {};

  /**
   * @param {import("./main.js").Game} game
   * @param {"DO" | "ASK" | "FACT" | "QUOTE"} type
   * @param {(row: StatementRow) => void} remove
   */
  constructor(game, type, remove) {
    this.#game = game;
    this.#type = type;
    if (type === "DO") this.#layOutDeed();
    else {
      const sentence = this.#box({ placeholder: EXAMPLES[type] });
      fill(this.#boxes, labelled(type === "ASK" ? "Question" : "Sentence", sentence));
      this.#body = () => sentence.value.trim();
    }
    const drop = button("×", () => remove(this), {
      class: "plain",
      "aria-label": `Remove this ${type}`,
    });
    this.element = el(
      "li.statement",
      {},
      el("code.tag", {}, type),
      this.#boxes,
      drop,
      this.findings,
    );
  }

  /** @returns {string} */
  get text() {
    return `[${this.#type}] ${this.#body()}`;
  }

  /** @param {object} attributes @returns {HTMLInputElement} */
  #box(attributes) {
    const plain = { autocomplete: "off", autocapitalize: "none", dir: "auto" };
    return el("input", { ...plain, "aria-describedby": this.findings.id, ...attributes });
  }

  /** @returns {void} */
  #layOutDeed() {
    const { world, session } = this.#game;
    const modal = choice(["MUST", "SHOULD", "MAY", "MUST NOT", "SHOULD NOT"]);
    const verb = choice([], undefined, { "aria-describedby": this.findings.id });
    const [blanks, about] = [el("div.blanks"), el("p.quiet")];
    let boxes = [];
    let shown;
    const layOut = (typed = []) => {
      shown = world.verbs.get(verb.value);
      const { params, description } = shown;
      boxes = params.map((param) => ({ param, ...this.#parameter(param) }));
      for (const { param, input } of boxes) {
        input.value = typed.find((it) => it.param.name === param.name)?.input.value ?? "";
      }
      fill(
        blanks,
        boxes.flatMap((it) => it.parts),
      );
      fill(about, description);
    };
    this.refresh = () => {
      const chosen = world.verbs.has(verb.value) ? verb.value : "look";
      fill(
        verb,
        [...world.verbs.keys()].map((it) => el("option", { value: it }, it)),
      );
      if (world.verbs.has(chosen)) verb.value = chosen;
      if (JSON.stringify(shown) !== JSON.stringify(world.verbs.get(verb.value))) layOut(boxes);
    };
    verb.addEventListener("input", () => layOut());
    this.refresh();
    fill(this.#boxes, labelled("Modal", modal), labelled("Verb", verb), blanks, about);
    this.#body = () => {
      // Arguments go by position, so a gap before a later one is sent as it is, to be refused.
      const given = boxes.slice(0, boxes.findLastIndex((it) => it.input.value) + 1);
      const words = given.map((it) => argument(it.param, it.input.value));
      return `${[session.actor, modal.value, verb.value, ...words].join(" ")}.`;
    };
  }

  /** @param {import("./world.js").Param} param @returns {{input: HTMLInputElement, parts: Element[]}} */
  #parameter(param) {
    const offers = el("datalist", { id: `${this.findings.id}-${param.name}` });
    const input = this.#box({
      list: offers.id,
      placeholder: param.type,
      title: param.description,
      onfocus: () =>
        fill(
          offers,
          valuesFor(this.#game, param).map((value) => el("option", { value })),
        ),
    });
    const caption = param.required ? param.name : `${param.name} (optional)`;
    return { input, parts: [labelled(caption, input), offers] };
  }
}
