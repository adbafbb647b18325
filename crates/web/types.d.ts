// What the page keeps for itself. requests.d.ts has what it trades with the engine.

type Reply = { answer: unknown } | { error: string };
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
};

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
};

/** `start` counts the moves that were given; `clean` lasts until a slip or any help. */
type Puzzle = Position & { start: number; winIn: number | null; clean: boolean };
type ModeName = "play" | "analysis" | "editor" | "review" | "puzzles";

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
};

type Task = () => unknown;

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
  leave?(to: ModeName): void;
  /** Answers the choice of a column. `row` is that of a disc under the pointer. */
  choose(column: number, row?: number): Promise<unknown>;
  draw(): Promise<void>;
}

type LinkParts = Position & {
  mode: Exclude<ModeName, "editor">;
  players?: string;
  extras?: Record<string, string | number | boolean | null>;
};

type Mark = Disc & { kind: "target" | "step" | "badge"; text: string; tone?: string };
/** `short` stands in for `text` where the columns are narrow. */
type ColumnLabel = { text: string; short: string; spoken: string; tone: string; best: boolean };

type Preferences = { theme: string; scheme: string; sound: boolean; shortcuts: boolean };
