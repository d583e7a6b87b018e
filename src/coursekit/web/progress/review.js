// The Review page: a few exercises that are due again, shown blank.
import { button, count, element, messageLine } from "../exercise/dom.js";
import { practise } from "../exercise/practice.js";
import { host, loadVersions } from "../exercise/site.js";
import { exercises, linkTo } from "./course.js";
import { BLANK, withTries } from "./saved.js";
import { standing } from "./schedule.js";
import { load, watch } from "./store.js";

const SET_SIZE = 6;

const day = (time) => new Date(time).toLocaleDateString(undefined, { dateStyle: "long" });
const moment = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "long", timeStyle: "short" });

const REASONS = {
  read: () => "You read the solution to this.",
  wrong: () => "Your last try was not right.",
  helped: () => "You solved this after seeing the solution.",
  solved: ({ solvedAt }) => `You last solved this on ${day(solvedAt)}.`,
};

// The exercises that have been tried: those that are due, in the order of asking, and the rest, soonest first.
function queues() {
  const now = Date.now();
  const all = [...exercises.values()].map((exercise) => ({ exercise, ...standing(withTries(load(exercise.id) ?? BLANK), now) }));
  const tried = all.filter(({ why }) => why).sort((a, b) => a.due - b.due);
  const due = tried.filter(({ due }) => due <= now);
  // The shaky ones come first, taking the lessons in turn.
  const shaky = due.filter(({ why }) => why !== "solved");
  const turn = (one) => shaky.filter(({ exercise }) => exercise.lesson === one.exercise.lesson).indexOf(one);
  return {
    due: [...shaky.toSorted((a, b) => turn(a) - turn(b)), ...due.filter(({ why }) => why === "solved")],
    later: tried.filter(({ due }) => due > now),
  };
}

function question(one) {
  const { id, lesson, anchor, heading } = one.exercise;
  const place = element("p", {}, "Loading…");
  const link = linkTo(lesson, anchor, element("span", {}, `${lesson.title}: `, element("span", { innerHTML: heading })));
  const source = element("p", { className: "ck-source" }, `${REASONS[one.why](one)} It is taught in `, link, ".");
  loadVersions(lesson.url, id).then(
    ([first, ...variants]) => practise(place, variants.length ? variants : [first], host, { original: !variants.length }),
    (error) => (place.textContent = `${error.message} Reload the page to try again.`),
  );
  return element("div", {}, source, place);
}

function summary({ due, later }, shown = Infinity) {
  if (due.length) return `${count(due.length, "question")} due.${due.length > shown ? ` Here ${shown === 1 ? "is" : "are"} ${shown}.` : ""}`;
  if (later.length) return `Nothing is due. The next question comes back on ${moment(later[0].due)}.`;
  return "Nothing is due yet. Answer some exercises in a lesson, and they will come back here.";
}

export function mountReview(root) {
  const seen = new Set();
  const said = messageLine({ tabIndex: -1 });
  let set = [];

  function nextSet(queue) {
    if (queue.every(({ exercise }) => seen.has(exercise))) seen.clear();
    const chosen = queue.filter(({ exercise }) => !seen.has(exercise)).slice(0, SET_SIZE);
    for (const { exercise } of chosen) seen.add(exercise);
    return chosen;
  }

  function draw(early = false) {
    const { due, later } = queues();
    set = nextSet(early ? later : due);
    said.textContent = early ? `${count(set.length, "question")}, ahead of time.` : summary({ due, later }, set.length);
    const redraw = (label, early) =>
      button(label, () => {
        draw(early);
        said.focus();
      });
    const onward = set.length ? [redraw("Another set", false)] : later.length ? [redraw("Practise anyway", true)] : [];
    // After a reload these questions may be gone, and the old place would be far down the revision sheet.
    if (set.length) history.scrollRestoration = "manual";
    root.replaceChildren(said, ...set.map(question), ...onward);
  }
  root.classList.add("ck", "ck-review");
  draw();
  // Questions on show are never taken away.
  watch(() => set.length || draw());
  addEventListener("coursekit-solved", () => (said.textContent = summary(queues())));

  const sheet = document.querySelector(".revision-sheet");
  sheet?.before(element("p", { className: "ck-review" }, button("Print the revision sheet", () => print())));
}
