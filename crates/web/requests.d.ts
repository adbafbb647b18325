// Generated from src/requests.rs by `UPDATE_EXPECT=1 cargo test -p connect4-web`.

/** Each request's fields, and its answer. */
type Requests = {
  settings: [AskSettings, Settings];
  view: [Position, View];
  start: [Start, Started];
  act: [Act, Table];
  table: [AskTable, Table];
  variations: [AskVariations, Array<GameVariation>];
  list: [List, Listing];
  take: [Take, Array<Taken>];
  compare: [Compare, Array<[boolean, boolean]>];
  save: [Save, string];
  picture: [Draw, string];
  emoji: [AskEmoji, string];
  review: [BeginReview, Reviewed];
  explore: [Explore, Explored];
  arrange: [Arrange, Arranged];
  warn: [Warn, Reason | null];
  prompt: [AskPrompt, string];
  lessons: [AskLessons, Array<Lesson>];
  rate: [Rate, Rated];
  think: [Think, Thought];
  hint: [AskHint, Hint];
  analyse: [Analyse, Findings];
  line: [AskLine, Array<Disc> | null];
  likelyLine: [AskLikelyLine, Array<Disc>];
  judge: [Judge, Reviewed];
  explain: [Explain, Reason | null];
  tell: [Tell, Story];
  themed: [FindThemed, Themed];
  try: [Try, Tried];
  answer: [AskAnswer, Answer];
  puzzle: [FindPuzzle, Position];
  pose: [Pose, number];
  attempt: [Attempt, Attempted];
  solution: [AskSolution, Array<Disc>];
};

/**
 * Without an action it only looks at the match, whose clocks may have run out.
 */
type Act = { session: string, action: Action | null,
/**
 * The program that acts. Without one it is the people at the screen.
 */
program: number | null,
/**
 * Since when nobody could play, which is charged to nobody.
 */
idleSince: number | null, now: number, };

/**
 * Its JSON is what the page and the rooms' API send.
 */
type Action = { "action": "move", column: number, } | { "action": "swap" } | { "action": "stay" } | { "action": "resign" } | { "action": "offer-draw" } | { "action": "offer-undo" } | { "action": "offer-rematch" } | { "action": "accept" } | { "action": "decline" } | { "action": "withdraw" } | { "action": "abort" } | { "action": "claim" } | { "action": "react", reaction: Reaction, } | { "action": "undo" } | { "action": "redo" } | { "action": "visit", node: number, } | { "action": "pause" } | { "action": "resume" } | { "action": "next-game" };

/**
 * The steps of a hint that come before the move.
 */
type Advice = { idea: string, place: string, columns: Array<number>, };

/**
 * Adds a step to an analysis.
 */
type Analyse = { position: Position,
/**
 * The worths of the answer before.
 */
known: Array<Worth | null>,
/**
 * The column to solve. Without one, all that are unsolved are estimated.
 */
column: number | null, milliseconds: number, };

type Answer = { line: Array<Disc>, advice: Advice | null, };

type Arrange = { rules: Rules,
/**
 * For each column, the seat of each disc from the bottom.
 */
stacks: Array<Array<number>>, };

type Arranged = { view: View,
/**
 * A game that reaches the board, if there is one.
 */
position: Position | null,
/**
 * Why there is none.
 */
problem: string | null, };

type AskAnswer = { position: Position, assignment: Assignment, colours: Colours, };

type AskEmoji = { position: Position, };

type AskHint = { position: Position, known: Array<Worth | null>, colours: Colours, };

type AskLessons = Record<symbol, never>;

/**
 * Asks for the play that the net expects, starting with `column`.
 */
type AskLikelyLine = { position: Position, column: number, };

/**
 * Asks for perfect play to the end. The answer is null if the time runs out.
 */
type AskLine = { position: Position, milliseconds: number, };

/**
 * Asks for an assignment in words.
 */
type AskPrompt = { position: Position, assignment: Assignment, colours: Colours, };

type AskSettings = Record<symbol, never>;

type AskSolution = { position: Position, };

