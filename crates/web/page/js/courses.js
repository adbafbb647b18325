// Where exercises come from: a lesson, a topic, one's own mistakes, or a move under review.

/** @import { App } from "./app.js" */
import { forgetAttempt } from "./attempts.js";
import { ask } from "./engine.js";
import { endStep, leaveStep, movesLeft, openSteps, stepToResume } from "./lesson-progress.js";
import { keyOf, positionAt } from "./positions.js";
import { progress, rate, settleMistake } from "./progress.js";
import { Refused } from "./refusals.js";
import { costOfHelp, countSolved, endStreak, puzzleKey, record, streakWords } from "./streak.js";
import { counted } from "./words.js";

/** @type {Lesson[] | undefined} */
let known;

export async function lessons() {
  known ??= await ask("lessons", {});
  return known;
}

/** @type {(position: Position, assignment: Assignment, length?: number | null) => Exercise} */
export const exerciseOf = (position, assignment, length = null) => ({
  ...position,
  moves: [...position.moves],
  start: position.moves.length,
  assignment,
  length,
  clean: true,
  done: false,
  note: "",
});

/** The exercise as it was set, whatever has been played since. @param {Exercise} exercise */
export const startOf = (exercise) => positionAt(exercise, exercise.start);

/** @type {(app: App, source: Drill, exercise: Exercise | null) => Promise<Course>} */
export async function courseOf(app, source, exercise) {
  if ("lesson" in source) return lessonCourse(await lessons(), source, Boolean(exercise?.done));
  if ("topic" in source) return topicCourse(app, source, exercise);
  return source.own === "mistakes" ? mistakesCourse(source, exercise) : reviewCourse();
}

/** @type {(all: Lesson[], id: string) => Lesson} */
function lessonNamed(all, id) {
  const lesson = all.find((lesson) => lesson.id === id);
  if (!lesson) throw new Refused(`there is no lesson “${id}”`);
  return lesson;
}

/** @type {(lesson: Lesson) => Drill} */
const resumed = (lesson) => ({ lesson: lesson.id, step: stepToResume(lesson) });

/** A lesson at the step where it was left. @param {string} id */
export const lessonDrill = async (id) => resumed(lessonNamed(await lessons(), id));

/** The last step leads back to any that keeps the lesson from its tick. @type {(all: Lesson[], lesson: Lesson, step: number, isDone: boolean) => Course["next"]} */
function afterStep(all, lesson, step, isDone) {
  const { id, steps } = lesson;
  if (step + 1 < steps.length)
    return { label: "Next step", source: { lesson: id, step: step + 1 } };
  const [open] = openSteps(lesson);
  if (isDone && !progress().lessons.includes(id))
    return { label: `Solve step ${open + 1}`, source: { lesson: id, step: open } };
  const following = all[all.indexOf(lesson) + 1];
  return following && { label: "Next lesson", source: resumed(following) };
}

/** @type {(all: Lesson[], source: { lesson: string, step: number }, isDone: boolean) => Course} */
function lessonCourse(all, { lesson: id, step }, isDone) {
  const lesson = lessonNamed(all, id);
  const { position, assignment, prompt } = lesson.steps[step];
  const key = `lesson:${id}:${keyOf(position)}`;
  return {
    title: `${lesson.title}: step ${step + 1} of ${lesson.steps.length}`,
    text: lesson.idea,
    prompt,
    step: [id, step],
    next: afterStep(all, lesson, step, isDone),
    attempt: {
      id: key,
      kind: "lesson",
      cost: "This gives the step away, so it will not count towards the lesson’s tick.",
    },
    async find() {
      const moves = movesLeft(lesson, step);
      if (!moves) forgetAttempt(key);
      return { ...exerciseOf(position, assignment), moves: [...(moves ?? position.moves)] };
    },
    keep: ({ moves }) => leaveStep(lesson, step, moves),
    async finish(_, isUnaided) {
      endStep(lesson, step, isUnaided);
      if (isUnaided || progress().lessons.includes(id) || !openSteps(lesson).includes(step))
        return "";
      return "Solve this step once more by yourself, and it counts towards the lesson’s tick.";
    },
  };
}

/** @type {(exercise: Exercise, solved: boolean) => Promise<string>} */
async function ratePuzzle({ assignment, length }, solved) {
  if (length === null) return "";
  return `Your puzzle rating is ${await rate("puzzles", { puzzle: { assignment, length, solved } })}.`;
}

/** @type {(app: App, source: { topic: string | null, defend: boolean }, exercise: Exercise | null) => Course} */
function topicCourse(app, source, exercise) {
  return {
    title: "Puzzles by topic",
    text: "One move is right. Every other gives away the win or the draw.",
    aside: `Your streak is ${record().streak}.`,
    next: { label: "Next puzzle", source },
    attempt: exercise && {
      id: puzzleKey(startOf(exercise)),
      kind: "puzzle",
      cost: costOfHelp(exercise.length !== null),
    },
    async find(signal) {
      const wish = { theme: source.topic, defend: source.defend, seed: app.seed() };
      const { position, assignment, length } = await ask("themed", wish, signal);
      return exerciseOf(position, assignment, length);
    },
    async fail(exercise) {
      const ended = record().streak > 0 ? `That ends your streak of ${record().streak}. ` : "";
      endStreak();
      return ended + (await ratePuzzle(exercise, false));
    },
    async finish(exercise, isUnaided) {
      countSolved(isUnaided);
      return isUnaided ? `${streakWords()} ${await ratePuzzle(exercise, true)}` : "";
    },
  };
}

/** @type {(position: Position) => string} */
const mistakeKey = (position) => `mistake:${keyOf(position)}`;

/** @type {(source: Drill, exercise: Exercise | null) => Course} */
function mistakesCourse(source, exercise) {
  const { mistakes } = progress();
  /** @type {(exercise: Exercise, solved: boolean) => Promise<string>} */
  const settle = async (exercise, solved) => {
    settleMistake(startOf(exercise), solved);
    return solved ? "It will not come back." : "This one will come back.";
  };
  return {
    title: `Your own mistakes: ${counted(mistakes.length, "position")} to solve`,
    text: "This is from one of your games. It comes back until you solve it without a slip or a hint.",
    next: mistakes.length > 0 ? { label: "Next mistake", source } : undefined,
    attempt: exercise && {
      id: mistakeKey(startOf(exercise)),
      kind: "mistake",
      cost: "This gives the answer away, so this mistake will come back.",
    },
    async find() {
      const [first] = progress().mistakes;
      if (first) forgetAttempt(mistakeKey(first.position));
      return first && exerciseOf(first.position, first.assignment);
    },
    skip: (exercise) => settleMistake(startOf(exercise), false),
    fail: (exercise) => settle(exercise, false),
    finish: settle,
  };
}

/** @returns {Course} */
const reviewCourse = () => ({
  title: "Find the better move",
  text: "This is the position before the move. Your game stays as it is.",
  find: async () => undefined,
});
