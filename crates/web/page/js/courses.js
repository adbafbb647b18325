// Where exercises come from: a lesson, a topic, one's own mistakes, or a move under review.

/** @import { App } from "./app.js" */
import { ask } from "./engine.js";
import { positionAt } from "./positions.js";
import { noteLesson, progress, rate, settleMistake } from "./progress.js";
import { Refused } from "./refusals.js";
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

/** @type {(app: App, source: Drill) => Promise<Course>} */
export async function courseOf(app, source) {
  if ("lesson" in source) return lessonCourse(await lessons(), source);
  if ("topic" in source) return topicCourse(app, source);
  return source.own === "mistakes" ? mistakesCourse(source) : reviewCourse();
}

/** @type {(all: Lesson[], source: { lesson: string, step: number }) => Course} */
function lessonCourse(all, { lesson: id, step }) {
  const index = all.findIndex((lesson) => lesson.id === id);
  if (index < 0) throw new Refused(`there is no lesson “${id}”`);
  const { title, idea, steps } = all[index];
  const { position, assignment, prompt, point } = steps[step];
  const [isLast, following] = [step + 1 === steps.length, all[index + 1]];
  const onwards = following && { label: "Next lesson", source: { lesson: following.id, step: 0 } };
  return {
    title: `${title}: step ${step + 1} of ${steps.length}`,
    text: idea,
    prompt,
    point,
    next: isLast ? onwards : { label: "Next step", source: { lesson: id, step: step + 1 } },
    find: async () => exerciseOf(position, assignment),
    finish: () => isLast && noteLesson(id),
  };
}

/** @type {(app: App, source: { topic: string | null, defend: boolean }) => Course} */
function topicCourse(app, source) {
  return {
    title: "Puzzles by topic",
    text: "One move is right. Every other gives away the win or the draw.",
    next: { label: "Next puzzle", source },
    async find(signal) {
      const wish = { theme: source.topic, defend: source.defend, seed: app.seed() };
      const { position, assignment, length } = await ask("themed", wish, signal);
      return exerciseOf(position, assignment, length);
    },
    async settle({ assignment, length }, solved) {
      if (length === null) return "";
      return `Your puzzle rating is ${await rate("puzzles", { puzzle: { assignment, length, solved } })}.`;
    },
  };
}

/** @type {(source: Drill) => Course} */
function mistakesCourse(source) {
  const { mistakes } = progress();
  return {
    title: `Your own mistakes: ${counted(mistakes.length, "position")} to solve`,
    text: "This is from one of your games. It comes back until you solve it without a slip or a hint.",
    next: mistakes.length > 0 ? { label: "Next mistake", source } : undefined,
    async find() {
      const [first] = progress().mistakes;
      return first && exerciseOf(first.position, first.assignment);
    },
    skip: (exercise) => settleMistake(positionAt(exercise, exercise.start), false),
    async settle(exercise, solved) {
      settleMistake(positionAt(exercise, exercise.start), solved);
      return solved ? "It will not come back." : "This one will come back.";
    },
  };
}

/** @returns {Course} */
const reviewCourse = () => ({
  title: "Find the better move",
  text: "This is the position before the move. Your game stays as it is.",
  find: async () => undefined,
});
