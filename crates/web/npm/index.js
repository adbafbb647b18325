export { Game } from "./game.js";
export { Player } from "./player.js";
export { Connect4Error } from "./runtime/error.js";
export { Solver } from "./solver.js";

/** @typedef {import("./calls.js").Analysis} Analysis */
/** @typedef {import("./runtime/error.js").ErrorCode} ErrorCode */
/** @typedef {import("./player.js").PlayerOptions} PlayerOptions */
/** @typedef {import("./position.js").Position} Position */
/** @typedef {import("./calls.js").Reason} Reason */
/** @typedef {import("./calls.js").ReviewedMove} ReviewedMove */
/** @typedef {import("./options.js").RuleOptions} RuleOptions */
/** @typedef {import("./solver.js").SolverOptions} SolverOptions */
/** @typedef {import("./calls.js").Story} Story */
