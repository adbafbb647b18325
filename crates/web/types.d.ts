// What the page keeps for itself. requests.d.ts has what it trades with the engine.

type Reply = { answer: unknown } | { error: string; refusal: Refusal | null };
type Verdict = Ruling["verdict"];

/** A match as the library keeps it. Times are milliseconds since 1970. */
type Entry = {
  version: 1;
  id: string;
  /** Grows with each change. It is 0 for a match that is not in the library yet. */
  revision: number;
  changed: number;
  /** When somebody last acted in it here, if anybody has. */
  played?: number;
  /** The setup that the server started with when the match began; null if that is not known. */
  origin: string | null;
  session: string;
  summary: MatchSummary;
  /** In a match from a room, the player who sat at this browser. */
  player?: number;
};

/** Carries a match's actions to its session, and its table back. */
interface Transport {
  table: Table | undefined;
  /** When the table's clocks were read. */
  readAt: number;
  act(action: Action): Promise<void>;
}

/** A seat that is held by its token. It is stored, so its fields stay as they are. */
type LooseSeat = {
  room: string;
  seat: number;
  token: string;
  /** The person whose server has no such room. */
  unknownTo?: string;
  /** The person who has been given it. */
  givenTo?: string;
};

/** What has become of a stream: it is `lost`, or its person is `unknown` to the server. */
type Mishap = { kind: "lost"; cause?: string } | { kind: "unknown" };

/** An event of the person's stream, or its mishap. A tab that has joined it late is `behind`. */
type Heard = Api.PersonEvent | Mishap | { kind: "behind" };

/** Moves, of which the first `cursor` are on the board. */
type Line = Position & { cursor: number };

/** One game of a match, under review. Nobody at this page has played a `foreign` one. */
type Subject = Line & {
  session: string;
  game: number;
  given: number;
  /** By seat; empty if nobody is named. */
  names: string[];
  foreign: boolean;
  /** Whether it was picked from the library, and so is not the game in Play. */
  picked?: boolean;
  linkTerms?: GameSummary["linkTerms"];
  player?: number;
  /** Whether the cursor is yet to be moved, so that the review may open on a key move. */
  untouched?: boolean;
  /** Whether the better move is kept back, for the visitor to find. */
  quiz?: boolean;
};

/** `start` counts the moves that were given; `clean` lasts until a slip or help in this tab; a `fresh` one is rated. */
type Puzzle = Position & { start: number; winIn: number | null; clean: boolean; fresh?: boolean };
type ModeName =
  | "play"
  | "analysis"
  | "editor"
  | "review"
  | "puzzles"
  | "practice"
  | "learn"
  | "club"
  | "tournament";

/** What a quick match is to be like. */
type SeekWish = Api.Settings & { name: string; rated: boolean; public: boolean };

/** A tournament as it stands, and the visitor's part in it. */
type Attended = {
  tournament: Api.Tournament;
  /** By person. */
  players: Map<string, Api.Standing>;
  organises: boolean;
  standing: Api.Standing | undefined;
  own: Api.OwnTournament | undefined;
};

/** Where exercises come from. */
type Drill =
  | { lesson: string; step: number }
  | { topic: string | null; defend: boolean }
  | { own: "mistakes" | "review" };

/** It is rated if it has a `length`. `note` says how it counted. */
type Exercise = Position & {
  start: number;
  assignment: Assignment;
  length: number | null;
  clean: boolean;
  done: boolean;
  note: string;
  /** What the coach said to the move that solved it. */
  closing?: Remark;
};

/** What a source says around an exercise, and what it does with the result. */
type Course = {
  title: string;
  text: string;
  prompt?: Remark;
  /** A lesson's id, and the index of its step. */
  step?: [string, number];
  next?: { label: string; source: Drill };
  /** A quiet line under the text, while the exercise counts. */
  aside?: string;
  /** What the exercise counts as, if it counts at all. */
  attempt?: (Pick<Effort, "id" | "kind"> & { cost: string }) | null;
  find(signal: AbortSignal): Promise<Exercise | undefined>;
  /** Told of each state of an open exercise. */
  keep?(exercise: Exercise): void;
  skip?(exercise: Exercise): void;
  /** Told of the slip or help that spoils the exercise. Like `finish`, it gives the note. */
  fail?(exercise: Exercise): Promise<string>;
  finish?(exercise: Exercise, isUnaided: boolean): Promise<string>;
};

