// The course's lessons and exercises, as coursekit/site/outline.py lists them, and what a record says of one.
import { element } from "../exercise/dom.js";

export const lessons = window.coursekitCourse.filter(({ exercises }) => exercises.length);
for (const lesson of lessons) {
  lesson.exercises.forEach((exercise, index) => Object.assign(exercise, { lesson, number: [lesson.number, index + 1].filter(Boolean).join(".") }));
}
export const exercises = new Map(lessons.flatMap((lesson) => lesson.exercises).map((exercise) => [exercise.id, exercise]));

export const linkTo = (lesson, anchor, text) => element("a", { href: `${document.documentElement.dataset.content_root}${lesson.url}#${anchor}` }, text);

// The one count of what is solved, for students and lecturers alike. It passes over ids that this edition does not have.
export function score(ids, recordOf) {
  const known = ids.filter((id) => exercises.has(id));
  return { solved: known.filter((id) => recordOf(id)?.solved).length, outOf: known.length };
}

export const scoreText = ({ solved, outOf }) => `${solved} of ${outOf}`;

const statusOf = (record) => (record?.solved ? "solved" : record ? "started" : "not started");

export function exerciseItem({ id, number, title, kind, lesson }, record) {
  const item = element("li", {}, linkTo(lesson, `${id}-exercise`, `${number} ${title}`), element("span", {}, `${kind} · ${statusOf(record)}`));
  item.dataset.status = statusOf(record);
  return item;
}

// An answer as its author would recognise it.
export const answerText = (exercise, answer) => (exercise?.kind === "choice" && /^\d+$/.test(answer) ? `option ${Number(answer) + 1}` : answer);
