// Brings one exercise to life. `host` is the site's or JupyterLab's way of reaching Python, storage and the editor.
import { listOthers, sample, savedWork } from "../progress/saved.js";
import { passedAnswer } from "../progress/store.js";
import { codeField } from "./code-field.js";
import { element, markBusy, printedSoFar } from "./dom.js";
import { explanationOf, mistakeName, verdictFrom } from "./explanation.js";
import { judgeNumber, judgeValue } from "./number.js";
import { showVerdict } from "./verdict.js";

// Each gives null where only Python can tell.
const INSTANT_JUDGES = {
  number: judgeNumber,
  choice: (picked, { answer }) =>
    picked === ""
      ? { state: "unread", message: "Choose an option first." }
      : { state: Number(picked) === answer ? "correct" : "incorrect", mistake: Number(picked) },
};

const judged = ({ state }) => (state === "correct" || state === "incorrect" ? state : null);

// How a wrong answer is put when the exercise is solved all the same, so that the two do not contradict each other.
const SOLVED_EARLIER = { badge: "Solved earlier", title: "This answer is not right." };
const SOLVED_SINCE = {
  badge: "Solved since",
  title: "Your earlier answer was not right.",
  aside: "You have since solved this exercise, on Review or with other numbers.",
};

function besideSolved({ solved, updated, tries = [] }, state) {
  if (!solved || state !== "incorrect") return null;
  return tries.some(({ at, verdict }) => verdict === "correct" && at > updated) ? SOLVED_SINCE : SOLVED_EARLIER;
}

