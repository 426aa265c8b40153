// The board of sliding tiles: how it is drawn, and what pointers and keys do to it.

import { hasModifier, html } from "./dom.js";
import { after, movesTo, neighbour, place, write } from "./tiles.js";

export const arrows = { ArrowUp: "U", ArrowDown: "D", ArrowLeft: "L", ArrowRight: "R" };

/** A press that moves by fewer pixels is a tap. */
const tapSlack = { mouse: 6, finger: 14 };

/**
 * Shows a scene: {size, tiles, hues, tinted, picture, cut, numbers, hinted, dimmed, onSwap, onSlide, onLock, onKey}.
 * With onSwap the tiles can be rearranged, with onSlide pushed, and with onLock picked singly. onKey returns true for a key
 * that it takes. cut is the board that shows the picture whole; tinted lets the hues show through it.
 * A tile without a hue is grey. hinted lists cells; dimmed and size.lock list tiles.
 *
 * A finger that moves scrolls the page, unless it began on a tile that a tap has lifted.
 */
export class Board {
  #root;
  #scene;
  #nodes = []; // by cell
  #drawn = new WeakMap(); // by node: the style last given, as a large board changes in few places
  #lifted = -1; // the cell that waits for its partner in a swap
  #cursor = 0;
  #press = null;

