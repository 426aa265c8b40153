// Play, pause, step, scrub and speed, for anything that has numbered steps.

import { $, hasModifier, html } from "./dom.js";
import { count } from "./format.js";
import { state, update, watch } from "./state.js";

/** The least time between two drawings, in milliseconds. Faster play skips steps. */
const frame = 1000 / 30;

export class Transport {
  #name;
  #length;
  #parts = {};
  #timer;

  /** Fills root with the controls of state.steps[name], which goes from 0 to length(). marks() lists steps to point out. */
  constructor(root, name, length, marks = () => undefined) {
    [this.#name, this.#length] = [name, length];
    root.append($("transport").content.cloneNode(true));
    for (const node of root.querySelectorAll("[data-part]")) this.#parts[node.dataset.part] = node;
    const keys = { first: "Home", back: "ArrowLeft", toggle: " ", next: "ArrowRight", last: "End" };
    for (const [part, key] of Object.entries(keys)) this.#parts[part].addEventListener("click", () => this.press(key));
    this.#parts.scrub.addEventListener("input", () => this.seek(this.#parts.scrub.valueAsNumber));
    // Space plays, whichever control was used last. It would click a button as it comes up.
    for (const type of ["keydown", "keyup"]) {
      root.addEventListener(type, (event) => {
        if (event.key !== " " || event.target === this.#parts.speed || hasModifier(event)) return;
        event.preventDefault();
        if (type === "keydown" && !event.repeat) this.press(" ");
      });
    }
    watch(() => [this.step, length()], (step, last) => this.#draw(step, last));
    watch(() => [marks(), length()], (steps = [], last) => this.#parts.marks.replaceChildren(...steps.map((step) => html("i", { "--part": step / last }))));
    watch(() => [this.playing], (playing) => this.#run(playing));
  }

  get step() {
    return Math.min(state.steps[this.#name] ?? 0, this.#length());
  }

  get playing() {
    return state.playing === this.#name;
  }

  focus() {
    this.#parts.toggle.focus({ preventScroll: true });
  }

  seek(step, playOn = false) {
    const reached = Math.max(0, Math.min(step, this.#length()));
    update({ steps: { ...state.steps, [this.#name]: reached }, playing: playOn && reached < this.#length() ? this.#name : null });
  }

  /** Acts on a key, and reports whether it has a meaning here. */
  press(key) {
    const target = { Home: 0, ArrowLeft: this.step - 1, ArrowRight: this.step + 1, End: this.#length() }[key];
    if (target !== undefined) this.seek(target);
    else if (key !== " ") return false;
    else if (this.playing) this.seek(this.step);
    else this.seek(this.step === this.#length() ? 0 : this.step + 1, true);
    return true;
  }

  #run(playing) {
    const action = playing ? "Pause" : "Play";
    this.#parts.toggle.ariaLabel = action;
    this.#parts.toggle.querySelector("use").setAttribute("href", `#i-${action.toLowerCase()}`);
    clearTimeout(this.#timer);
    if (playing) this.#awaitStep();
    else document.body.style.removeProperty("--slide");
  }

  #awaitStep() {
    const interval = 1000 / this.#parts.speed.value;
    document.body.style.setProperty("--slide", `${Math.min(interval * 0.8, 260)}ms`);
    this.#timer = setTimeout(() => {
      this.#awaitStep();
      this.seek(this.step + Math.max(1, Math.round(frame / interval)), true);
    }, Math.max(interval, frame));
  }

  #draw(step, length) {
    this.#parts.scrub.max = length;
    this.#parts.scrub.value = step;
    this.#parts.position.value = `${count(step)} / ${count(length)}`;
  }
}
