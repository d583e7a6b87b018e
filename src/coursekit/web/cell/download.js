// The lesson's notebook, with the reader's edits in its cells and their answers under its exercises.
import { element, saveFile } from "../exercise/dom.js";
import { load } from "../progress/store.js";
import { solvedFunctions } from "./solved.js";

const joined = (text) => [text ?? ""].flat().join("");
const titleOf = (exercise) => exercise.querySelector(".ck-exercise-title").textContent;
const VERDICTS = { correct: " (correct)", incorrect: " (not yet right)" };

function answerCell(exercise) {
  const { answer, verdict } = load(exercise.dataset.exercise) ?? {};
  if (!answer?.trim()) return [];
  const text = exercise.dataset.kind === "choice" ? `Option ${Number(answer) + 1}` : answer;
  // Indented, it stays text whatever it holds.
  const source = `**Your answer on the site**${VERDICTS[verdict] ?? ""}, to ${exercise.querySelector(".ck-eyebrow").textContent}:\n\n${text.replace(/^/gm, "    ")}`;
  return [{ cell_type: "markdown", id: `answer-${exercise.dataset.exercise}`.slice(0, 64), metadata: {}, source }];
}

const codeCell = (id, source) => ({ cell_type: "code", id, metadata: {}, source, outputs: [], execution_count: null });

// On the site, the reader's own cell sees the functions that they have solved.
async function functionsFor(source) {
  const answers = Object.values(await solvedFunctions(source)).flatMap(Object.entries);
  return answers.map(([id, answer]) => codeCell(`solved-${id}`.slice(0, 64), answer));
}

async function withOwnWork(notebook, cells) {
  const [unplaced, exercises] = [[...cells], [...document.querySelectorAll("[data-exercise]")]];
  const functions = await Promise.all(cells.map(({ original, source }) => (original || !source() ? [] : functionsFor(source()))));
  const functionsAbove = (cell) => functions[cells.indexOf(cell)];
  let edited = false;
  function answerTo(title) {
    const index = exercises.findIndex((root) => titleOf(root) === title);
    return index < 0 ? [] : answerCell(...exercises.splice(index, 1));
  }
  notebook.cells = notebook.cells.flatMap((stored) => {
    if (stored.cell_type !== "code") return [stored];
    // See coursekit/notebook/numbers.py.
    const answers = Object.keys(stored.metadata.exercises ?? {}).flatMap(answerTo);
    if (joined(stored.source).trim() !== unplaced[0]?.original.trim()) return [stored, ...answers];
    const cell = unplaced.shift();
    edited ||= cell.source() !== cell.original;
    // Output from the original code would be out of date.
    const outdated = !stored.metadata.exercises && { outputs: [], execution_count: null };
    return [...functionsAbove(cell), edited ? { ...stored, source: cell.source(), ...outdated } : stored, ...answers];
  });
  notebook.cells.push(...exercises.flatMap(answerCell));
  for (const cell of unplaced) {
    if (cell.source() !== cell.original) notebook.cells.push(...functionsAbove(cell), codeCell(cell.id.slice(-12), cell.source()));
  }
  return `${JSON.stringify(notebook, null, 1)}\n`;
}

export function offerOwnNotebook(cells) {
  const link = document.querySelector("a[data-lesson-download]");
  const offer = document.querySelector("[data-own-download]");
  if (!offer) return;
  offer.onclick = async () => {
    try {
      const notebook = await (await fetch(link.href, { cache: "no-cache" })).json();
      saveFile(`my-${link.pathname.split("/").pop()}`, await withOwnWork(notebook, cells), "application/x-ipynb+json");
    } catch {
      offer.append(element("small", { role: "alert" }, "The lesson could not be downloaded. This needs the site to be served, and a connection."));
    }
  };
}
