// A button that starts a search, and cancels it while it runs.

import { ask, Task } from "./api.js";
import { $, reveal } from "./dom.js";
import { canSearch, isBlocked, request } from "./problem.js";
import { settle } from "./setup.js";
import { drawn, state, update, watch } from "./state.js";

/** Not every phone counts taps as it counts clicks. In milliseconds. */
const doubleTap = 400;

/**
 * name is that of the button, of its route, and of its search in the state: {label, running,
 * progress, answer, failure, cancelled}. plan returns the request's fields and the label that
 * names the result. onAnswer runs once an answer is drawn.
 */
export function searchButton(name, plan, onAnswer) {
  const button = $(name);
  const title = button.textContent;
  const task = new Task();
  const note = (changes) => update({ [name]: { ...state[name], ...changes } });

  async function search(signal) {
    const { label, fields } = plan();
    update({ [name]: { label, running: true, progress: [] }, steps: { ...state.steps, [name]: 0 }, playing: null });
    const answer = await ask(name, request(fields), signal, (line) => note({ progress: [...state[name].progress, line] }));
    note({ running: false, answer });
    update({ side: "board", locking: false });
    await drawn();
    // Someone who has turned to other things is left there.
    if (state.tab === name && [button, document.body].includes(document.activeElement)) onAnswer();
  }

  let lastTap = -Infinity;
  button.addEventListener("click", async ({ detail, pointerType, timeStamp }) => {
    if (detail > 1 || timeStamp - lastTap < doubleTap) return;
    if (pointerType === "touch") lastTap = timeStamp;
    if (state[name]?.running) return note({ running: false, cancelled: true });
    await settle();
    await drawn();
    if (!canSearch()) return;
    task.run(search, ({ message }) => {
      note({ running: false, failure: message });
      drawn().then(() => reveal($(`${name}-message`)));
    });
  });

  watch(() => [state.returns], () => state[name]?.failure && update({ [name]: null }));
  watch(
    () => [Boolean(state[name]?.running), isBlocked()],
    (running, blocked) => {
      if (!running) task.cancel();
      button.textContent = running ? "Cancel" : title;
      button.classList.toggle("primary", !running);
      button.disabled = blocked && !running;
    },
  );
}

/** The text and tone of why a search has no answer, if it has ended without one. */
export function whyUnanswered(search) {
  if (search?.failure) return [search.failure, "bad"];
  if (search?.cancelled) return ["The search was cancelled."];
}