export function mountExercise(root, host) {
  const part = (selector) => root.querySelector(selector);
  const { exercise: id, kind } = root.dataset;
  const { store } = host;
  const key = JSON.parse(root.dataset.key);
  const form = part("form");
  const field = form.elements.answer;
  const code = kind === "code" ? codeField(part(".ck-editor"), host.loadEditor) : null;
  const judgeAtOnce = (answer) => INSTANT_JUDGES[kind]?.(answer, key);
  const saved = savedWork(store, id, part(".ck-unsaved"), code?.starter);
  const others = element("details", { className: "ck-others", hidden: true });
  const lineage = element("p", { className: "ck-note ck-lineage" });
  const earlier = key.earlier ?? [];
  let running = null;

  const option = (answer) => root.querySelectorAll(".ck-option > span")[Number(answer)]?.cloneNode(true);

  function showRecord(verdict = saved.record().verdict) {
    if (verdict) root.dataset.state = verdict;
    else delete root.dataset.state;
    const badge = besideSolved(saved.record(), part(".ck-result").dataset.tone)?.badge ?? "Solved";
    Object.assign(part(".ck-solved"), { hidden: !saved.record().solved, textContent: badge });
    // The last right answer is worth offering back only if it was work to type.
    const answers = code ? saved.others() : saved.record().others;
    listOthers(others, "Other saved answers", answers, swapFor, (answer) => (kind === "choice" && option(answer) ? element("p", {}, option(answer)) : sample(answer)));
  }

  const show = (verdict) => showVerdict(root, { ...verdict, ...besideSolved(saved.record(), verdict.state) });

  function savedVerdict() {
    const { verdict: state, explanation } = saved.record();
    if (!state && !explanation) return {};
    const explained = verdictFrom(root, explanation);
    const bare = state ? { state, message: "This is your saved answer. Check it again for details." } : {};
    return judgeAtOnce(field.value) ?? (explained && judged(explained) === state ? explained : bare);
  }

  function showLineage() {
    const sentences = earlier.filter(({ direct }) => direct).flatMap(({ id, name, title }) => [
      element("code", {}, name),
      passedAnswer(store.load(id)) ? ` is your own, from “${title}”. ` : ` is ours, until you solve “${title}”. `,
    ]);
    lineage.replaceChildren(...sentences);
  }

  function restore() {
    const answer = saved.text();
    if (kind === "choice") for (const radio of field) radio.checked = radio.value === answer;
    else if (field.value !== answer) field.value = answer;
    code?.refresh();
    const verdict = savedVerdict();
    part(".ck-result").removeAttribute("data-stale");
    show(verdict);
    showRecord(judged(verdict));
  }

  function swapFor(answer) {
    saved.swapFor(answer);
    restore();
    part("[data-action=check]").focus();
  }

  async function askPython(answer, run) {
    markBusy(root, (running = new AbortController()));
    const onStatus = (text) => showVerdict(root, { state: "waiting", message: text || (run ? "Running…" : "Checking…") });
    onStatus();
    const printed = printedSoFar();
    const own = Object.fromEntries(earlier.map(({ id }) => [id, passedAnswer(store.load(id))]));
    let verdict;
    try {
      const request = { module: key.module, id, answer, run, earlier: own };
      verdict = await host.judge(request, { seconds: key.seconds, signal: running.signal, onStatus, onMessage: printed.hear });
    } catch (error) {
      const retry = () => {
        part("[data-action=check]").focus();
        submit(run);
      };
      verdict = { state: "stopped", message: error.message, retry: error.worthRetrying && retry };
    }
    markBusy(root, (running = null));
    if (verdict.state === "read") return { ...judgeValue(verdict.value, key), reading: verdict.reading };
    return verdict.state === "stopped" && printed.text ? { ...verdict, details: [["Printed", printed.text]] } : verdict;
  }

  function triesWith(verdict, current) {
    const { state } = verdict;
    const { tries = [], solved, verdict: before } = saved.record();
    // Checking the same answer again is no new try, and nor is reading the other options' feedback once it is solved.
    if (!judged(verdict) || (current && before === state) || (kind === "choice" && solved)) return tries;
    // The store also knows of a solution opened under "Another like this".
    const revealed = saved.record().revealed || store.load(id)?.revealed;
    const name = state === "incorrect" && mistakeName(root, verdict);
    return [...tries, { at: Date.now(), verdict: state, ...(name && { mistake: name }), ...(revealed && { revealed }) }];
  }

  function saveVerdict(verdict, answer, current) {
    const right = verdict.state === "correct";
    const history = { ...(right && { solved: true, passed: answer }), tries: triesWith(verdict, current) };
    if (current) saved.update({ ...history, answer, verdict: judged(verdict), explanation: explanationOf(root, verdict) });
    else saved.addHistory(history);
    if (right) dispatchEvent(new Event("coursekit-solved"));
  }

  async function submit(run = false) {
    if (running) return;
    const answer = field.value;
    if (!run) delete root.dataset.state;
    const verdict = judgeAtOnce(answer) ?? (await askPython(answer, run));
    const current = answer === field.value;
    // A check that never finished says nothing against the verdict that this answer already has.
    if (!run && verdict.state !== "stopped" && (judged(verdict) || (current && answer.trim()))) saveVerdict(verdict, answer, current);
    show(verdict);
    part(".ck-result").toggleAttribute("data-stale", !current);
    code?.markLine(current ? verdict.line : null);
    showRecord();
    host.worked?.(part(".ck-unsaved"));
    if (root.contains(document.activeElement)) part(".ck-verdict").scrollIntoView({ block: "nearest" });
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  form.addEventListener("input", ({ target }) => {
    if (target.name !== "answer") return;
    if (!INSTANT_JUDGES[kind]) host.warm();
    // Evidence about code stays in view while the student mends it.
    if (code) part(".ck-result").toggleAttribute("data-stale", true);
    else if (!running) showVerdict(root);
    queueMicrotask(() => code?.markLine(null));
    saved.update({ answer: field.value, verdict: null });
    showRecord();
    if (part(".ck-unsaved").textContent) host.worked?.(part(".ck-unsaved"));
  });
  if (code) {
    part(".ck-editor").addEventListener("click", () => host.warm());
    part("[data-action=run]").onclick = () => submit(true);
    part("[data-action=stop]").onclick = () => running?.abort();
    part("[data-action=reset]").onclick = () => swapFor(code.starter);
  }
  for (const fold of root.querySelectorAll(".ck-hint, .ck-worked")) {
    const help = fold.matches(".ck-hint") ? "hinted" : "revealed";
    fold.ontoggle = () => fold.open && !saved.record()[help] && saved.addHistory({ [help]: true });
  }
  part(".ck-help").append(others);
  if (earlier.length) part(".ck-editor").before(lineage);

  if (store.load(id)) restore();
  showLineage();
  function catchUp() {
    saved.reload();
    restore();
  }
  const unwatch = store.watch((changed) => {
    showLineage();
    if (changed === id || changed === null) catchUp();
  });
  root.addEventListener("coursekit-practised", catchUp);
  // Storage tells only other tabs, and an earlier exercise may be solved on this page.
  if (earlier.length) addEventListener("coursekit-solved", showLineage);
  return () => {
    running?.abort();
    unwatch();
    removeEventListener("coursekit-solved", showLineage);
  };
}
