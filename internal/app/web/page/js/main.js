// Starts the page. state.js holds its state, and each of the parts draws one thing from that.

const parts = ["builds", "compare", "form", "movelist", "picture", "play", "solve", "stage", "status", "tables", "tabs", "theme", "trace"];
const loading = document.getElementById("loading");

/** A script that is missing, or of another version, would otherwise leave the page loading for good. */
const load = (name) =>
  import(`./${name}.js`).catch(({ message }) => {
    throw new Error(`Part of the page did not load. Reload it in a while. (${message})`);
  });

try {
  const [{ openAddress }, { ask }, { update }] = await Promise.all(["address", "api", "state", ...parts].map(load));
  update({ info: await ask("info") });
  openAddress();
  document.querySelector("main").inert = false;
  loading.textContent = "";
} catch ({ message }) {
  loading.textContent = message;
  loading.classList.add("bad");
}
