// An exercise in a notebook, where the kernel runs Python and supplies the editor.
import { typeset } from "../typeset.js";
import { mountWithVariants } from "./practice.js";

const SILENT = "Waiting for the kernel, which may be busy with a cell.";
const PATIENCE_SECONDS = 3;

async function fetchEditor({ hub, ask }) {
  const { reply } = await ask(hub, { type: "editor" });
  const url = URL.createObjectURL(new Blob([reply], { type: "text/javascript" }));
  await import(url).finally(() => URL.revokeObjectURL(url));
  return globalThis.coursekitEditor;
}

// Says why answers are not being saved, in the exercise or in whichever variant has taken its place.
function showTrouble(cell, store) {
  let seen = "";
  function show({ scroll = false } = {}) {
    const notice = cell.querySelector(".ck-unsaved");
    if (notice.textContent !== store.unsaved) notice.textContent = store.unsaved;
    if (!scroll || seen === store.unsaved) return;
    seen = store.unsaved;
    if (seen) notice.scrollIntoView({ block: "nearest" });
  }
  show();
  cell.addEventListener("input", () => show({ scroll: true }));
  return store.watchTrouble(() => show({ scroll: cell.contains(document.activeElement) }));
}

export function mountLabExercise(root, model, kernel, store) {
  const cell = root.parentElement;
  async function judge(request, { seconds, signal, onStatus }) {
    // Code may rightly take all the time that it is allowed.
    const patience = PATIENCE_SECONDS + (root.dataset.kind === "code" ? seconds : 0);
    const timer = setTimeout(onStatus, 1000 * patience, SILENT);
    const { reply } = await kernel.ask(model, { type: "judge", request, seconds }, signal).finally(() => clearTimeout(timer));
    return reply;
  }
  const loadEditor = async () => globalThis.coursekitEditor ?? fetchEditor(kernel);
  const variants = async () =>
    [...cell.querySelectorAll("template")].map(({ content }) => () => {
      const variant = content.firstChild.cloneNode(true);
      typeset(variant);
      return variant;
    });
  for (const version of [cell, ...[...cell.querySelectorAll("template")].map(({ content }) => content)]) {
    // Below a long verdict, it would be out of sight of whoever is typing.
    version.querySelector(".ck-answer").after(version.querySelector(".ck-unsaved"));
  }
  store.refresh();
  const unmount = mountWithVariants(root, { judge, store, variants, loadEditor, warm() {} });
  const unwatch = showTrouble(cell, store);
  // An export may have been put in the folder without this window ever losing the focus.
  cell.onpointerenter = store.sync;
  return () => {
    unwatch();
    unmount();
  };
}