/**
 * Shows a session as it stands at a time, and changes nothing.
 */
type AskTable = { session: string, venue: Venue, now: number, };

/**
 * Asks for every line of a game but the one that counts.
 */
type AskVariations = { session: string, game: number, };

/**
 * What is asked for in a position.
 */
type Assignment = { theme: string, goal: Goal, };

type Attempt = { position: Position, column: number, };

type Attempted = { right: boolean, outlook: Outlook, reply: number | null, };

type BeginReview = { position: Position, given: number, };

/**
 * The net's estimate for the side to move.
 */
type Chance = {
/**
 * From -1 to 1.
 */
expected: number,
/**
 * It is 0 or 100 only for a forced loss or win.
 */
percent: number, };

/**
 * What the page calls the first and the second player.
 */
type Colours = [string, string];

/**
 * Asks of each pair of sessions whether the first includes the second, and the reverse.
 */
type Compare = { pairs: Array<[string, string]>, };

/**
 * Columns, rows and seats count from 1.
 */
type Disc = { column: number, row: number, seat: number, };

/**
 * Its answer is the file in Base64.
 */
type Draw = { position: Position, format: "svg" | "png" | "gif", marks: Array<PictureMark>, };

type Explain = { game: Judged, index: number, colours: Colours, };

type Explore = { lines: Array<Array<number>>,
/**
 * The line on show, which need not be one of `lines`.
 */
line: Position,
/**
 * The number of its moves that are on the board.
 */
cursor: number, change: StudyChange | null, };

type Explored = { lines: Array<Array<number>>, moves: Array<number>, cursor: number, view: View, variations: Array<StudyVariation>, };

type Fate = "win" | "draw" | "loss";

type Feat = { "game": { level: number, won: boolean | null, } } | { "puzzle": { assignment: Assignment, length: number, solved: boolean, } };

type FindPuzzle = { winIn: number, seed: number, };

/**
 * Without a theme, any will do.
 */
type FindThemed = { theme: string | null, defend: boolean, seed: number, };

type Findings = {
/**
 * By column.
 */
worths: Array<Worth | null>,
/**
 * The proved best columns from the centre, or else the one that is estimated to be best.
 */
best: Array<number>, };

type GameResult = {
/**
 * The word that a games file has.
 */
end: "connect" | "draw" | "agreed" | "resign" | "timeout" | "illegal" | "crash" | "aborted" | "abandoned", winner: number | null,
/**
 * The player who resigned, forfeited, aborted or stayed away.
 */
quitter: number | null, };

/**
 * The line that counts in a game.
 */
type GameSummary = { pos: string, length: number,
/**
 * The number of moves that nobody chose.
 */
given: number,
/**
 * The player in each seat.
 */
seating: Array<number>,
/**
 * The players as a link names them.
 */
players: string, linkTerms: { [key in string]: string }, result: GameResult | null,
/**
 * The milliseconds that each player had left.
 */
clocks: Array<number> | null, variations: number, };

type GameVariation = { node: number,
/**
 * The number of moves that it shares with the line on the board.
 */
shared: number, moves: Array<number>, result: GameResult | null, };

type Goal = "win" | "outlast" | "defend";

type Hint = { column: number,
/**
 * Null for a guess.
 */
worth: Worth | null,
/**
 * Null with more than two players.
 */
advice: Advice | null, };

type Judge = { game: Judged,
/**
 * The index of the move on show. It is judged first, and for longer if it was not proved.
 */
focus: number | null, };

/**
 * A game with what is known of its moves.
 */
type Judged = { position: Position, given: number, known: Array<Judgement>, };

type Judgement = "given" | "pending" | "unsolved" | Ruling;

type KeyMove = { index: number, seat: number,
/**
 * A few words that tell the key moves apart.
 */
role: string,
/**
 * How the game stood before the move, and after it.
 */
lead: string, reason: Reason,
/**
 * What the opponent really played.
 */
sequel: string, };

type Lesson = { id: string, title: string, idea: string, steps: Array<LessonStep>, };

