// A tournament's table and its pairings, on a phone or a laptop.

import { byId, expect, html, update } from "../ui/dom.js";
import { counted, markedName } from "../words.js";
import { listRow, nameTag, personStep, ranking, refresh, rowStep, step } from "./parts.js";
import { ATTENDANCE, DECIDERS, dotted, pointsText, roundName, scoreText } from "./words.js";

/** A longer table shows only so many rows and the visitor's own, until it is asked for. */
const SHORT_TABLE = 12;
const ARENA_PAIRINGS = 30;

/** @type {Partial<Record<Api.Format, [string, (player: Api.Standing) => string]>>} */
const SECOND_FIGURE = {
  swiss: ["Tie-break", ({ buchholz }) => pointsText(buchholz ?? 0)],
  "round-robin": ["Played", ({ played }) => String(played)],
  arena: ["Played", ({ played }) => String(played)],
};

/** @type {(attended: Attended, isWhole: boolean) => void} */
export function drawStandings({ tournament, standing, organises }, isWhole) {
  const { standings, format, round, status, players } = tournament;
  const listed = standings.filter((player) => organises || player.status !== "removed");
  const shown = listed.filter(
    ({ person }, index) => isWhole || index < SHORT_TABLE || person === standing?.person,
  );
  const second = SECOND_FIGURE[format];
  const rows = shown.map((player) => {
    const [isOwn, isIn] = [player.person === standing?.person, player.status !== "removed"];
    return {
      rank: player.rank,
      name: nameTag(player, ATTENDANCE[player.status]),
      figures: round > 0 ? [pointsText(player.points), ...(second ? [second[1](player)] : [])] : [],
      steps: [
        ...(isIn && !isOwn ? [personStep("challenge", player)] : []),
        ...(isIn && organises && status !== "over" ? [personStep("remove", player)] : []),
      ],
      isOwn,
    };
  });
  update(
    byId("standings-title"),
    round > 0 ? "Table" : players > 0 ? `${counted(players, "player")} so far` : "Players",
  );
  refresh(
    byId("standings"),
    rows.length > 0
      ? ranking(round > 0 ? ["Points", ...(second ? [second[0]] : [])] : [], rows)
      : html("p", { class: "quiet" }, "Nobody has joined yet."),
    shown.length < listed.length
      ? step("whole-table", `Show all ${listed.length}`, { class: "link" })
      : "",
  );
}

/** @type {(attended: Attended, pairing: Api.Pairing) => HTMLElement} */
function pairingRow(
  { players, organises, standing },
  { people, room, points, winner, decided_by },
) {
  const nameOf = (/** @type {string} */ person) => {
    const player = players.get(person);
    return player && (organises || player.status !== "removed")
      ? markedName(player)
      : "A removed player";
  };
  const title = people.map(nameOf).join(" against ");
  if (people.length === 1) return listRow(title, "Has a bye");
  const isDecided = winner && points?.[0] === points?.[1];
  const result = points
    ? dotted([
        scoreText(points),
        [isDecided && `${nameOf(winner)} wins`, decided_by && DECIDERS[decided_by]]
          .filter(Boolean)
          .join(" "),
      ])
    : "Playing";
  if (!room) return listRow(title, result);
  const label = points ? "Show" : people.includes(standing?.person ?? "") ? "Play" : "Watch";
  return listRow(
    title,
    result,
    rowStep("room", room, label, title),
    organises ? rowStep("correct", room, "Correct", title) : "",
  );
}

/** An arena has no rounds to speak of, so its latest pairings are shown. @type {(attended: Attended, picked: number | undefined, isWhole: boolean) => void} */
export function drawPairings(attended, picked, isWhole) {
  const { tournament } = attended;
  const { pairings, format } = tournament;
  const round = Math.min(picked ?? Infinity, tournament.round);
  const menu = expect(byId("pairings-round"), HTMLSelectElement);
  const names = Array.from({ length: format === "arena" ? 0 : tournament.round }, (_, index) =>
    roundName(tournament, index + 1),
  );
  update(menu, ...names.map((name) => new Option(name)));
  if (menu.selectedIndex !== round - 1) menu.selectedIndex = round - 1;
  menu.hidden = names.length < 2;
  byId("pairings-card").hidden = pairings.length === 0;
  const shown =
    format === "arena"
      ? pairings.slice(isWhole ? 0 : -ARENA_PAIRINGS).reverse()
      : pairings.filter((pairing) => pairing.round === round);
  const more = format === "arena" && shown.length < pairings.length;
  refresh(
    byId("pairings"),
    ...shown.map((pairing) => pairingRow(attended, pairing)),
    more ? html("li", {}, step("whole-table", "Show the earlier ones", { class: "link" })) : "",
  );
}
