// Starts the page. state.js holds its state, and each module below draws one part from that.

import { openAddress } from "./address.js";
import { ask } from "./api.js";
import "./compare.js";
import { $, say } from "./dom.js";
import "./form.js";
import "./picture.js";
import "./play.js";
import "./rulesform.js";
import "./solve.js";
import "./stage.js";
import { update } from "./state.js";
import "./status.js";
import "./tables.js";
import "./tabs.js";
import "./theme.js";
import "./trace.js";

try {
  update({ info: await ask("info") });
  openAddress();
  document.querySelector("main").inert = false;
  say($("loading"));
} catch ({ message }) {
  say($("loading"), message, "bad");
}