type LessonStep = { position: Position, assignment: Assignment, prompt: Remark, };

type Link = { rules: Rules, pos: string, players: string,
/**
 * The number of moves that nobody chose.
 */
given: number,
/**
 * Whether the position is to stay as it is, even if a computer has the move.
 */
paused: boolean,
/**
 * The discs before the choice of a side, and that choice: `swap` or `stay`.
 */
swap?: number, side?: string,
/**
 * How the game ended early, and the seat that resigned, forfeited, aborted or claimed.
 */
end?: string, by?: number, };

/**
 * Asks what a source holds, which is one game at least.
 */
type List = { source: Source, };

type Listed = {
/**
 * Its place in the source.
 */
index: number, number: number, summary: MatchSummary, };

type Listing = {
/**
 * In the order of their numbers.
 */
matches: Array<Listed>, notes: Array<string>, };

type MatchSummary = {
/**
 * In milliseconds since 1970; null if a file did not say.
 */
started: number | null, rules: Rules,
/**
 * By player, as `wins` is.
 */
names: Array<string>, wins: Array<number>,
/**
 * The only person, if they have no name, whom the page addresses.
 */
you: number | null, hasPerson: boolean, bestOf: number | null, clock: string | null, swap: number | null, over: boolean, winner: number | null,
/**
 * Without a later game that has not begun.
 */
games: Array<GameSummary>, };

/**
 * An offer stands until it is answered or withdrawn, or the game changes. That of a draw outlasts
 * the moves of those who want it.
 */
type Offer = { kind: OfferKind, player: number,
/**
 * Those who have yet to accept.
 */
awaited: Array<number>, };

type OfferKind = "draw" | "undo" | "rematch";

type Origin = { "setup": Setup } | { "link": Link } | { "retry": { session: string, game: number, ply: number, } } | { "practice": { session: string, position: Position, } } | { "copy": string } | { "version1": Version1 };

/**
 * A proved result for the side to move.
 */
type Outlook = { result: Fate, moves: number, score: number, text: string, };

type Phase = "waiting" | "placing" | "choosing-side" | "playing" | "over";

type PictureMark = { cell: Disc, sign: Sign, };

type PlayerChoice = {
/**
 * A built-in player's spec, or `bot:N`.
 */
id: string, name: string | null, };

type PlayerView = {
/**
 * From 1, in the game on the board.
 */
seat: number, person: boolean, wins: number,
/**
 * In milliseconds.
 */
clock: number | null,
/**
 * Null at one screen.
 */
presence: Presence | null, };

/**
 * Asks how many moves the puzzle in a position takes. A position that is none is refused.
 */
type Pose = { position: Position, };

type Position = { rules: Rules, moves: Array<number>, };

type Praise = { index: number, text: string, };

type Presence = "free" | "online" | "offline" | "away";

type Profile = { assisted: boolean, level: number | null, };

/**
 * Without a rating it starts from a newcomer's, and without a feat it only describes that.
 */
type Rate = { rating: Rating | null, feat: Feat | null, };

type Rated = { rating: Rating, provisional: boolean, suggestedLevel: number, };

/**
 * The page stores it.
 */
type Rating = { points: number, deviation: number, volatility: number, };

type Reaction = "hello" | "good-move" | "oops" | "thanks" | "good-game";

type Reason = { kind: string, label: string, text: string,
/**
 * The text for somebody who is still looking for the move.
 */
teaser: string,
/**
 * What the better moves would have done.
 */
remedy: string,
/**
 * Whether a win was passed over, so that the line stands in the move's place.
 */
missed: boolean, showing: Showing,
/**
 * Where the mover can try to hold out against what the move allowed.
 */
refutation: Position | null, better: Array<number>,
/**
 * What would put the move right.
 */
assignment: Assignment, lesson: string | null, };

/**
 * Why an action changed nothing: a code with its values, which each front end words for its people.
 * The text here is for programs and for damaged files.
 */
