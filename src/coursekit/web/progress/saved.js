// The saved record of one exercise or cell, as a page holds it.
import { button, element } from "../exercise/dom.js";
import { keepBoth, passedAnswer, sharedHistory } from "./store.js";

export const BLANK = { answer: "", verdict: null, solved: false, updated: 0, others: [] };
export const UNSAVED = "Your work is not being saved, because this browser’s storage is full or blocked.";

// A record from before tries were kept knows only how it last stood. That is `carried` over as a try.
export function withTries(record) {
  const verdict = record.verdict ?? (record.solved && "correct");
  return record.tries || !verdict ? record : { ...record, tries: [{ at: record.updated, verdict, carried: true }] };
}

// `starter` is the code that it opens with. That is saved as a blank, so that it never displaces real work.
export function savedWork(store, id, notice, starter = "") {
  const load = () => withTries(store.load(id) ?? BLANK);
  let record = load();
  const text = () => record.answer || starter;

  function save(whole) {
    const warning = store.save(id, whole) ? "" : (store.unsaved ?? UNSAVED);
    if (notice.textContent !== warning) notice.textContent = warning;
  }

  // Sets the answer, with its verdict if it has one. `updated` moves only when the answer does, as it decides a merge.
  function update({ answer: typed, ...changes }) {
    const [stored, answer] = [load(), typed === starter ? "" : typed];
    const updated = answer === stored.answer ? stored.updated : Math.max(Date.now(), stored.updated + 1);
    // Another tab may have saved an answer since this one last heard from it; that is kept too.
    const missed = stored.answer !== record.answer;
    const passed = passedAnswer(record) ?? passedAnswer(stored);
    const changed = { ...record, passed, explanation: undefined, ...changes, answer, updated };
    record = keepBoth(changed, missed ? stored : { ...BLANK, ...sharedHistory(stored, BLANK) });
    save(record);
  }

  // Adds tries, help opened or a right answer, and leaves the saved answer alone.
  function addHistory(news) {
    const withNews = (old) => ({ ...old, ...news, ...sharedHistory(old, { ...BLANK, ...news }) });
    record = withNews(record);
    save(withNews(load()));
  }

  // Work that an earlier page could not save is tried again, and still warned of.
  if (store.isHeld?.(id)) save(record);

  return {
    text,
    update,
    addHistory,
    record: () => record,
    reload: () => (record = load()),
    others: () => [...new Set([...record.others, record.passed ?? ""])].filter((other) => other && other !== starter && other !== record.answer),
    swapFor: (answer) => update({ answer, verdict: null, others: [record.answer, ...record.others] }),
  };
}

export const sample = (text) => element("samp", { tabIndex: 0, translate: false }, text);

// Fills a <details> with answers that were set aside.
export function listOthers(box, heading, answers, onUse, show = sample) {
  box.hidden = !answers.length;
  const rows = answers.map((answer) => element("div", {}, show(answer), button("Use this", () => onUse(answer))));
  box.replaceChildren(element("summary", {}, `${heading} (${answers.length})`), ...rows);
}
