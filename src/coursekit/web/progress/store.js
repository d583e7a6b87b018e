// Saved work. Each exercise and each edited cell has a key of its own, so tabs at work on different ones never collide.
// Courses on one host differ in their path. Version 1 did not tell them apart, so its records are only ever read.
import { held, heldKeys, hold } from "./held.js";

const { content_root: siteRoot } = document.documentElement.dataset;
const PREFIX = `coursekit:progress:2:${siteRoot ? new URL(siteRoot, location).pathname : ""}:`;
const SHARED_PREFIX = "coursekit:progress:1:";
const ERASED = `${PREFIX}(erased)`;
// A history keeps this many of its first tries, as many of its latest, and its first right one.
const KEPT_TRIES = 15;
const PROBE = `${PREFIX}(probe)`;
// More than one check of the longest answer adds to a record.
const PROBE_LENGTH = 64_000;

const isText = (value) => typeof value === "string";
const isTime = (value) => Number.isInteger(value) && value >= 0 && value < 1e15;
const isTry = (one) => isTime(one?.at) && ["correct", "incorrect"].includes(one.verdict) && isText(one.mistake ?? "");
const FIELDS = {
  answer: isText,
  verdict: (value) => [null, "correct", "incorrect"].includes(value),
  solved: (value) => typeof value === "boolean",
  updated: isTime,
  others: (value) => Array.isArray(value) && value.every(isText),
  passed: (value = "") => isText(value),
  tries: (value = []) => Array.isArray(value) && value.every(isTry),
};

export const faultyField = (record) => Object.keys(FIELDS).find((name) => !FIELDS[name](record?.[name]));

// The last answer that was right. It is stored apart only once the student has changed it.
export const passedAnswer = (record) => (record?.verdict === "correct" ? record.answer : record?.passed);

// No exercise's id has two hyphens in a row.
export const isCell = (id) => id.startsWith("cell--");

// What is typed in front of a class is not the lecturer's own work, and lasts only as long as the page.
export const presenting = new URLSearchParams(location.search).has("present");
const scratch = Object.create({
  getItem: (key) => scratch[key] ?? null,
  setItem: (key, text) => (scratch[key] = text),
  removeItem: (key) => delete scratch[key],
});

// Merely touching localStorage throws where storage is blocked.
function attempt(action, otherwise) {
  try {
    return action(presenting ? scratch : localStorage);
  } catch {
    return otherwise;
  }
}

const read = (key) => attempt((storage) => JSON.parse(storage.getItem(key)), null);

// Returns whether it worked. A value of null removes the key.
const write = (key, value) =>
  attempt((storage) => {
    if (value) storage.setItem(key, JSON.stringify(value));
    else storage.removeItem(key);
    return true;
  }, false);

function writeOrHold(key, value) {
  const saved = write(key, value);
  if (!presenting) hold(key, saved ? null : value);
  return saved;
}

const sound = (record) => (faultyField(record) ? null : record);
const heldValue = (key) => (presenting ? null : held(key));

// Whether this tab has work on it that could not be saved.
export const isHeld = (id) => Boolean(heldValue(PREFIX + id));

export function loadStored(id) {
  const own = sound(read(PREFIX + id));
  const shared = own ? null : sound(read(SHARED_PREFIX + id));
  return shared && shared.updated > (read(ERASED) ?? -1) ? shared : own;
}

export function load(id) {
  const [stored, unsaved] = [loadStored(id), sound(heldValue(PREFIX + id))];
  return stored && unsaved ? merge(unsaved, stored) : (stored ?? unsaved);
}

export const save = (id, record) => write(PREFIX + id, record);

export function canSave() {
  const worked = write(PROBE, " ".repeat(PROBE_LENGTH));
  write(PROBE, null);
  return worked;
}

const idIn = (key) => key !== PROBE && (key.startsWith(PREFIX) || key.startsWith(SHARED_PREFIX)) && key.split(":").at(-1);
const allKeys = () => [...attempt(Object.keys, []), ...heldKeys()];

