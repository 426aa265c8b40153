// The page's address holds the board and the goal, so that it can be shared.

import { write } from "./tiles.js";

/** The request for /api/board that the address holds, or null. */
export function readAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  return fields.has("board") ? { board: fields.get("board"), goal: fields.get("goal") ?? "last", size: fields.get("size") ?? "" } : null;
}

export function writeAddress(p) {
  history.replaceState(null, "", `#board=${write(p, p.board, ",")}&goal=${p.goal_name || write(p, p.goal, ",")}`);
}
