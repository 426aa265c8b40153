// The tabs, with the keys that the ARIA pattern gives them.

import { $, hasModifier } from "./dom.js";
import { tab } from "./state.js";

export function initTabs() {
  const buttons = [...document.querySelectorAll('[role="tab"]')];
  const open = (chosen) => {
    for (const button of buttons) {
      button.ariaSelected = button === chosen;
      button.tabIndex = button === chosen ? 0 : -1;
      $(button.getAttribute("aria-controls")).hidden = button !== chosen;
    }
    tab.set(chosen.id.replace("tab-", ""));
  };
  buttons.forEach((button, i) => {
    button.addEventListener("click", (event) => {
      open(button);
      // A click has a count; one made by a key has none, and leaves the focus among the tabs.
      if (tab.get() === "play" && event.detail > 0) $("board").focus();
    });
    button.addEventListener("keydown", (event) => {
      const index = { ArrowLeft: i - 1, ArrowRight: (i + 1) % buttons.length, Home: 0, End: -1 }[event.key];
      if (index === undefined || hasModifier(event)) return;
      event.preventDefault();
      open(buttons.at(index));
      buttons.at(index).focus();
    });
  });
  open(buttons[0]);
}
