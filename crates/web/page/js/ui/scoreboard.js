// Who plays, and how the match stands.

import { pointsText } from "../club/words.js";
import { isSeries } from "../results.js";
import { nameOf } from "../table.js";
import { boardName, colour, levelName } from "../words.js";
import { byId, discIcon, html, update } from "./dom.js";

const FALLBACK_NOTE = "The solver cannot take this game, so levels play by MCTS.";

/** @type {(table: Table, pairing: Api.RoomPairing | null) => void} */
export function drawScoreboard(table, pairing) {
  const { summary, players, profiles, gameIndex, actor, result, inRoom, own, fallsBack } = table;
  const hasScore = isSeries(summary) || gameIndex > 0 || inRoom;
  const length = summary.bestOf ? `, best of ${summary.bestOf}` : "";
  const title = hasScore ? `Game ${gameIndex + 1}${length}` : "Players";
  update(byId("match-title"), title, html("span", {}, boardName(summary.rules)));
  const rows = players.map(({ seat, presence }, player) => {
    const [{ level, assisted }, name] = [profiles[player], nameOf(table, player)];
    const details = [
      colour(seat),
      level && levelName(level, summary.rules),
      assisted && "assisted",
      player === own ? "you" : presence !== "free" && presence,
    ];
    const [unit, score] = pairing
      ? ["Points: ", pointsText(pairing.points[player])]
      : ["Games won: ", String(summary.wins[player])];
    return html(
      "li",
      { "aria-current": player === (actor ?? result?.winner) },
      discIcon(seat),
      html("div", {}, html("b", {}, name), html("small", {}, details.filter(Boolean).join(" · "))),
      hasScore
        ? html("span", { class: "score" }, html("span", { class: "unseen" }, unit), score)
        : "",
    );
  });
  update(byId("players"), ...rows);
  update(byId("players-note"), fallsBack ? FALLBACK_NOTE : "");
}
