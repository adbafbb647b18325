// The line above a tournament's board: how the pairing stands, and what happens if nobody acts.

/** @import { Room } from "../rooms/room.js" */
import { byId, update } from "../ui/dom.js";
import { counted } from "../words.js";
import { dotted, scoreText } from "./words.js";

const TICK = 250;
const WARNING_TIME = 30_000;

/** @type {(state: Api.OwnState, pairing: Api.RoomPairing, isArena: boolean) => string} */
function standingOf({ game, seat }, { round, games, points }, isArena) {
  const score = scoreText(seat === 2 ? points.toReversed() : points);
  const lead = seat === null ? 0 : points[seat - 1] - points[2 - seat];
  return dotted([
    !isArena && `Round ${round}`,
    game > games ? `Play-off, game ${game - games} of 2` : `Game ${game} of ${games}`,
    lead === 0 ? score : `You ${lead > 0 ? "lead" : "trail"} ${score}`,
  ]);
}

/** @type {(state: Api.OwnState, pairing: Api.RoomPairing, passed: number) => { text: string, tone?: string } | undefined} */
function newsOf(
  { my_turn, game, seat },
  { forfeit_ms, next_game_ms, games, points, ended },
  passed,
) {
  const seconds = (/** @type {number} */ time) =>
    counted(Math.max(1, Math.ceil((time - passed) / 1000)), "second");
  const score = scoreText(seat === 2 ? points.toReversed() : points);
  if (ended) return { text: `The pairing has ended ${score}.` };
  if (next_game_ms !== null)
    return {
      text: `${score} · ${game === games ? "A play-off" : "The next game"} begins in ${seconds(next_game_ms)}.`,
    };
  if (forfeit_ms === null || forfeit_ms - passed > WARNING_TIME) return undefined;
  return my_turn
    ? { text: `Move within ${seconds(forfeit_ms)}, or you lose.`, tone: "loss" }
    : { text: `A move is due within ${seconds(forfeit_ms)}.` };
}

export class PairingLine {
  #timer = 0;

  /** @type {(room: Room | undefined, tournaments: Map<string, Api.Heading>) => void} */
  show(room, tournaments) {
    clearInterval(this.#timer);
    const [line, state] = [byId("pairing"), room?.state];
    const pairing = state?.pairing;
    line.hidden = !pairing;
    if (!room || !state || !pairing) return;
    const isArena = tournaments.get(pairing.tournament)?.format === "arena";
    const draw = () => {
      const news = newsOf(state, pairing, Date.now() - room.readAt);
      update(line, news?.text ?? standingOf(state, pairing, isArena));
      line.dataset.tone = news?.tone ?? "plain";
    };
    draw();
    this.#timer = setInterval(draw, TICK);
  }
}
