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
import { initTheme } from "./theme.js";
import { initTrace } from "./trace.js";

initTheme();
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
