// A picture on the tiles. It is read, cut and kept in this browser, and sent nowhere.

import { $, html } from "./dom.js";
import { storage } from "./storage.js";
import { state, update, watch } from "./state.js";
import { filled } from "./tiles.js";

/** The pixels of the longer side. A camera's picture is too large to draw on many moving tiles. */
const side = 1400;
const maxBytes = 50e6;

const kept = storage("picture");
let choices = 0; // only the newest counts

const tileSet = ({ size, board }) => `${size} ${board.toSorted()}`;

/** A tile keeps its piece when the goal changes, as it does in a real puzzle. */
export const cutOf = (problem) => state.cuts[tileSet(problem)] ?? filled(problem);

const cutFor = (problem) => update({ cuts: { ...state.cuts, [tileSet(problem)]: filled(problem) } });

async function shrink(file) {
  if (file.size > maxBytes) throw new Error(`“${file.name}” is larger than the limit of ${maxBytes / 1e6} MB.`);
  const image = html("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    throw new Error(`This browser cannot read “${file.name}” as a picture. Try a JPEG or a PNG.`);
  } finally {
    URL.revokeObjectURL(image.src);
  }
  // A drawing may have no size of its own.
  const ratio = image.naturalWidth / image.naturalHeight || 1;
  const canvas = html("canvas", { width: Math.ceil(side * Math.min(ratio, 1)), height: Math.ceil(side / Math.max(ratio, 1)) });
  const context = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.drawImage(image, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.9));
  // Some private windows keep bytes, but no Blob.
  return { bytes: await blob.arrayBuffer(), ratio };
}

function show(picture) {
  if (state.picture) URL.revokeObjectURL(state.picture.url);
  update({ picture: picture ? { url: URL.createObjectURL(new Blob([picture.bytes], { type: "image/jpeg" })), ratio: picture.ratio } : null });
}

async function choose(file) {
  const choice = ++choices;
  try {
    const picture = await shrink(file);
    if (choice !== choices) return;
    show(picture);
    update({ remark: null, cuts: {} });
    await kept.put("picture", picture).catch(() => update({ remark: { text: "This browser cannot keep the picture, so a reload will lose it.", tone: "warn" } }));
  } catch ({ message }) {
    update({ remark: { text: message, tone: "bad" } });
  }
}

// Without storage there is nothing to bring back or to remove, and choose has said so.
const ignore = () => {};

Promise.all([kept.get("picture"), kept.get("numbers")]).then(([picture, numbers = true]) => {
  if (choices > 0) return;
  show(picture);
  update({ numbers });
}, ignore);

$("choose-picture").addEventListener("click", () => $("picture-file").click());
$("picture-file").addEventListener("change", ({ target }) => {
  if (target.files[0]) choose(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});
$("board").addEventListener("dragover", (event) => event.preventDefault());
$("board").addEventListener("drop", (event) => {
  event.preventDefault();
  if (event.dataTransfer.files[0]) choose(event.dataTransfer.files[0]);
});
$("remove-picture").addEventListener("click", () => {
  choices++;
  show(null);
  kept.remove("picture").catch(ignore);
  $("choose-picture").focus();
});
$("cut-picture").addEventListener("click", () => cutFor(state.problem));
$("numbers").addEventListener("change", ({ target }) => {
  update({ numbers: target.checked });
  kept.put("numbers", target.checked).catch(ignore);
});

watch(
  () => [state.picture, state.numbers],
  (picture, numbers) => {
    $("remove-picture").hidden = $("cut-picture").hidden = $("numbers").parentElement.hidden = !picture;
    $("picture-note").hidden = Boolean(picture);
    $("numbers").checked = numbers;
  },
);
watch(
  () => [state.picture && state.problem, state.cuts],
  (problem, cuts) => {
    if (problem && !(tileSet(problem) in cuts)) cutFor(problem);
    $("cut-picture").disabled = !problem || String(cutOf(problem)) === String(filled(problem));
  },
);
