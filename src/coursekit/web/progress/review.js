// The Review page: a few exercises that are due again, shown blank.
import { button, count, element, messageLine } from "../exercise/dom.js";
import { practise } from "../exercise/practice.js";
import { host, loadVersions } from "../exercise/site.js";
import { exercises, linkTo } from "./course.js";
import { BLANK, withTries } from "./saved.js";
import { load } from "./store.js";

const SET_SIZE = 6;

// Why an exercise is due, and since when.
function standing({ tries = [], revealed, updated }) {
  const last = tries.at(-1) ?? { at: updated };
  const shaky = (reason) => ({ shaky: true, since: last.at, reason });
  if (last.verdict === "incorrect") return shaky("Your last try was not right.");
  if (last.revealed) return shaky("You solved this after seeing the solution.");
  if (!last.verdict) return revealed ? shaky("You read the solution to this.") : null;
  return { shaky: false, since: last.at, reason: `You last solved this on ${new Date(last.at).toLocaleDateString(undefined, { dateStyle: "long" })}.` };
}

// The shaky ones come first, taking the lessons in turn; then those solved longest ago.
function due() {
  const known = [...exercises.values()].map((exercise) => ({ exercise, ...standing(withTries(load(exercise.id) ?? BLANK)) }));
  const oldestFirst = known.filter(({ reason }) => reason).sort((a, b) => a.since - b.since);
  const shaky = oldestFirst.filter(({ shaky }) => shaky);
  const turn = (one) => shaky.filter(({ exercise }) => exercise.lesson === one.exercise.lesson).indexOf(one);
  return [...shaky.toSorted((a, b) => turn(a) - turn(b)), ...oldestFirst.filter(({ shaky }) => !shaky)];
}

function question({ exercise: { id, lesson, anchor, heading }, reason }) {
  const place = element("p", {}, "Loading…");
  const link = linkTo(lesson, anchor, element("span", {}, `${lesson.title}: `, element("span", { innerHTML: heading })));
  const source = element("p", { className: "ck-source" }, `${reason} It is taught in `, link, ".");
  loadVersions(lesson.url, id).then(
    ([first, ...variants]) => practise(place, variants.length ? variants : [first], host),
    (error) => (place.textContent = `${error.message} Reload the page to try again.`),
  );
  return element("div", {}, source, place);
}

export function mountReview(root) {
  const seen = new Set();
  const said = messageLine({ tabIndex: -1 });
  function draw() {
    const all = due();
    if (all.every(({ exercise }) => seen.has(exercise))) seen.clear();
    const set = all.filter(({ exercise }) => !seen.has(exercise)).slice(0, SET_SIZE);
    for (const { exercise } of set) seen.add(exercise);
    said.textContent = set.length ? `${count(set.length, "question")} from the lessons that you have begun.` : "Nothing is due yet. Answer some exercises in a lesson, and they will come back here.";
    const another = button("Another set", () => (draw(), said.focus()));
    root.replaceChildren(said, ...set.map(question), ...(set.length ? [another] : []));
  }
  root.classList.add("ck", "ck-review");
  draw();

  const sheet = document.querySelector(".revision-sheet");
  sheet?.before(element("p", { className: "ck-review" }, button("Print the revision sheet", () => print())));
}
