// A set as a student sees it, with Hand in.
import { button, count, element, labelled, messageLine, saveFile, say } from "../exercise/dom.js";
import { exerciseItem, exercises, score, scoreText } from "../progress/course.js";
import { fileText, readFile } from "../progress/file.js";
import { browserStore, canSave, isHeld, load, loadNote, merge, saveNote, savedIds } from "../progress/store.js";
import { tryMark } from "./identity.js";
import { rememberSet } from "./sets.js";
import { outcome } from "./work.js";

const AT_FAULT =
  "This browser’s storage is full or blocked, so work that you did in a lesson may be missing here. " +
  "Press Export under an exercise before you leave its lesson, then add that file here.";

// Tells this student's hand-ins from a namesake's. The signature stays in one browser, and the first try goes with an export.
function signed(student) {
  const signature = loadNote("student")?.signature ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  saveNote("student", { student, signature });
  const firstTries = savedIds().flatMap((id) => (load(id).tries ?? []).slice(0, 1).map((made) => [id, made]));
  const [first] = firstTries.sort(([, a], [, b]) => a.at - b.at);
  return { student, signature, began: first && tryMark(...first) };
}

// Returns the view's parts, and a function that brings them up to date.
export function studentView(set) {
  const { ids, title } = set;
  const known = ids.map((id) => exercises.get(id)).filter(Boolean);
  const remembered = rememberSet(set);
  const [total, list, notice] = [element("p", { className: "ck-total" }), element("ul", {}), messageLine()];
  const name = element("input", { type: "text", maxLength: 200, autocomplete: "name", value: loadNote("student")?.student ?? "" });
  const chooser = element("input", { type: "file", multiple: true, accept: ".json,application/json", hidden: true, onchange: addExports });
  const rescue = element("div", {}, element("p", { className: "ck-unsaved" }, AT_FAULT), button("Add an exported file", () => chooser.click()), chooser);
  const solved = () => scoreText(score(ids, load));
  const storageFails = () => !canSave() || ids.some(isHeld);

  function draw() {
    total.replaceChildren(element("strong", {}, solved()), " solved");
    list.replaceChildren(...known.map((exercise) => exerciseItem(exercise, load(exercise.id))));
    if (!remembered) for (const link of list.querySelectorAll("a")) link.search = new URLSearchParams({ set: set.address });
    rescue.hidden = !storageFails();
  }

  async function addExports() {
    const said = [];
    for (const file of [...chooser.files]) {
      try {
        const records = (await readFile(file)).records.filter(([id]) => ids.includes(id));
        for (const [id, record] of records) browserStore.save(id, merge(load(id), record));
        said.push(`Added ${count(records.length, "exercise")} of this set from ${file.name}.`);
      } catch (error) {
        said.push(`Could not add ${file.name}. ${error.message}`);
      }
    }
    chooser.value = "";
    draw();
    say(notice, said.join(" "));
  }

  function handIn({ evenIfEmpty = false } = {}) {
    const student = name.value.trim();
    if (!student) return say(notice, "Type your name first.");
    draw();
    const storageFailed = storageFails();
    const untried = known.filter(({ id }) => outcome(load(id)) === "not tried").length;
    if (untried === known.length && !evenIfEmpty) {
      const why = storageFailed ? AT_FAULT : "If you worked in another browser, export your work there, and import it on the Progress page.";
      const anyway = button("Save the empty file", () => handIn({ evenIfEmpty: true }));
      return say(notice, `Nothing was saved: this browser has none of your work on this set, so the file would be empty. ${why} `, anyway);
    }
    const records = ids.filter(load).map((id) => [id, { ...load(id), explanation: undefined }]);
    const fields = { ...signed(student), title, set: ids, handedIn: Date.now(), ...(storageFailed && { storageFailed }) };
    const file = `hand-in-${student.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60)}.json`;
    saveFile(file, fileText(records, fields), "application/json");
    const lacking = untried ? ` It has no work on ${count(untried, "exercise")}.` : "";
    const doubt = storageFailed ? " This browser’s storage is full or blocked: check that the list above shows all that you did." : "";
    say(notice, `Saved ${file}, with ${solved()} solved.${lacking}${doubt} Nothing has been sent: give that file to your lecturer.`);
  }

  const actions = element("div", { className: "ck-actions" }, element("button", { className: "ck-button ck-primary" }, "Hand in"));
  const form = element("form", {}, labelled("Your name", name), actions);
  form.onsubmit = (event) => {
    event.preventDefault();
    handIn();
  };
  draw();
  const missing = ids.length - known.length;
  const parts = [
    element("h2", {}, title || "Your set of exercises"),
    missing && element("p", { className: "ck-unsaved" }, `The link names ${count(missing, "exercise")} that this edition of the course does not have. It may be damaged or out of date.`),
    total,
    element("div", { className: "ck-lesson" }, list),
    rescue,
    form,
    notice,
  ];
  return { parts: parts.filter(Boolean), refresh: draw };
}
