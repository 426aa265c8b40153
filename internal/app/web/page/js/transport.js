// Play, pause, step, scrub and speed, for anything that has numbered steps.

import { $, hasModifier } from "./dom.js";
import { count } from "./format.js";

/** The least time between two drawings, in milliseconds. Faster play skips steps. */
const frame = 1000 / 30;

export class Transport {
  length = 0;
  step = 0;
  #parts = {};
  #timer = null;
  #onStep;

  /** Fills root with the controls. onStep is given each step reached, from 0 to length. */
  constructor(root, onStep) {
    this.#onStep = onStep;
    root.append($("transport").content.cloneNode(true));
    for (const node of root.querySelectorAll("[data-part]")) this.#parts[node.dataset.part] = node;
    const keys = { first: "Home", back: "ArrowLeft", toggle: " ", next: "ArrowRight", last: "End" };
    for (const [part, key] of Object.entries(keys)) this.#parts[part].addEventListener("click", () => this.press(key));
    this.#parts.scrub.addEventListener("input", () => this.seek(this.#parts.scrub.valueAsNumber));
    root.querySelector(".keys").addEventListener("keydown", (event) => {
      // Space belongs to the button that has the focus.
      if (event.key !== " " && !hasModifier(event) && this.press(event.key)) event.preventDefault();
    });
  }

  focus() {
    this.#parts.toggle.focus();
  }

  load(length) {
    this.length = this.#parts.scrub.max = length;
    this.seek(0);
  }

  seek(step) {
    this.pause();
    this.#go(step);
  }

  /** Acts on a key, and reports whether it has a meaning here. */
  press(key) {
    const target = { Home: 0, ArrowLeft: this.step - 1, ArrowRight: this.step + 1, End: this.length }[key];
    if (target !== undefined) this.seek(target);
    else if (key !== " ") return false;
    else if (this.#timer) this.pause();
    else this.#play();
    return true;
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = null;
    this.#showButton("Play");
    document.body.style.removeProperty("--slide");
  }

  #play() {
    this.#showButton("Pause");
    const tick = (stride) => {
      const interval = 1000 / this.#parts.speed.value;
      document.body.style.setProperty("--slide", `${Math.min(interval * 0.8, 260)}ms`);
      this.#timer = setTimeout(() => tick(Math.max(1, Math.round(frame / interval))), Math.max(interval, frame));
      this.#go(this.step + stride);
      if (this.step === this.length) this.pause();
    };
    tick(this.step === this.length ? -this.length : 1);
  }

  #showButton(action) {
    this.#parts.toggle.ariaLabel = action;
    this.#parts.toggle.querySelector("use").setAttribute("href", `#i-${action.toLowerCase()}`);
  }

  #go(step) {
    this.step = this.#parts.scrub.value = Math.max(0, Math.min(step, this.length));
    this.#parts.position.value = `${count(this.step)} / ${count(this.length)}`;
    this.#onStep(this.step);
  }
}
