// The routes of `connect4 serve` for tournaments, quick matches and the lobby.

import { call, request } from "../rooms/api.js";

/** @type {(tournament: string) => string} */
export const pathOf = (tournament) => `tournaments/${encodeURIComponent(tournament)}`;

/** @type {(token: string, wish: Api.NewTournament) => Promise<Api.OpenedTournament>} */
export const openTournament = (token, wish) => call("tournaments", token, wish);

/** @type {(tournament: string) => Promise<Api.Tournament>} */
export const tournamentOf = (tournament) => call(pathOf(tournament));

/** @type {(token: string, tournament: string, name?: string) => Promise<Api.Tournament>} */
export const joinTournament = (token, tournament, name) =>
  call(`${pathOf(tournament)}/join`, token, { name });

/** @type {(token: string, tournament: string, act: Api.TournamentAct) => Promise<Api.Tournament>} */
export const actInTournament = (token, tournament, act) =>
  call(`${pathOf(tournament)}/actions`, token, act);

/** @type {(tournament: string) => Promise<Blob>} */
export const gamesOf = async (tournament) => (await request(`${pathOf(tournament)}/games`)).blob();

/** @type {(token: string, wish: SeekWish) => Promise<Api.Sought>} */
export const addSeek = (token, wish) => call("seeks", token, wish);

/** @type {(token: string, seek: string) => Promise<Api.Sought>} */
export const seekOf = (token, seek) => call(`seeks/${seek}`, token);

/** @type {(token: string, seek: string) => Promise<Api.Sought>} */
export const withdrawSeek = async (token, seek) =>
  (await request(`seeks/${seek}`, { method: "DELETE", token })).json();

/** @type {() => Promise<Api.Lobby>} */
export const lobbyOf = () => call("lobby");

/** @type {() => Promise<Api.Ladder>} */
export const ladderOf = () => call("ladder");
