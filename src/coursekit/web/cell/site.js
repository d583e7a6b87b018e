// A lesson's cells. Each run sees the cells above as they now stand, and leaves nothing behind.
import { element, markBusy, printedSoFar } from "../exercise/dom.js";
import { loadEditor } from "../exercise/site.js";
import { askToKeep } from "../progress/keep.js";
import { sample } from "../progress/saved.js";
import { load, savedIds } from "../progress/store.js";
import { callPython, warmPython, whenPythonIsKept } from "../python/client.js";
import { offerOwnNotebook } from "./download.js";
import { cellOutput } from "./output.js";
import { solvedFunctions } from "./solved.js";
import { cellEditor } from "./view.js";

const RUNNER = "coursekit.cells.running";

// A cell's `draw` is the code and the seed with which it drew unseeded random numbers. Run again for a cell
// below, it is given that seed, and so draws the same ones.
const newSeed = () => crypto.getRandomValues(new Uint32Array(1))[0];
const PAGE_SEED = newSeed();
const seedOf = ({ draw }, source) => (draw?.source === source ? draw.seed : null);
// All that a cell's output depends on, given the code of each cell down to it.
const versionOf = (cells, sources) => JSON.stringify(cells.map((cell, index) => [sources[index], seedOf(cell, sources[index])]));

// `above` lists the cells before this one. `refresh` tells them all that some code has changed.
function mountCell(root, above, refresh) {
  const { cell: id = root.dataset.notebookCell, key } = root.dataset;
  const { unseen, imports, seconds } = JSON.parse(key);
  const own = { id, imports };
  if (!root.dataset.cell) {
    const original = root.querySelector(".cell_input pre").textContent.trimEnd();
    const showAge = () => root.toggleAttribute("data-stale", above.some((cell) => cell.source() !== cell.original || seedOf(cell, cell.original)));
    return { ...own, unseen, original, source: () => original, showAge, restore() {} };
  }

  const notice = root.querySelector(".ck-cell-notice");
  const show = cellOutput(root, notice);
  const editor = cellEditor(root, { loadEditor, onEdit: refresh, onReach: getReady });
  const cell = { ...own, ...editor, unseen, showAge };
  const chain = [...above, cell];
  const sourcesNow = () => chain.map(({ source }) => source());
  const codeNow = () => versionOf(chain, sourcesNow());
  const originalCode = versionOf(chain, chain.map(({ original }) => original));
  let [shownCode, running] = [originalCode, null];

  function showAge() {
    if (shownCode !== originalCode && codeNow() === originalCode) {
      shownCode = originalCode;
      show(null);
    }
    root.toggleAttribute("data-stale", shownCode !== codeNow());
  }

  const steps = () =>
    chain
      .flatMap((each) => [...each.unseen.map((source) => ({ source })), { source: each.source(), cell: each }])
      .map((step, index) => ({ ...step, seed: seedOf(step.cell ?? {}, step.source) ?? PAGE_SEED + index }))
      .slice(0, -1);

  function call(target, argument, options, before = steps()) {
    const setup = before.map(({ source, seed }) => ({ target: `${RUNNER}:run_above`, argument: { source, seed } }));
    return callPython(target, argument, { untrusted: true, seconds, setup, imports: [RUNNER, ...above.flatMap((each) => each.imports), ...imports], ...options });
  }

  // The lesson's own code can be run ahead. A reader's runs only when asked.
  function getReady() {
    if (above.some((each) => each.source() !== each.original)) return warmPython();
    return call(null, null, { ahead: true }).catch(() => {});
  }

  async function run() {
    if (running) return;
    markBusy(root, (running = new AbortController()));
    delete root.dataset.state;
    const [sources, before, printed] = [sourcesNow(), steps(), printedSoFar()];
    const draw = (cell.draw = { source: cell.source(), seed: newSeed() });
    const onStatus = (text) => (notice.textContent = text || "Running…");
    let result, brokenAbove;
    // An edit can break its own cell or any below it. It takes the blame for code that is not on show.
    const firstEdit = before.findIndex(({ source, cell }) => cell && source !== cell.original);
    function onSetup(results) {
      // A cell above that shows other random numbers than it has just drawn is out of date.
      for (const { cell, source, seed } of before.filter((step, index) => step.cell && results[index].random)) {
        if (seedOf(cell, source) === null) cell.draw = { source, seed };
      }
      const broken = firstEdit >= 0 && before.find((_, index) => index >= firstEdit && !results[index].finished);
      if (broken) brokenAbove = (broken.cell ?? before[firstEdit].cell).id;
    }
    onStatus();
    try {
      const solved = root.classList.contains("ck-own-cell") ? await solvedFunctions(draw.source) : {};
      result = await call(`${RUNNER}:run`, { ...draw, solved }, { signal: running.signal, onStatus, onSetup, onMessage: printed.hear }, before);
    } catch (error) {
      brokenAbove = before[error.step]?.cell?.id;
      result = { error: error.message, printed: printed.text, retry: error.worthRetrying && run };
    }
    markBusy(root, (running = null));
    if (!result.random) cell.draw = null;
    shownCode = versionOf(chain, sources);
    show({ ...result, brokenAbove });
    refresh();
    editor.markLine(shownCode === codeNow() ? result.line : null);
    if (root.contains(document.activeElement)) notice.scrollIntoView({ block: "nearest" });
    if (cell.source() !== cell.original) askToKeep(root.querySelector(".ck-unsaved"));
  }

  root.querySelector("form").onsubmit = (event) => {
    event.preventDefault();
    run();
  };
  root.querySelector("[data-action=stop]").onclick = () => running?.abort();
  return Object.assign(cell, { getReady });
}

// An edit belongs to the code that it replaced. If a new edition has changed that code, it is shown apart.
function showOrphans(cells, last) {
  const lesson = cells[0].id.replace(/[^-]+$/, "");
  const records = savedIds().filter((id) => id.startsWith(lesson) && !cells.some((cell) => cell.id === id)).map(load);
  const texts = records.flatMap((record) => (record ? [record.answer, ...record.others] : [])).filter((text) => text.trim());
  if (!texts.length) return;
  const said = element("p", {}, "You edited cells that this edition of the lesson has changed. Your versions are kept here, and in what you export.");
  last.after(element("div", { className: "ck-orphans" }, said, ...texts.map(sample)));
}

export function mountCells() {
  const roots = [...document.querySelectorAll("[data-cell], [data-notebook-cell]")];
  const cells = [];
  const refresh = () => cells.forEach((cell) => cell.showAge());
  for (const root of roots) cells.push(mountCell(root, [...cells], refresh));
  if (!cells.length) return;
  for (const cell of cells) cell.restore();
  showOrphans(cells, roots.at(-1));
  offerOwnNotebook(cells);
  whenPythonIsKept(async () => {
    for (const cell of cells) await cell.getReady?.();
  });
}