type Refusal = { "code": "no-such-column", column: number, } | { "code": "column-full", column: number, } | { "code": "no-such-player" } | { "code": "not-your-turn" } | { "code": "stale-turn", turn: number, named: number, } | { "code": "misses-win" } | { "code": "misses-block" } | { "code": "game-over" } | { "code": "game-not-over" } | { "code": "match-over" } | { "code": "side-to-choose" } | { "code": "no-side-to-choose" } | { "code": "paused" } | { "code": "looking-back" } | { "code": "nothing-to-undo" } | { "code": "nothing-to-redo" } | { "code": "no-such-node" } | { "code": "computer-asked" } | { "code": "offer-pending" } | { "code": "no-offer" } | { "code": "no-own-offer" } | { "code": "tree-full", most: number, } | { "code": "only-in-room" } | { "code": "not-in-room" } | { "code": "watching" } | { "code": "waiting" } | { "code": "room-full" } | { "code": "room-closed" } | { "code": "seat-kept" } | { "code": "refereed" } | { "code": "already-seated" } | { "code": "room-too-large" } | { "code": "too-late-to-abort" } | { "code": "no-clock" } | { "code": "not-away" };

type Remark = { text: string, showing: Showing, };

/**
 * Moves are named by their index.
 */
type Reviewed = { judgements: Array<Judgement>,
/**
 * For each move, what people read in place of its verdict, such as "missed block".
 */
oversights: Array<string | null>,
/**
 * For each seat, its count of each verdict from the best, without the oversights.
 */
tallies: Array<[number, number, number, number]>,
/**
 * For each seat, its counts of those, such as "2 missed blocks".
 */
oversightCounts: Array<Array<string>>,
/**
 * The mistakes and the blunders.
 */
slips: Array<number>, turningPoint: number | null, pending: number, unsolved: number, estimated: number, };

/**
 * What the page needs to know of a server that has rooms.
 */
type RoomLinks = {
/**
 * What links start with. It ends in a slash.
 */
url: string,
/**
 * If not, it is a guess, for a page whose own address only works on this computer.
 */
isPublic: boolean,
/**
 * Whether the server has a lobby, quick matches and a ladder.
 */
hasLobby: boolean, };

type Rules = { columns: number, rows: number, connect: number, seats: number, };

type Ruling = { verdict: "best" | "inaccuracy" | "mistake" | "blunder", played: Worth, best: Worth, bestColumns: Array<number>, };

/**
 * Asks for the text of a games file.
 */
type Save = { sessions: Array<string>, firstNumber: number, };

type Settings = { setup: Setup,
/**
 * The players that the command line named.
 */
offered: Array<PlayerChoice>, seed: number | null, rooms: RoomLinks | null, };

type Setup = { rules: Rules, players: Array<PlayerChoice>,
/**
 * The index of the player who starts the first game.
 */
starter: number, bestOf: number | null, clock: string | null, swap: number | null, };

/**
 * What is marked on the board.
 */
type Showing = {
/**
 * Moves to come, in their order.
 */
steps: Array<Disc>,
/**
 * Winning cells, once the steps are played.
 */
threats: Array<Disc>,
/**
 * The cells of the lines that are spoken of, whether empty or not.
 */
lines: Array<Disc>, };

type Sign = "outline" | "win" | { "step": number } | "best";

type Source = {
/**
 * The bytes of a file or a text, in Base64.
 */
bytes: string,
/**
 * They serve where the source names none.
 */
rules: Rules, zeroBased: boolean, };

type Start = { from: Origin,
/**
 * In milliseconds since 1970, as every `now` is.
 */
now: number, };

type Started = { table: Table,
/**
 * What could not be had as it was asked for.
 */
notes: Array<string>, };

type Story = { summary: string,
/**
 * As they were played.
 */
keyMoves: Array<KeyMove>, praise: Array<Praise>,
/**
 * The index of the move to open on.
 */
first: number | null,
/**
 * The seat of the only person who played.
 */
person: number | null, };

type StudyChange = { "play": number } | "remove";

type StudyVariation = {
/**
 * The number of moves that it shares with the line on show.
 */
shared: number, moves: Array<number>, };

