// Starts the page. state.js holds what its panels share, and stage.js says what the board shows.

import { getInfo } from "./api.js";
import { initCompare } from "./compare.js";
import { $, copies } from "./dom.js";
import { initPlay } from "./play.js";
import { arrange, initSetup } from "./setup.js";
import { initSolve, player } from "./solve.js";
import { initStage } from "./stage.js";
import { initTables } from "./tables.js";
import { initTabs } from "./tabs.js";
import { initTrace } from "./trace.js";

const { dataset } = document.documentElement;
$("theme").addEventListener("click", () => {
  const isDark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = isDark ? "light" : "dark";
});
copies($("share"), () => location.href);

const info = await getInfo();
initSolve(info);
initPlay();
initTables();
initCompare(info);
initTrace(info);
initStage(arrange, player);
initTabs();
initSetup(info);
