// Light or dark: as the system says, until the button says otherwise.

import { $ } from "./dom.js";

/** A browser may deny a page its storage. The choice then lasts until the page is left. */
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const { dataset } = document.documentElement;
dataset.theme = withStorage((storage) => storage.getItem("theme")) ?? "";
$("theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (dataset.theme || system) === "dark" ? "light" : "dark";
  dataset.theme = other === system ? "" : other;
  withStorage((storage) => storage.setItem("theme", dataset.theme));
});