/**
 * The session's view, and what else the page needs to draw it.
 */
type Table = {
/**
 * The whole match, to be kept and sent back.
 */
session: string, summary: MatchSummary, setup: Setup, rematch: Setup,
/**
 * By player.
 */
profiles: Array<Profile>,
/**
 * Whether a level has to play by MCTS here.
 */
fallsBack: boolean,
/**
 * The players as a link to the board names them.
 */
linkedPlayers: string, linkTerms: { [key in string]: string }, board: View,
/**
 * Whether the actor is a program that should be asked now.
 */
thinking: boolean,
/**
 * Why a player forfeited.
 */
cause: string | null,
/**
 * Whether anything has happened in the game on the board.
 */
begun: boolean,
/**
 * Whether the board shows the end of the line that counts.
 */
atEnd: boolean, live: boolean,
/**
 * The moves of the line on the board, undone ones included.
 */
moves: Array<number>,
/**
 * For each of them, the node to visit; null in the opening.
 */
nodes: Array<number | null>, variations: Array<GameVariation>, inRoom: boolean,
/**
 * In a room, the player at this device.
 */
own: number | null, players: Array<PlayerView>,
/**
 * Of the game on the board, from 0.
 */
gameIndex: number, phase: Phase,
/**
 * Whom the game waits for, unless it has ended or still lacks a player.
 */
actor: number | null,
/**
 * Whether the actor is a person at this venue.
 */
hasTurn: boolean,
/**
 * The discs that the actor has yet to place before a swap.
 */
placing: number, swapped: boolean, runningClock: number | null, result: GameResult | null, offer: Offer | null,
/**
 * What the people at this venue can do now, besides a move and a reaction.
 */
allowed: Array<Action>, };

/**
 * Takes one listed match out of a source, or all of them.
 */
type Take = { source: Source, index: number | null, };

type Taken = { session: string, summary: MatchSummary,
/**
 * Whether it is a played match, and not just a position.
 */
played: boolean, note: string | null, };

type Tell = { game: Judged,
/**
 * The match, and the game of it, which say who played and how it ended.
 */
session: string, round: number,
/**
 * The only player who sat at this page, where the others had their own.
 */
player: number | null, colours: Colours, };

type Themed = { position: Position, assignment: Assignment,
/**
 * How many moves the solver has to find.
 */
length: number, };

/**
 * Asks the program whose turn it is.
 */
type Think = { session: string, seed: number, now: number, };

type Thought = { action: Action,
/**
 * Whether the limit on every search cut this one short.
 */
hurried: boolean, };

type Tried = { right: boolean,
/**
 * Its marks are for the board after the move.
 */
comment: Remark,
/**
 * The defence against a right move, unless the exercise is done.
 */
reply: number | null, };

type Try = { position: Position, assignment: Assignment, column: number,
/**
 * The lesson and the index of its step, if the exercise is one.
 */
step: [string, number] | null, colours: Colours, };

type Venue = "screen" | { "room": { own: number | null, presence: Array<Presence>,
/**
 * Whether a tournament begins and ends its games, so that the players cannot.
 */
refereed: boolean, } };

type Version1 = { rules: Rules,
/**
 * By their seats in the first game.
 */
players: Array<string>, bestOf: number,
/**
 * The moves of each finished game.
 */
earlier: Array<Array<number>>, moves: Array<number>,
/**
 * The number of `moves` on the board. The others were undone.
 */
cursor: number, paused: boolean, };

type View = { rules: Rules, notation: string,
/**
 * In the order of play.
 */
discs: Array<Disc>, toMove: number, over: boolean, winner: number | null, winningDiscs: Array<Disc>,
/**
 * For each column, where a disc would land; null if it cannot be played.
 */
landings: Array<Disc | null>,
/**
 * The empty cells that would complete a line, in a game of two.
 */
threats: Array<Disc>, whyUnsolvable: string | null, };

/**
 * Asks whether a move loses at once, where another would not.
 */
type Warn = { position: Position, column: number, colours: Colours, };

type Worth = Outlook | Chance;
