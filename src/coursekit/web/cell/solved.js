// The student's solved functions, for the cell of their own at the end of a lesson.
import { loadScript } from "../assets.js";
import { load, passedAnswer } from "../progress/store.js";

// The last right answers, by module and id, for the functions that `source` names and those that they build on.
export async function solvedFunctions(source) {
  await loadScript("data/functions.js");
  const words = new Set(source.match(/\w+/g));
  const named = window.coursekitFunctions.filter(({ name }) => words.has(name));
  const wanted = new Set(named.filter(({ id }) => passedAnswer(load(id))).flatMap(({ id, earlier }) => [id, ...earlier]));
  const answers = {};
  for (const { id, module } of window.coursekitFunctions) {
    const answer = wanted.has(id) && passedAnswer(load(id));
    if (answer) (answers[module] ??= {})[id] = answer;
  }
  return answers;
}
