// The solution's moves in a notation, with the last one made marked.

import { html } from "./dom.js";

/** A longer solution is shown a page at a time. */
const pageLength = 600;

/** Splits a notation's text into words, each with the step at which it ends. */
function split(notation, text) {
  const words = text.match(notation === "numbers" ? /\d+/g : /[A-Z]\d*/g) ?? [];
  let end = 0;
  return words.map((word) => ({ word, end: (end += (notation === "tiles" && Number(word.slice(1))) || 1) }));
}

export class MoveList {
  #root;
  #words = [];
  #page = -1;
  #breaks = [];

  /** onPick is given the step after a move that is clicked. */
  constructor(root, onPick) {
    this.#root = root;
    root.addEventListener("click", ({ target }) => target.dataset.end && onPick(Number(target.dataset.end)));
  }

  /** breaks lists the steps after which a new stage begins. */
  load(notation, text, breaks) {
    [this.#words, this.#page, this.#breaks] = [split(notation, text), -1, breaks.slice(0, -1)];
  }

  mark(step) {
    const index = step === 0 ? -1 : this.#words.findIndex(({ end }) => end >= step);
    const page = Math.floor(Math.max(index, 0) / pageLength);
    const first = page * pageLength;
    if (page !== this.#page) {
      const shown = this.#words.slice(first, first + pageLength).map(({ word, end }) => html("span", { "data-end": end, class: this.#breaks.includes(end) ? "break" : "" }, word));
      this.#root.replaceChildren(...shown, this.#words.length > first + pageLength ? "…" : "");
      this.#page = page;
    }
    this.#root.querySelector(".current")?.classList.remove("current");
    const current = this.#root.children[index - first];
    current?.classList.add("current");
    this.#root.scrollTop = (current?.offsetTop ?? 0) - this.#root.clientHeight / 2;
  }
}
