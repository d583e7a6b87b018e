// A store of answers in the file beside the notebooks. The kernel writes it only if it is still as this page read it.
import { latestWins } from "../figure/latest.js";
import { fileText, readBytes } from "../progress/file.js";
import { merge } from "../progress/store.js";
import { GONE } from "./kernel.js";
import { heldAnswers } from "./unsaved.js";

const PATIENCE_MS = 2000;
const SILENT = "The kernel is not answering: it may be busy with a cell, or JupyterLab may have been stopped.";

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

// A progress file, or else one with no records and the `fault` that was found in it.
function opened(bytes) {
  try {
    return readBytes(bytes);
  } catch (error) {
    return { records: [], fault: error.message };
  }
}

export function answerFile({ hub, ask, gone, whenGone }) {
  const path = hub.get("answers_path");
  // Records that are in the file, and those that have yet to reach it.
  const [known, waiting] = [new Map(), new Map()];
  // The digests of exports. Each is merged once, or it would bring back answers that were cleared since.
  const merged = new Set();
  const [listeners, troubleListeners] = [new Set(), new Set()];
  const otherTabs = new BroadcastChannel(`coursekit:${path}`);
  const held = heldAnswers(path);
  const current = (id) => waiting.get(id) ?? known.get(id) ?? null;
  const announce = (id) => listeners.forEach((listener) => listener(id));
  let [obstacle, refusals, allHeld, overdue] = ["", [], true, null];

  // Makes a change to many records, then tells the exercises which are different.
  function changing(change) {
    const before = new Map([...known, ...waiting]);
    change();
    for (const [id, record] of new Map([...known, ...waiting])) {
      if (!same(record, before.get(id))) announce(id);
    }
  }

  function takeIn(records) {
    for (const [id, record] of records) waiting.set(id, current(id) ? merge(current(id), record) : record);
  }

  function takeInExport({ name, digest }, bytes) {
    if (merged.has(digest)) return;
    const { records, fault } = opened(bytes);
    if (fault) refusals.push(`${name} has not been merged with your answers. ${fault}`);
    else merged.add(digest);
    takeIn(records);
  }

  async function read() {
    const { reply: { revision, exports }, buffers } = await ask(hub, { type: "read", merged: [...merged] });
    const [file, displaced] = buffers.slice(0, 2).map(opened);
    if (revision && file.fault) throw new Error(`${file.fault} It has been left as it is. Mend or rename it.`);
    for (const digest of [file.merged ?? [], displaced.merged ?? []].flat()) merged.add(digest);
    refusals = [];
    changing(() => {
      for (const [id, record] of file.records) {
        if (waiting.has(id) && !same(record, known.get(id))) takeIn([[id, record]]);
        known.set(id, record);
      }
      takeIn(displaced.records);
      exports.forEach((listed, index) => takeInExport(listed, buffers[2 + index]));
    });
    return revision;
  }

  async function exchange() {
    const revision = await read();
    if (!waiting.size) return;
    const sent = new Map(waiting);
    const text = fileText(new Map([...known, ...sent]), merged.size ? { merged: [...merged] } : {});
    const { reply: written } = await ask(hub, { type: "write", revision, text });
    if (!written) return new Promise((resolve) => setTimeout(resolve, 200 * Math.random())).then(exchange);
    for (const [id, record] of sent) {
      known.set(id, record);
      if (waiting.get(id) !== record) continue;
      waiting.delete(id);
      held.release(id);
    }
    otherTabs.postMessage("written");
  }

  function trouble() {
    if (!obstacle) return refusals.join(" ");
    const meanwhile = allHeld ? "Meanwhile this browser keeps what you type." : "This browser cannot keep them either, so leave this page open.";
    return `Your answers are not being saved in ${path}. ${obstacle} ${meanwhile}`;
  }

  function report(error) {
    obstacle = !error ? "" : gone() ? GONE : error.message;
    for (const listener of troubleListeners) listener();
  }

  const { request: sync } = latestWins(async () => {
    await exchange().then(() => report(), report);
    clearTimeout(overdue);
    overdue = null;
    if (waiting.size && !obstacle) expectSave();
  });
  const expectSave = () => (overdue ??= setTimeout(report, PATIENCE_MS, new Error(SILENT)));

  function refresh() {
    changing(() => takeIn(held.collect()));
    sync();
  }

  otherTabs.onmessage = sync;
  addEventListener("focus", sync);
  whenGone(() => {
    otherTabs.onmessage = null;
    removeEventListener("focus", sync);
    sync();
  });

  const subscribe = (set) => (listener) => {
    set.add(listener);
    return () => set.delete(listener);
  };
  return {
    refresh,
    sync,
    load: current,
    save(id, typed) {
      const { record, kept } = held.hold(id, typed);
      allHeld = kept && (allHeld || !waiting.size);
      waiting.set(id, record);
      if (record !== typed) queueMicrotask(() => announce(id));
      expectSave();
      sync();
      return !obstacle;
    },
    watch: subscribe(listeners),
    watchTrouble: subscribe(troubleListeners),
    get unsaved() {
      return trouble();
    },
  };
}
