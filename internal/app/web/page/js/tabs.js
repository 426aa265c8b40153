// The tabs, with the keys that the ARIA pattern gives them.

import { $, hasModifier } from "./dom.js";
import { turnToGame } from "./play.js";
import { state, update, watch } from "./state.js";

const buttons = [...document.querySelectorAll('[role="tab"]')];
const nameOf = (button) => button.id.replace("tab-", "");

function open(button) {
  // The trace's player is out of sight on any other tab.
  update({ tab: nameOf(button), side: "board", locking: false, playing: state.playing === "trace" ? null : state.playing });
}

buttons.forEach((button, i) => {
  button.addEventListener("click", () => {
    open(button);
    if (state.tab === "play") turnToGame();
  });
  button.addEventListener("keydown", (event) => {
    const index = { ArrowLeft: i - 1, ArrowRight: (i + 1) % buttons.length, Home: 0, End: -1 }[event.key];
    if (hasModifier(event)) return;
    // A key of the game takes the player from the tabs to the board, where all of them work.
    if (state.tab === "play" && /^(ArrowUp|ArrowDown|h|z)$/i.test(event.key)) turnToGame();
    if (index === undefined) return;
    event.preventDefault();
    open(buttons.at(index));
    buttons.at(index).focus();
  });
});

watch(
  () => [state.tab],
  (tab) => {
    for (const button of buttons) {
      const isOpen = nameOf(button) === tab;
      button.ariaSelected = isOpen;
      button.tabIndex = isOpen ? 0 : -1;
      $(button.getAttribute("aria-controls")).hidden = !isOpen;
    }
  },
);
