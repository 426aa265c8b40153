// A button that starts a search, and cancels it while it runs.

import { Task } from "./api.js";
import { say } from "./dom.js";
import { canSearch, onProblemChange } from "./state.js";

/** work is given an AbortSignal. note shows why it did not finish. */
export function searchButton(button, note, work, onChange) {
  const label = button.textContent;
  const task = new Task(
    (message) => say(note, message, "bad"),
    (running) => {
      button.textContent = running ? "Cancel" : label;
      button.classList.toggle("primary", !running);
      onChange?.(running);
    },
  );
  button.disabled = true;
  button.addEventListener("click", () => {
    if (!task.running) return task.run(work);
    task.cancel();
    say(note, "The search was cancelled.");
  });
  onProblemChange(() => {
    task.cancel();
    button.disabled = !canSearch();
  });
}
