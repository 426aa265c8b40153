// Small helpers for the document. Text only ever enters it as text.

export const $ = (id) => document.getElementById(id);

function fill(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children);
  return node;
}

/** Makes an element. Attributes whose names begin with -- are CSS properties. */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const tableRow = (...cells) => html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));

/** Sets the text of a note or badge, and its tone: "good", "warn", "bad" or none. */
export function say(node, text = "", tone = "") {
  node.textContent = text;
  node.classList.remove("good", "warn", "bad");
  if (tone) node.classList.add(tone);
}

/** Makes a button copy what text() gives, unless that is null. */
export function copies(button, text) {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const copy = await text();
    if (copy === null) return;
    try {
      await navigator.clipboard.writeText(copy);
      button.textContent = "Copied";
      setTimeout(() => (button.textContent = label), 1500);
    } catch {
      // Browsers keep the clipboard from pages that come over plain HTTP from another machine.
      prompt("Copy this:", copy);
    }
  });
}

/** Scrolls as little as brings the nodes into view. If they do not all fit, the last matters most. */
export function reveal(...nodes) {
  const margin = 6;
  let by = 0;
  for (const { top, bottom } of nodes.map((node) => node.getBoundingClientRect())) {
    by = Math.min(Math.max(by, bottom + margin - innerHeight), top - margin);
  }
  scrollBy(0, by);
}

export const hasModifier = (event) => event.ctrlKey || event.metaKey || event.altKey;
