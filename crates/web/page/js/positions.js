// Lists of moves, as the page passes them around.

/** @type {(position: Position) => Line} */
export const lineOf = ({ rules, moves }) => ({ rules, moves, cursor: moves.length });

/** @type {(line: Position, cursor: number) => Position} */
export const positionAt = ({ rules, moves }, cursor) => ({ rules, moves: moves.slice(0, cursor) });

/** @type {(line: Line) => Position} */
export const shown = (line) => positionAt(line, line.cursor);

/** The seat that moves once `ply` moves are made. @type {(rules: Rules, ply: number) => number} */
export const seatAt = (rules, ply) => (ply % rules.seats) + 1;

/** @type {(position: Position) => string} */
export const keyOf = ({ rules, moves }) =>
  [rules.columns, rules.rows, rules.connect, rules.seats, ...moves].join();

/** @type {(rules: Rules) => string} */
const separator = ({ columns }) => (columns > 9 ? "," : "");

/** The `pos` of a link. @type {(position: Position) => string} */
export const posOf = ({ rules, moves }) => moves.join(separator(rules));

/** @type {(summary: MatchSummary, game: GameSummary) => Position} */
export const positionOf = ({ rules }, { pos }) => ({
  rules,
  moves: pos === "" ? [] : pos.split(separator(rules)).map(Number),
});