  constructor(root) {
    this.#root = root;
    root.addEventListener("pointerdown", (event) => this.#begin(event));
    root.addEventListener("pointermove", (event) => this.#drag(event));
    root.addEventListener("pointerup", (event) => this.#end(event));
    root.addEventListener("pointercancel", () => this.#letGo());
    root.addEventListener("keydown", (event) => {
      if (this.#scene && !hasModifier(event) && (this.#scene.onKey?.(event.key) || this.#arrangeByKey(event.key))) event.preventDefault();
    });
  }

  show(scene) {
    if (scene.size.size !== this.#scene?.size.size) this.#build(scene.size);
    if (scene.tiles !== this.#scene?.tiles) this.#deal(scene);
    if (scene.tiles !== this.#scene?.tiles || !scene.onSwap) this.#lifted = -1;
    this.#scene = scene;
    this.#root.dataset.mode = scene.onSwap ? "arrange" : scene.onLock ? "lock" : scene.onSlide ? "slide" : "view";
    this.#root.ariaLabel = write(scene.size, scene.tiles);
    this.#layPicture(scene);
    this.#draw();
  }

  /** Leaves the tiles as they are, but deaf to pointers and keys. */
  freeze() {
    if (this.#scene) this.#scene = { ...this.#scene, onSwap: undefined, onSlide: undefined, onLock: undefined, onKey: undefined };
  }

  /** Lays the picture over the board, centred, and just large enough to cover it. */
  #layPicture({ size, picture, numbers, tinted }) {
    const { classList, style } = this.#root;
    classList.toggle("pictured", Boolean(picture));
    classList.toggle("plain", !numbers);
    classList.toggle("tinted", tinted);
    if (!picture) return;
    const columns = Math.max(size.width, size.height * picture.ratio);
    style.setProperty("--picture", `url("${picture.url}")`);
    style.setProperty("--picture-columns", columns);
    style.setProperty("--picture-rows", columns / picture.ratio);
  }

  #build({ width, height }) {
    const cells = width * height;
    const { style } = this.#root.parentElement;
    style.setProperty("--columns", width);
    style.setProperty("--rows", height);
    style.setProperty("--type", cells > 1000 ? 0.3 : 0.38);
    [this.#nodes, this.#cursor] = [[], 0];
    this.#root.replaceChildren();
  }

  /** Gives each cell a node with its number. Of alike tiles, the one that has slid keeps its node. */
  #deal({ size, tiles }) {
    let old = this.#nodes;
    const fits = (node, cell) => node?.dataset.tile === String(tiles[cell]);
    const before = old.map((node, cell) => (node.dataset.tile === "0" ? 0 : cell + 1));
    if (before.includes(0) && tiles.includes(0)) {
      const slid = after(size, before, movesTo({ width: size.width }, before, tiles.indexOf(0))).map((id) => old[id ? id - 1 : before.indexOf(0)]);
      if (slid.every(fits)) old = slid;
    }
    const moved = Object.groupBy(old.filter((node, cell) => !fits(node, cell)), (node) => node.dataset.tile);
    const fresh = (tile) => this.#root.appendChild(html("div", { "data-tile": tile, "aria-hidden": true }, html("span", {}, tile || "")));
    this.#nodes = tiles.map((tile, cell) => (fits(old[cell], cell) ? old[cell] : (moved[tile]?.shift() ?? fresh(tile))));
    for (const node of Object.values(moved).flat()) node.remove();
  }

  #draw() {
    const { size, tiles, cut = [], hues, hinted = [], dimmed = [] } = this.#scene;
    const homes = {};
    cut.forEach((tile, cell) => (homes[tile] ??= cell));
    const [blankX, blankY] = place(tiles.indexOf(0), size.width);
    tiles.forEach((tile, cell) => {
      const marks = {
        blank: !tile,
        spare: !(tile in hues || tile in homes),
        locked: size.lock.includes(tile),
        dimmed: dimmed.includes(tile),
        lifted: cell === this.#lifted,
        cursor: cell === this.#cursor,
        hinted: hinted.includes(cell),
      };
      const classes = ["tile", "hued", ...Object.keys(marks).filter((mark) => marks[mark])].join(" ");
      const look = `${cell} ${homes[tile]} ${hues[tile]} ${classes}`;
      const node = this.#nodes[cell];
      if (look === this.#drawn.get(node) && !marks.hinted) return;
      this.#drawn.set(node, look);
      const [x, y] = place(cell, size.width);
      node.className = classes;
      node.style.setProperty("--x", x);
      node.style.setProperty("--y", y);
      const [homeX, homeY] = place(homes[tile] ?? 0, size.width);
      node.style.setProperty("--home-x", homeX);
      node.style.setProperty("--home-y", homeY);
      node.style.setProperty("--hue", hues[tile] ?? 0);
      node.style.setProperty("--towards", `${Math.atan2(blankY - y, blankX - x)}rad`);
    });
  }

  #cellAt({ clientX, clientY }) {
    const { width, height } = this.#scene.size;
    const box = this.#root.getBoundingClientRect();
    const x = Math.floor(((clientX - box.left) / box.width) * width);
    const y = Math.floor(((clientY - box.top) / box.height) * height);
    return x < 0 || y < 0 || x >= width || y >= height ? -1 : y * width + x;
  }

  #begin(event) {
    const cell = this.#scene && event.isPrimary && event.button === 0 ? this.#cellAt(event) : -1;
    if (cell < 0) return;
    const isFinger = event.pointerType !== "mouse";
    if (this.#scene.onSlide && !isFinger) return this.#scene.onSlide(cell);
    this.#root.setPointerCapture(event.pointerId);
    const canDrag = Boolean(this.#scene.onSwap) && (!isFinger || cell === this.#lifted);
    this.#press = { cell, node: this.#nodes[cell], x: event.clientX, y: event.clientY, slack: tapSlack[isFinger ? "finger" : "mouse"], canDrag, moved: false };
  }

  #drag(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    const [dx, dy] = [event.clientX - press.x, event.clientY - press.y];
    press.moved ||= Math.hypot(dx, dy) > press.slack;
    if (!press.moved || !press.canDrag) return;
    this.#lift(press.cell);
    press.node.style.translate = `${dx}px ${dy}px`;
  }

  #end(event) {
    const press = this.#press;
    if (!press || !event.isPrimary) return;
    this.#letGo();
    if (press.moved && !press.canDrag) return;
    const target = press.moved ? this.#cellAt(event) : press.cell;
    if (target < 0) this.#lift(-1);
    else this.#choose(target);
  }

  #letGo() {
    this.#press?.node.style.removeProperty("translate");
    this.#press = null;
  }

  #lift(cell) {
    this.#lifted = cell;
    this.#draw();
  }

  /** For a swap, the first choice lifts a tile, and the second swaps it with another or puts it back. */
  #choose(cell) {
    if (!this.#scene.onSwap) return (this.#scene.onLock ?? this.#scene.onSlide)?.(cell);
    const first = this.#lifted;
    this.#lift(first < 0 ? cell : -1);
    if (first >= 0 && first !== cell) this.#scene.onSwap(first, cell);
  }

  #arrangeByKey(key) {
    if (!this.#scene.onSwap && !this.#scene.onLock) return false;
    if (key in arrows) {
      const next = neighbour(this.#scene.size, this.#cursor, arrows[key]);
      if (next >= 0) this.#cursor = next;
      this.#draw();
    } else if (key === "Enter" || key === " ") this.#choose(this.#cursor);
    else if (key === "Escape") this.#lift(-1);
    else return false;
    return true;
  }
}
