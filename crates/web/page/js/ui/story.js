// The story of a game, with a button for each move that it tells of.

import { colour } from "../words.js";
import { byId, discIcon, html, update } from "./dom.js";

/** @type {(index: number, label: string | undefined, ...children: (Node | string)[]) => HTMLElement} */
const stop = (index, label, ...children) =>
  html(
    "button",
    {
      type: "button",
      "data-action": "told",
      "data-ply": index + 1,
      "aria-label": label,
      title: label,
    },
    ...children,
  );

/** @type {(story: Story | undefined, cursor: number) => void} */
export function drawStory(story, cursor) {
  const keys = (story?.keyMoves ?? []).map(({ index, seat, role, reason }) => {
    const deed = `${colour(seat)} ${reason.kind === "deep" ? "slips" : reason.label}`;
    const title = `Key move ${index + 1}, ${role.toLowerCase()}: ${deed}`;
    return stop(
      index,
      title,
      html("span", {}, discIcon(seat), ` Move ${index + 1} `),
      html("small", {}, role),
    );
  });
  const praise = (story?.praise ?? []).map(({ index, text }) =>
    html("li", {}, stop(index, undefined, text)),
  );
  byId("story").textContent = story?.summary ?? "Working out the story…";
  byId("praise-card").hidden = praise.length === 0;
  for (const [list, items] of /** @type {const} */ ([
    [byId("key-moves"), keys],
    [byId("praise"), praise],
  ])) {
    // Without the mark of the selected move, equal buttons are kept, and so is the focus.
    for (const old of list.querySelectorAll("button")) old.removeAttribute("aria-current");
    update(list, ...items);
    list.querySelector(`[data-ply="${cursor}"]`)?.setAttribute("aria-current", "true");
  }
}
