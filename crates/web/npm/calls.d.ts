// Generated from src/package/mod.rs by `UPDATE_EXPECT=1 cargo test -p connect4-web`.

/** Each request's fields, and its answer. */
export type Requests = {
  read: [Read, GameState];
  play: [Play, GameState];
  undo: [Undo, GameState];
  draw: [Draw, string];
  svg: [DrawSvg, string];
  prepareSolver: [SolverSettings, null];
  score: [AskScore, number];
  scores: [AskScores, Array<number | null>];
  bestColumns: [AskBestColumns, Array<number>];
  bestLine: [AskBestLine, Array<number>];
  analyze: [AskAnalysis, Analysis];
  review: [AskReview, Array<ReviewedMove>];
  story: [AskStory, Story];
  preparePlayer: [PlayerSettings, string];
  choose: [Choose, number];
};

/**
 * What a position is worth to the side to move.
 */
export type Analysis = { proved: boolean,
/**
 * Null unless it is proved.
 */
score: number | null,
/**
 * The expected result, from -1 to 1.
 */
estimate: number | null,
/**
 * For each column, its score if that is proved.
 */
scores: Array<number | null>,
/**
 * For each column, its expected result; null where it cannot be played.
 */
estimates: Array<number | null>, bestColumns: Array<number>,
/**
 * The play that is expected from here.
 */
line: Array<number>,
/**
 * For each column, why it is a bad move.
 */
reasons: Array<Reason | null>, };

export type AskAnalysis = Study;

export type AskBestColumns = Question;

export type AskBestLine = Question;

export type AskReview = Study;

export type AskScore = Question;

export type AskScores = Question;

export type AskStory = Study;

export type Choose = { position: GivenPosition, seed: number,
/**
 * Counts the calls of `newGame`, so that the same seed also starts afresh.
 */
game: number, };

export type Draw = Played;

export type DrawSvg = Played;

export type Fault = { code: FaultCode, message: string,
/**
 * After a timeout, the least and the most that the position can score.
 */
bounds: [number, number] | null, };

export type FaultCode = "argument" | "rules" | "position" | "move" | "player" | "memory" | "timeout";

export type GameState = { played: Played, position: string, toMove: number, isOver: boolean, winner: number | null, legalColumns: Array<number>, winningCells: Array<[number, number]>, grid: Array<Array<number>>, };

export type GivenPosition = { "text": string } | { "moves": Array<number> } | { "game": Played };

export type Play = { game: Played, column: number, };

/**
 * What a `Game` of the package is made from.
 */
export type Played = { rules: Rules, moves: Array<number>,
/**
 * False for a board, whose moves are just one of the ways to reach it.
 */
hasMoveOrder: boolean, };

/**
 * Asks for the player to be made, and gives its name.
 */
export type PlayerSettings = { spec: string, rules: Rules, };

/**
 * A question whose answer is proved, or else times out.
 */
export type Question = { position: GivenPosition, weak?: boolean, timeoutMs?: number, };

export type Read = { position: GivenPosition, rules: Rules, zeroBased: boolean, first: string | null, };

/**
 * Why a move is bad.
 */
export type Reason = { kind: string, line: Array<number>,
/**
 * Each is a row and a column of the game's grid.
 */
cells: Array<[number, number]>,
/**
 * For people, so its columns count from 1.
 */
text: string, };

/**
 * A move, with the verdict on it.
 */
export type ReviewedMove = {
/**
 * It counts from 1.
 */
ply: number, player: number, column: number,
/**
 * Null where there was neither a proof nor an estimate.
 */
verdict: "best" | "inaccuracy" | "mistake" | "blunder" | null, proved: boolean, score: number | null, bestScore: number | null, estimate: number | null, bestEstimate: number | null, bestColumns: Array<number>,
/**
 * Whether it belongs to the opening that was given.
 */
given: boolean, turningPoint: boolean, reason: Reason | null, };

export type Rules = { columns: number, rows: number, connect: number, seats: number, };

export type SolverSettings = { rules: Rules,
/**
 * In bytes.
 */
memory: number | null, book: boolean, };

/**
 * How a game was won, and its key moves. Moves are named by their ply.
 */
export type Story = { winner: number | null, ending: string, decidedAt: number | null, keyMoves: Array<number>, text: string, };

/**
 * A question that is answered with estimates where there is no time for a proof.
 */
export type Study = { position: GivenPosition, opening: number, thinkMs?: number, };

export type Undo = Played;
