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
    const verb = choice([...world.verbs.keys()], "look", { "aria-describedby": this.findings.id });
    const [blanks, about] = [el("div.blanks"), el("p.quiet")];
    let boxes = [];
    const layOut = () => {
      const { params, description } = world.verbs.get(verb.value);
      boxes = params.map((param) => ({ param, ...this.#parameter(param) }));
      fill(
        blanks,
        boxes.flatMap((it) => it.parts),
      );
      fill(about, description);
    };
    verb.addEventListener("input", layOut);
    layOut();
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
