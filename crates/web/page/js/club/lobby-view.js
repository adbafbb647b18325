// The lists of the Club tab.

import { byId, update } from "../ui/dom.js";
import { counted, markedName } from "../words.js";
import { listRow, nameTag, personStep, ranking, refresh, rowStep } from "./parts.js";
import { dotted, ordinal, ownProgressOf, shortTerms, summaryOf, titleOf } from "./words.js";

/** The visitor's own come first. @type {(own: Api.OwnTournament[], listed: Api.Heading[]) => void} */
export function drawTournaments(own, listed) {
  /** @type {(heading: Api.Heading, details: string) => HTMLElement} */
  const row = ({ tournament, name }, details) =>
    listRow(name, details, rowStep("tournament", tournament, "Open", name));
  const others = listed.filter(
    ({ tournament }) => !own.some((one) => one.tournament === tournament),
  );
  refresh(
    byId("club-tournaments"),
    ...own.map((one) => row(one, ownProgressOf(one))),
    ...others.map((heading) => row(heading, dotted([summaryOf(heading), shortTerms(heading)]))),
  );
}

/** @type {(room: Api.State, isOwn: boolean) => HTMLElement} */
function gameRow(room, isOwn) {
  const isOpen = room.status === "waiting" && !room.challenge;
  const label = isOwn ? "Open" : isOpen ? "Join" : "Watch";
  const details = dotted([
    shortTerms(room),
    room.status === "playing" && counted(room.moves.length, "move"),
  ]);
  return listRow(titleOf(room), details, rowStep("room", room.room, label, titleOf(room)));
}

/** @type {(lobby: Api.Lobby, person: string | undefined, ownRooms: Map<string, unknown>) => void} */
export function drawLobby({ seeks, bots, games }, person, ownRooms) {
  const waiting = seeks
    .filter((seek) => seek.person !== person)
    .map((seek) =>
      listRow(
        nameTag(seek),
        shortTerms(seek),
        rowStep("meet", seek.seek, "Play", markedName(seek)),
        personStep("challenge", seek),
      ),
    );
  refresh(byId("club-seeks"), ...waiting);
  refresh(
    byId("club-bots"),
    ...bots.map((bot) =>
      listRow(nameTag(bot), "", rowStep("challenge", bot.person, "Challenge", markedName(bot))),
    ),
  );
  refresh(byId("club-games"), ...games.map((room) => gameRow(room, ownRooms.has(room.room))));
}

/** @type {(rung: Api.Rung) => string} */
const ratingText = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @type {(ratings: Api.Rung[], own: Api.Rung | null) => void} */
export function drawLadder(ratings, own) {
  const settling = own?.provisional ? " The question mark goes once the rating has settled." : "";
  update(
    byId("own-rating"),
    own
      ? `You are ${ordinal(own.rank)}, rated ${ratingText(own)} after ${counted(own.games, "game")}.${settling}`
      : "Play a rated game to get on the ladder.",
  );
  const rows = ratings.map((rung) => {
    const isOwn = rung.person === own?.person;
    const steps = isOwn ? [] : [personStep("challenge", rung)];
    return {
      rank: rung.rank,
      name: nameTag(rung),
      figures: [ratingText(rung), String(rung.games)],
      steps,
      isOwn,
    };
  });
  refresh(byId("ladder"), rows.length > 0 ? ranking(["Rating", "Games"], rows) : "");
}