export const savedIds = () => [...new Set(allKeys().map(idIn))].filter((id) => id && load(id)).sort();

// A note is anything kept that is not work: the reader's place, sets and name. Notes are not exported.
export const loadNote = (name) => heldValue(`${PREFIX}(${name})`) ?? read(`${PREFIX}(${name})`);

export const saveNote = (name, value) => writeOrHold(`${PREFIX}(${name})`, value);

export function erase() {
  const latest = Math.max(...savedIds().map((id) => sound(read(SHARED_PREFIX + id))?.updated ?? -1));
  for (const key of allKeys()) if (key.startsWith(PREFIX) && key !== ERASED) writeOrHold(key, null);
  if (latest >= 0) write(ERASED, Math.max(latest, Date.now()));
}

// What two records know of the tries made and the help opened. Fields that would be empty are left out.
export function sharedHistory(one, other) {
  const byTime = new Map([...(one.tries ?? []), ...(other.tries ?? [])].map((made) => [`${made.at} ${made.verdict}`, made]));
  const all = [...byTime.values()].sort((a, b) => a.at - b.at);
  const firstRight = all.findIndex(({ verdict }) => verdict === "correct");
  const tries = all.filter((_, index) => index < KEPT_TRIES || index === firstRight || index >= all.length - KEPT_TRIES);
  const opened = ["hinted", "revealed"].filter((help) => one[help] === true || other[help] === true).map((help) => [help, true]);
  return { solved: one.solved || other.solved, ...(tries.length && { tries }), ...Object.fromEntries(opened) };
}

// `current` with all that `other` knows, whose answer is kept beside its own.
export function keepBoth(current, other) {
  const { answer } = current;
  const twin = other.answer === answer ? other : {};
  const { verdict = null, explanation } = current.verdict || !twin.verdict ? current : twin;
  const updated = Math.max(current.updated, twin.updated ?? 0);
  const passed = passedAnswer(current) ?? passedAnswer(other);
  const displaced = passedAnswer(other) === passed ? "" : (passedAnswer(other) ?? "");
  const others = [...new Set([...current.others, other.answer, ...other.others, displaced])].filter((text) => text.trim() && text !== answer);
  const record = { answer, verdict, updated, others, ...sharedHistory(current, other), ...(explanation && { explanation }) };
  return passed === undefined || (verdict && passed === answer) ? record : { ...record, passed };
}

// Release 0.2.0 moved `updated` when help was opened too, but a judged answer is no later than the last try.
function answeredAt({ updated, verdict, tries, hinted, revealed }) {
  return verdict && tries?.length && (hinted || revealed) ? Math.min(updated, tries.at(-1).at) : updated;
}

// The later answer becomes the current one, unless it is blank.
export function merge(mine, theirs) {
  const [later, earlier] = mine && answeredAt(mine) >= answeredAt(theirs) ? [mine, theirs] : [theirs, mine ?? theirs];
  return later.answer.trim() || !earlier.answer.trim() ? keepBoth(later, earlier) : keepBoth(earlier, later);
}

// Hears of changes made elsewhere: an id, or null if anything may have changed.
export function watch(listener) {
  const hear = ({ key }) => (key === null || key === ERASED ? listener(null) : idIn(key) && listener(idIn(key)));
  // A page that Back brings out of the browser's cache has heard nothing meanwhile.
  const wake = ({ persisted }) => persisted && listener(null);
  addEventListener("storage", hear);
  addEventListener("pageshow", wake);
  return () => {
    removeEventListener("storage", hear);
    removeEventListener("pageshow", wake);
  };
}

export const browserStore = { load, save: (id, record) => writeOrHold(PREFIX + id, record), watch, isHeld };

// A change in another tab may have made room, and that tab may be about to export or hand in.
addEventListener("storage", () => {
  for (const id of heldKeys().map(idIn)) if (id && load(id)) browserStore.save(id, load(id));
});
