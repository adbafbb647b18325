// The cards of a tournament that speak to the visitor: as a newcomer, a player or the organiser.

import { addressBeforeCode, readableCode } from "../rooms/links.js";
import { byId, html, update } from "../ui/dom.js";
import { counted } from "../words.js";
import { isKnockedOut, newsOf, roomToPlayIn } from "./own-words.js";
import { refresh, step } from "./parts.js";
import { dotted, summaryOf, termsOf } from "./words.js";

const PRIMARY = { class: "primary" };

/** @type {(id: string, ...steps: (HTMLElement | false | undefined)[]) => void} */
const drawSteps = (id, ...steps) => refresh(byId(id), ...steps.flatMap((step) => step || []));

/** @type {(tournament: Api.Tournament) => HTMLElement} */
const wallLink = ({ tournament }) =>
  html("a", { href: `t/${tournament}/wall`, target: "_blank", class: "button" }, "Projector view");

/** @param {Attended} attended */
function drawOwnPlace(attended) {
  const { standing, tournament } = attended;
  const [lead, ...lines] = newsOf(attended);
  const room = roomToPlayIn(attended);
  const mayReturn = tournament.status !== "over" && !isKnockedOut(attended);
  byId("own-place").hidden = !lead;
  update(
    byId("own-news"),
    html("p", { class: "lead" }, lead ?? ""),
    ...lines.filter(Boolean).map((line) => html("p", {}, line)),
  );
  drawSteps(
    "own-steps",
    room !== undefined && step("room", "Go to your game", { ...PRIMARY, value: room }),
    mayReturn && standing?.status === "absent" && step("return", "I’m back", PRIMARY),
    mayReturn && standing?.status === "withdrawn" && step("return", "Join again", PRIMARY),
  );
}

/** @type {(tournament: Api.Tournament) => boolean} */
export const mayStart = ({ status, standings }) =>
  status === "waiting" && standings.filter((player) => player.status === "active").length >= 2;

/** @param {Attended} attended */
function drawOrganising({ tournament, organises }) {
  const { status } = tournament;
  const texts = {
    waiting: mayStart(tournament)
      ? "Start once everybody is in."
      : "You can start once two players have joined.",
    playing: "The tournament runs by itself, also if you close this page.",
    over: "You can still correct a result.",
  };
  byId("organising").hidden = !organises || (status === "over" && tournament.round === 0);
  update(byId("organising-text"), texts[status]);
  drawSteps(
    "organising-steps",
    status === "waiting" &&
      step("start", "Start", { ...PRIMARY, "aria-disabled": !mayStart(tournament) }),
    wallLink(tournament),
    status === "playing" && step("finish", "Finish early"),
  );
}

/** @param {Attended} attended */
function drawJoining({ tournament, standing, organises }) {
  byId("tournament-join").hidden = !tournament.joinable || standing !== undefined;
  const invitation =
    tournament.status === "waiting"
      ? "Join the tournament"
      : "It has begun, and you can still join";
  update(byId("tournament-join-title"), organises ? "Join as a player too" : invitation);
  byId("tournament-join").querySelector("button")?.classList.toggle("primary", !organises);
}

/** @type {(attended: Attended, settings: Settings) => void} */
export function drawTournament(attended, settings) {
  const { tournament, standing, organises } = attended;
  const { name, status, remaining_ms, code, round } = tournament;
  const timeLeft = remaining_ms
    ? `${counted(Math.ceil(remaining_ms / 60_000), "minute")} left`
    : "";
  update(byId("tournament-name"), name);
  update(byId("tournament-progress"), dotted([summaryOf(tournament), timeLeft]));
  update(byId("tournament-terms"), termsOf(tournament));
  update(
    byId("tournament-address"),
    addressBeforeCode(settings),
    html("span", {}, readableCode(code)),
  );
  byId("tournament-link").hidden = !organises || !tournament.joinable;
  byId("tournament-tables").hidden = false;
  drawOwnPlace(attended);
  drawOrganising(attended);
  drawJoining(attended);
  const isIn = standing?.status === "active" || standing?.status === "absent";
  drawSteps(
    "tournament-steps",
    round > 0 && step("download", "Download all games"),
    !organises && wallLink(tournament),
    isIn &&
      status !== "over" &&
      !isKnockedOut(attended) &&
      step("withdraw", "Leave the tournament"),
    organises && status === "waiting" && step("finish", "Call it off"),
  );
}

/** For a tournament that has not been heard from. @param {string} title */
export function drawBlank(title) {
  update(byId("tournament-name"), title);
  update(byId("tournament-progress"));
  for (const card of byId("tournament").querySelectorAll(
    ".panel:first-of-type > .card, #tournament-tables",
  ))
    card.toggleAttribute("hidden", true);
}
