// The Progress page: each lesson's exercises, with export, import and reset.
import { setList } from "../class/set-list.js";
import { button, count, element, messageLine, say } from "../exercise/dom.js";
import { exerciseItem, exercises, lessons, score, scoreText } from "./course.js";
import { exportFile, importFile } from "./file.js";
import { AT_RISK, willBeKept } from "./keep.js";
import { UNSAVED, sample } from "./saved.js";
import { scriptButton } from "./script.js";
import { canSave, erase, isCell, load, savedIds, watch } from "./store.js";

const scoreOf = (some) => score(some.map(({ id }) => id), load);
const tally = (some) => scoreText(scoreOf(some));
const split = (some) => [false, true].map((optional) => some.filter((exercise) => exercise.optional === optional));

function contents(ids) {
  const cells = ids.filter(isCell).length;
  return `${count(ids.length - cells, "exercise")}${cells ? ` and ${count(cells, "edited cell")}` : ""}`;
}

function lessonRow({ title, exercises }, open) {
  const [main, optional] = split(exercises);
  const list = (some) => element("ul", {}, ...some.map((exercise) => exerciseItem(exercise, load(exercise.id))));
  const bar = element("progress", { max: main.length || 1, value: scoreOf(main).solved, ariaHidden: "true" });
  const summary = element("summary", {}, element("strong", {}, title), bar, element("span", {}, tally(main)));
  const further = optional.length ? [element("p", {}, `Going further: ${tally(optional)}`), list(optional)] : [];
  return element("details", { className: "ck-lesson", open }, summary, list(main), ...further);
}

// Work that has no row above: edited cells, and answers to exercises that this edition has retired.
function keptWork(heading, ids, label, open) {
  const texts = (record) => [...new Set([record.answer, record.passed ?? "", ...record.others])].filter((text) => text.trim());
  const rows = ids.filter((id) => texts(load(id)).length).map((id) => element("div", {}, element("p", {}, label(id)), ...texts(load(id)).map(sample)));
  return element("details", { className: "ck-kept", hidden: !rows.length, open }, element("summary", {}, `${heading} (${rows.length})`), ...rows);
}

export function mountProgress(root) {
  const [main, optional] = split([...exercises.values()]);
  const total = element("p", { className: "ck-total" });
  const [list, kept] = [element("div", {}), element("div", {})];
  const notice = messageLine();
  const warning = element("p", { className: "ck-unsaved" });
  const sets = setList();

  async function draw(message) {
    sets.refresh();
    const further = optional.length ? `, and ${tally(optional)} going further` : "";
    total.replaceChildren(element("strong", {}, tally(main)), ` main-line exercises solved${further}`);
    list.replaceChildren(...lessons.map((lesson, index) => lessonRow(lesson, list.children[index]?.open)));
    const unlisted = savedIds().filter((id) => !exercises.has(id));
    const retired = (id) => `${id}${load(id).solved ? " · solved" : ""}`;
    kept.replaceChildren(
      keptWork("Answers to exercises that are not in this edition", unlisted.filter((id) => !isCell(id)), retired, true),
      keptWork("Cells that you edited", unlisted.filter(isCell), (id) => `In ${id.split("--")[1]}`, kept.children[1]?.open),
    );
    if (message) say(notice, message);
    warning.textContent = !canSave() ? UNSAVED : savedIds().length && !(await willBeKept()) ? AT_RISK : "";
  }

  async function importChosen() {
    const [file] = chooser.files;
    if (!file) return;
    try {
      const { ids, differing } = await importFile(file);
      const unknown = ids.filter((id) => !isCell(id) && !exercises.has(id)).length;
      draw(
        `Imported ${contents(ids)}.` +
          (differing ? ` Answers differed for ${differing}: the later one is shown, and the other is kept under “Other saved answers”.` : "") +
          (unknown ? ` Kept below, though not in this edition of the course: ${unknown}.` : ""),
      );
    } catch (error) {
      draw(`Could not import ${file.name}. ${error.message} Nothing was changed.`);
    }
    chooser.value = "";
  }

  function exportAll() {
    const ids = exportFile();
    const said = ids.length ? `Exported ${contents(ids)}.` : "The file is empty: this browser has none of your work.";
    const rescue = " Storage is full or blocked, so recent work may be missing. Press Export under an exercise before you leave its lesson.";
    say(notice, said, canSave() ? "" : rescue);
  }

  function reset() {
    if (!confirm("Erase all your saved answers and code for this course? This cannot be undone, unless you have exported them.")) return;
    erase();
    draw("Your progress has been erased.");
  }

  const chooser = element("input", { type: "file", accept: ".json,application/json", hidden: true, onchange: importChosen });
  const actions = [button("Export", exportAll), button("Import", () => chooser.click()), scriptButton(root.dataset, notice), button("Reset", reset), chooser];
  root.classList.add("ck", "ck-progress");
  root.replaceChildren(total, element("div", { className: "ck-actions" }, ...actions), notice, warning, sets.list, list, kept);
  draw();
  watch(() => draw());
}
