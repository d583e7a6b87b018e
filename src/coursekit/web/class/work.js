// What one student's record says of one exercise.
import { answerText } from "../progress/course.js";
import { withTries } from "../progress/saved.js";
import { passedAnswer } from "../progress/store.js";

export const OUTCOMES = ["first time", "later", "after the solution", "not solved", "not tried"];

const isRight = ({ verdict }) => verdict === "correct";

// Tries after the first right one are exploring or revising, and count for nothing here.
export function countedTries(record) {
  const tries = record ? (withTries(record).tries ?? []) : [];
  const right = tries.findIndex(isRight);
  return right < 0 ? tries : tries.slice(0, right + 1);
}

// Work saved before tries were kept counts as solved later, since nothing says that it was at once.
export function outcome(record) {
  const tries = countedTries(record);
  if (!record?.solved) return tries.length || record?.answer.trim() ? "not solved" : "not tried";
  const right = tries.find(isRight);
  if (right?.revealed) return "after the solution";
  return right && tries.length === 1 && !right.carried ? "first time" : "later";
}

export const mistakesIn = (record) => [...new Set(countedTries(record).map(({ mistake }) => mistake?.slice(0, 200)))].filter(Boolean);

// The answer that belongs with the outcome: a right one if it is solved. Where there is none, a `remark` says why.
export function answerIn(exercise, record) {
  const answer = record?.solved ? passedAnswer(record) : (record?.answer ?? "");
  if (answer !== undefined) return { answer: answerText(exercise, answer) };
  const varied = countedTries(record).find(isRight)?.variant;
  return { answer: "", remark: varied ? "(solved with other numbers)" : "(the right answer was not kept)" };
}
