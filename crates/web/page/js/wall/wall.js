// A tournament for a projector: the invitation, then the table beside the games, then the winners.

import { actInTournament } from "../club/api.js";
import { mayStart } from "../club/tournament-view.js";
import { dotted, FORMATS, progressOf } from "../club/words.js";
import { preferences } from "../preferences.js";
import { Refused } from "../refusals.js";
import { identities } from "../rooms/identities.js";
import { addressBeforeCode, linkToTournament, readableCode } from "../rooms/links.js";
import { byId, expect, isEnabled, update } from "../ui/dom.js";
import { troubleOf } from "../ui/play-words.js";
import { drawCode } from "../ui/qr.js";
import { clockFace, counted, messageOf } from "../words.js";
import { Boards } from "./boards.js";
import { drawBracket } from "./bracket.js";
import { Feed } from "./feed.js";
import { drawArrivals, drawTable, drawWinners, WINNERS } from "./people.js";

const BEAT = 400;
const LIST_TIME = 8000;
const BOARDS_TIME = 20_000;

/** @type {(id: string, settings: Settings) => void} */
export function showWall(id, settings) {
  document.body.replaceChildren(expect(byId("wall-parts"), HTMLTemplateElement).content);
  // Every disc of every game would be heard.
  preferences.sound = false;
  const wall = new Wall(new Feed(id), settings);
  wall.beat();
  setInterval(() => wall.beat(), BEAT);
  keepAwake();
  document.addEventListener("visibilitychange", keepAwake);
}

/** Only a secure context can, as on the server's own computer. */
function keepAwake() {
  navigator.wakeLock?.request().catch(() => {});
}

/** The token of the organiser, if this is their browser. @type {(tournament: Api.Tournament) => string | undefined} */
const organiserToken = ({ organiser }) =>
  identities().find(({ person }) => person === organiser)?.token;

/** @type {(tournament: Api.Tournament, passed: number) => string} */
function headlineOf(tournament, passed) {
  const { status, format, remaining_ms } = tournament;
  if (status === "waiting") return FORMATS[format].name;
  if (status === "over" || format !== "arena") return progressOf(tournament);
  const left = (remaining_ms ?? 0) - passed;
  return left > 0 ? `${clockFace(left).replace(/\.\d$/, "")} left` : "Last games";
}

class Wall {
  #boards = new Boards(byId("wall-boards"));
  /** The pages start from the first whenever this changes. */
  #chapter = { name: "", since: 0 };
  #hasCode = false;
  #refusal = "";
  #feed;
  #settings;

  /** @param {Feed} feed @param {Settings} settings */
  constructor(feed, settings) {
    this.#feed = feed;
    this.#settings = settings;
    byId("wall-start").addEventListener(
      "click",
      () => isEnabled(byId("wall-start")) && this.#start(),
    );
  }

  /** It draws by the clock, however fast the games go. */
  beat() {
    this.#feed.tend();
    const { tournament, trouble } = this.#feed;
    update(
      byId("wall-trouble"),
      trouble ? troubleOf(trouble) : tournament?.status === "waiting" ? this.#refusal : "",
    );
    if (tournament) this.#draw(tournament);
    else if (trouble instanceof Refused) update(byId("wall-name"), "No tournament to show");
  }

  async #start() {
    const { tournament } = this.#feed;
    const token = tournament && organiserToken(tournament);
    if (!token) return;
    this.#refusal = await actInTournament(token, tournament.tournament, { action: "start" }).then(
      () => "",
      messageOf,
    );
  }

  /** @param {Api.Tournament} tournament */
  #draw(tournament) {
    const { name, status, format, round, joinable, players } = tournament;
    const chapter = dotted([
      status,
      status === "waiting" && String(players),
      format !== "arena" && String(round),
    ]);
    if (chapter !== this.#chapter.name) this.#chapter = { name: chapter, since: Date.now() };
    document.title = name;
    update(byId("wall-name"), name);
    update(byId("wall-progress"), headlineOf(tournament, Date.now() - this.#feed.readAt));
    byId("wall-start").hidden = status !== "waiting" || !organiserToken(tournament);
    byId("wall-start").ariaDisabled = String(!mayStart(tournament));
    Object.assign(byId("wall-scene").dataset, { status, format });
    byId("wall-invitation").hidden = !joinable;
    byId("wall-winners").hidden = status !== "over" || round === 0;
    byId("wall-games").hidden = status !== "playing";
    if (joinable) this.#drawInvitation(tournament);
    this.#drawPeople(tournament);
    if (status === "playing") this.#drawGames(tournament);
  }

  /** @param {number} time How long each page is shown. */
  #turn(time) {
    return Math.floor((Date.now() - this.#chapter.since) / time);
  }

  /** @param {Api.Tournament} tournament */
  #drawInvitation({ tournament, code, status }) {
    update(
      byId("wall-call"),
      status === "waiting" ? "Scan to join, or open" : "You can still join.",
    );
    update(byId("wall-address"), addressBeforeCode(this.#settings));
    update(byId("wall-code"), readableCode(code));
    if (this.#hasCode) return;
    this.#hasCode = true;
    drawCode(linkToTournament(tournament, this.#settings)).then(
      (picture) => update(byId("wall-qr"), picture),
      () => {
        this.#hasCode = false;
      },
    );
  }

  /** @param {Api.Tournament} tournament */
  #drawPeople(tournament) {
    const { status, format, round } = tournament;
    const [place, turn] = [byId("wall-list"), this.#turn(LIST_TIME)];
    const players = tournament.standings.filter((player) => player.status !== "removed");
    /** @type {(title: string, draw: () => string) => void} */
    const section = (title, draw) => {
      update(byId("wall-people-title"), title);
      update(byId("wall-people-page"), draw());
    };
    const hasWinners = status === "over" && round > 0;
    byId("wall-people").hidden = hasWinners && players.length <= WINNERS;
    if (hasWinners) {
      drawWinners(byId("wall-winners"), players, format);
      section("The other places", () => drawTable(place, players.slice(WINNERS), turn));
    } else if (status === "over")
      section("The tournament was called off.", () => drawArrivals(place, [], turn));
    else if (status === "waiting") {
      const joined = players.filter((player) => player.status === "active");
      const title =
        joined.length > 0 ? `${counted(joined.length, "player")} so far` : "Nobody has joined yet";
      section(title, () => drawArrivals(place, joined, turn));
    } else if (format === "knockout")
      section("Bracket", () => drawBracket(place, tournament, turn));
    else section("Table", () => drawTable(place, players, turn));
  }

  /** @param {Api.Tournament} tournament */
  #drawGames(tournament) {
    const live = tournament.pairings.filter(({ points }) => points === null).length;
    const pause =
      tournament.format === "arena" ? "Waiting for free players" : "The next round begins soon";
    update(byId("wall-games-title"), live > 0 ? `${counted(live, "game")} under way` : pause);
    update(
      byId("wall-games-page"),
      this.#boards.show(tournament, this.#feed.rooms, this.#turn(BOARDS_TIME)),
    );
  }
}
