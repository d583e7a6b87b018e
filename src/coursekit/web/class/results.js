// A class's results: by exercise, and by student.
import { button, count, element, messageLine, saveFile, say } from "../exercise/dom.js";
import { score, scoreText } from "../progress/course.js";
import { sample } from "../progress/saved.js";
import { gradebook } from "./gradebook.js";
import { readHandIn, roll, setOf, tallyOf } from "./hand-ins.js";
import { countAsOne, sharingABrowser, studentsByName } from "./identity.js";
import { OUTCOMES, answerIn, mistakesIn, outcome } from "./work.js";

const MOST_FILES = 10_000;
const FILES_AT_ONCE = 200;
// Laying out the table takes far longer than reading the files.
const CELLS_AT_ONCE = 2000;
const NAMES_ON_SHOW = 8;

const row = (head, ...cells) => element("tr", {}, element("th", { scope: "row" }, head), ...cells.map((cell) => element("td", {}, cell)));

function table(caption, heads, body) {
  const head = element("thead", {}, element("tr", {}, ...heads.map((text) => element("th", { scope: "col" }, text))));
  return element("div", { className: "table-scroll", tabIndex: 0, role: "region", ariaLabel: caption }, element("table", {}, element("caption", {}, caption), head, body));
}

function mistake([name, makers]) {
  const summary = element("summary", {}, `${makers.length} ${name}`);
  return element("details", { open: makers.length <= NAMES_ON_SHOW }, summary, element("small", {}, makers.join("; ")));
}

function byExercise(students, set) {
  const rows = set.map((exercise) => {
    const { outcomes, mistakes } = tallyOf(exercise, students);
    return row(`${exercise.number} ${exercise.title}`, ...[...outcomes.values()].map(String), element("div", { className: "ck-mistakes" }, ...mistakes.map(mistake)));
  });
  return table("By exercise", ["Exercise", ...OUTCOMES.map((name, i) => (i < 3 ? `solved ${name}` : name)), "mistakes, and who made them"], element("tbody", {}, ...rows));
}

// One total for each set that the student handed in, as they saw it.
function totals({ sets, records }) {
  const lines = [...sets.values()].map(({ ids, title }, index) => {
    const name = sets.size > 1 ? `${title || `Set ${index + 1}`}: ` : "";
    return element("div", {}, name + scoreText(score(ids, (id) => records.get(id))));
  });
  return element("div", {}, ...lines);
}

function work({ set, records }, exercise) {
  if (!set.has(exercise.id)) return null;
  const record = records.get(exercise.id);
  const { answer, remark } = answerIn(exercise, record);
  function unfold({ target }) {
    const whole = sample(answer);
    target.replaceWith(whole);
    whole.focus();
  }
  const long = answer.length > 40 || answer.includes("\n");
  const shown = long ? button("Show answer", unfold) : answer && element("code", { translate: false }, answer);
  const slips = mistakesIn(record).map((name) => element("small", { className: "ck-slip" }, name));
  return element("div", {}, outcome(record), element("br", {}), remark ?? shown, ...slips);
}

function byStudent(students, set) {
  const body = element("tbody", {});
  const more = button("Show more students", () => {
    const next = students.slice(body.rows.length, body.rows.length + Math.ceil(CELLS_AT_ONCE / (set.length || 1)));
    body.append(...next.map((one) => row(one.label, totals(one), ...set.map((exercise) => work(one, exercise)))));
    more.hidden = body.rows.length === students.length;
  });
  more.onclick();
  return element("div", {}, table("By student", ["Student", "solved", ...set.map(({ number }) => number)], body), more);
}

// What the lecturer should know of who handed in what. Each remark is a list of parts.
function remarksOn(byName, redraw) {
  function doubt(one, other, reason) {
    const unite = button("Count as one student", () => {
      countAsOne(one, other);
      redraw();
    });
    return [`${one.file} and ${other.file} ${reason}. Both are counted. `, unite];
  }
  const students = byName.flat();
  const repeated = students.flatMap(({ handIns, file, student }) =>
    handIns.slice(0, -1).map((earlier) => [`${earlier.file} and ${file} are from one student, ${student}, who is counted once.`]),
  );
  const namesakes = byName.flatMap(([first, ...others]) =>
    others.map((other) => doubt(first, other, `both have the name ${other.student}, but nothing shows that they are from one student`)),
  );
  const renamed = sharingABrowser(students).map(([one, other]) => doubt(one, other, `came from one browser, with the names ${one.student} and ${other.student}`));
  const incomplete = students
    .filter(({ storageFailed }) => storageFailed)
    .map(({ file, student }) => [`${file} came from a browser whose storage was full or blocked, so it may lack some of the work that ${student} did.`]);
  return [...repeated, ...namesakes, ...renamed, ...incomplete];
}

export function resultsReader() {
  const [handIns, refusals] = [[], []];
  const notice = messageLine({ tabIndex: -1 });
  const [remarks, tables] = [element("ul", { className: "ck-remarks", tabIndex: 0, ariaLabel: "Files to look at" }), element("div", {})];

  function draw() {
    const byName = studentsByName(handIns);
    const students = roll(byName);
    const set = setOf(students);
    const said = [...remarksOn(byName, draw), ...refusals];
    if (remarks.contains(document.activeElement)) notice.focus();
    remarks.replaceChildren(...said.map((parts) => element("li", {}, ...parts)));
    const save = button("Download CSV", () => saveFile("class-results.csv", gradebook(students, set), "text/csv"));
    tables.replaceChildren(...(students.length ? [save, byExercise(students, set), byStudent(students, set)] : []));
    say(notice, `Showing ${count(students.length, "student")}.${said.length ? ` See below for ${count(said.length, "file")}.` : ""}`);
  }

  async function add(files) {
    if (files.length > MOST_FILES) return say(notice, `That is ${files.length} files, and the limit is ${MOST_FILES} at a time.`);
    for (let start = 0; start < files.length; start += FILES_AT_ONCE) {
      notice.textContent = `Reading file ${start + 1} of ${files.length}…`;
      const reading = files.slice(start, start + FILES_AT_ONCE).map((file) => readHandIn(file).catch((error) => `${file.name} was left out. ${error.message}`));
      for (const read of await Promise.all(reading)) {
        if (typeof read === "string") refusals.push([read]);
        else handIns.push(read);
      }
    }
    draw();
  }

  const chooser = element("input", { type: "file", multiple: true, accept: ".json,application/json" });
  chooser.onchange = () => add([...chooser.files]).finally(() => (chooser.value = ""));
  const root = element("div", {}, element("label", { className: "ck-drop" }, "Drop the handed-in files anywhere on this page, or choose them: ", chooser), notice, remarks, tables);
  addEventListener("dragover", (event) => root.isConnected && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!root.isConnected || !event.dataTransfer.files.length) return;
    event.preventDefault();
    add([...event.dataTransfer.files]);
  });
  return root;
}
