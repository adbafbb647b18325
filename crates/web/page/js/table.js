// Questions about a table, which is the same whether its match is here or in a room.

/** @type {(table: Table, name: Action["action"]) => boolean} */
export const allows = ({ allowed }, name) => allowed.some(({ action }) => action === name);

/** Whether the game waits for somebody who has been gone for long. @type {(table: Table) => boolean} */
export const isMoverAway = ({ actor, players }) =>
  actor !== null && players[actor].presence === "away";

/** @type {(table: Table, player: number) => string} */
export const nameOf = ({ summary, players }, player) =>
  players[player].presence === "free" ? "Free seat" : summary.names[player];
