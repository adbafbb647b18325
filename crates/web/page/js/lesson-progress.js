// How far each lesson has got. A step goes by its position, which outlasts a change of the lessons.

import { keyOf } from "./positions.js";
import { changeProgress, progress } from "./progress.js";

/** @type {(lesson: Lesson) => LessonPlace} */
const placeIn = ({ id }) => progress().places[id] ?? { solved: [], left: null };

/** @type {(lesson: Lesson, place: LessonPlace) => void} */
const keepPlace = ({ id }, place) =>
  changeProgress({ places: { ...progress().places, [id]: place } });

/** The steps that are yet to be solved. @param {Lesson} lesson */
export function openSteps(lesson) {
  const { solved } = placeIn(lesson);
  return lesson.steps.flatMap(({ position }, step) =>
    solved.includes(keyOf(position)) ? [] : step,
  );
}

/** The moves with which this step was left, if it was. @type {(lesson: Lesson, step: number) => number[] | undefined} */
export function movesLeft(lesson, step) {
  const { left } = placeIn(lesson);
  return left?.step === keyOf(lesson.steps[step].position) ? left.moves : undefined;
}

/** The step that was left, or else the first that is open. @param {Lesson} lesson */
export const stepToResume = (lesson) =>
  [...lesson.steps.keys()].find((step) => movesLeft(lesson, step)) ?? openSteps(lesson)[0] ?? 0;

/** @type {(lesson: Lesson, step: number, moves: number[]) => void} */
export const leaveStep = (lesson, step, moves) =>
  keepPlace(lesson, {
    ...placeIn(lesson),
    left: { step: keyOf(lesson.steps[step].position), moves },
  });

/** The lesson is ticked once every step is solved. @type {(lesson: Lesson, step: number, isSolved: boolean) => void} */
export function endStep(lesson, step, isSolved) {
  const added = isSolved ? [keyOf(lesson.steps[step].position)] : [];
  keepPlace(lesson, { solved: [...new Set([...placeIn(lesson).solved, ...added])], left: null });
  if (openSteps(lesson).length > 0) return;
  const { lessons, places } = progress();
  delete places[lesson.id];
  changeProgress({ lessons: [...new Set([...lessons, lesson.id])], places });
}