type Aid =
  | "slip"
  | "hint"
  | "solution"
  | "warning"
  | "threats"
  | "undo"
  | "analysis"
  | "review"
  | "computer"
  | "puzzle";

/** Help with a position, or `within` the attempt of that id, or both. */
type Assistance = { aid: Aid; position?: Position; within?: string };

/** One go at a game or an exercise. It is stored, so its fields stay as they are. */
type Effort = {
  id: string;
  kind: "game" | "puzzle" | "mistake" | "lesson";
  /** The position that help must keep away from, while there is one. */
  position: Position | null;
  /** It is `over` once it has counted. */
  standing: "unaided" | "over" | Aid;
};

/** The attempt that a tab holds, what help would cost it in words, and the taking of that cost. */
type Stake = { id: string; cost: string; forfeit(aid: Aid): unknown };

/** The steps of a lesson that are solved, and the one that was left, by their positions' keys. */
type LessonPlace = { solved: string[]; left: { step: string; moves: number[] } | null };

type Mistake = { position: Position; assignment: Assignment };

/** It is stored, so its fields stay as they are. */
type Progress = {
  games: Rating | null;
  puzzles: Rating | null;
  /** The games that an earlier version was going to rate. The attempts have taken them over. */
  unaided: string[];
  /** The reviewed games, the newest last, with the person's mistakes in each. */
  studied: { key: string; faults: { label: string; lesson: string | null }[] }[];
  /** Those that are yet to be solved, the next first. */
  mistakes: Mistake[];
  /** The ids of the lessons that are done. */
  lessons: string[];
  /** By the ids of the lessons that are under way. */
  places: Record<string, LessonPlace>;
};

/** What one tab shows. It outlasts a reload. */
type State = {
  mode: ModeName;
  entry: Entry;
  /** The setup of the next match, where it differs from this one's. */
  next: Setup | null;
  /** `source` names the position that the analysis was opened from. */
  analysis: Line & { source: string };
  editor: { stacks: number[][]; brush: number };
  review: Subject | null;
  puzzle: Puzzle | null;
  practice?: { source: Drill; exercise: Exercise | null };
  /** The topic or the mistake that the Puzzles tab shows in place of a puzzle, until it is left. */
  drill?: State["practice"];
  /** The room that is being followed. */
  room?: string;
  /** A room with a free seat that the visitor only wants to watch. */
  watchedRoom?: string;
  /** The tournament that is shown, by its id or its code. */
  tournament?: string;
  /** The quick match that this tab waits for, and the rooms that the person had before. */
  seek?: { id: string; wish: SeekWish; rooms: string[] };
  /** Whether the match has been shown in Play, so that its clocks run in every tab of the page. */
  isPlaying: boolean;
};

/** It gets the button that asked for it, if one did. */
type Task = (button?: HTMLButtonElement) => unknown;

/** One of the page's tabs. Its tasks change the state; the app then has it draw the state. */
interface Mode {
  /** What the buttons of its panel do, by their `data-action`. */
  actions: Record<string, Task>;
  /** The line on the board, which an analysis starts from. */
  line(): Line;
  /** The parameters of a link that shows what the board shows. */
  link(): LinkParts;
  /** Gets ready to take over from the tab that is open. */
  enter?(from: Mode): void | Promise<void>;
  /** The help that it gives just by being shown. */
  gives?(): Assistance;
  stake?(): Stake | undefined;
  /** Answers the choice of a column. `row` is that of a disc under the pointer. */
  choose(column: number, row?: number): Promise<unknown>;
  draw(): Promise<void>;
}

type LinkParts = Position & {
  mode: Exclude<ModeName, "editor" | "practice" | "tournament">;
  room?: string;
  tournament?: string;
  players?: string;
  extras?: Record<string, string | number | boolean | null | undefined>;
};

type Mark = Disc & {
  kind: "target" | "step" | "badge" | "cell" | "frame";
  text: string;
  tone?: string;
};
/** `short` stands in for `text` where the columns are narrow. */
type ColumnLabel = { text: string; short: string; spoken: string; tone: string; best: boolean };

type Preferences = {
  theme: string;
  scheme: string;
  sound: boolean;
  shortcuts: boolean;
  threats: boolean;
  hintSteps: boolean;
  warnings: boolean;
  /** What the visitor is called in rooms. */
  name: string;
};
