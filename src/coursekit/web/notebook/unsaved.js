// Answers that the browser holds until they reach a folder's file.
import { faultyField, load, merge, savedIds } from "../progress/store.js";

const CARRIED = "coursekit:carried:";

// Merely touching localStorage throws where storage is blocked.
function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const stored = (key) => attempt(() => JSON.parse(localStorage.getItem(key)), null);
const keysAfter = (prefix) => attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(prefix));

// Earlier releases kept answers in the browser for no folder in particular. Each goes to the first that is opened.
function unclaimed() {
  const claims = keysAfter(CARRIED).map(stored);
  const records = savedIds().map((id) => [id, load(id)]);
  return records.filter(([id, { updated }]) => !claims.some((claim) => claim?.[id] >= updated));
}

// `path` is that of the folder's file.
export function heldAnswers(path) {
  const prefix = `coursekit:unsaved:${JSON.stringify(path)}:`;
  // What this page last put or found under each id. Anything else there is another tab's, and must not be lost.
  const familiar = new Map();
  const claimed = new Map();
  const isForeign = (id, record) => !faultyField(record) && JSON.stringify(record) !== familiar.get(id);

  return {
    // The [id, record] pairs that this page has yet to hear of.
    collect() {
      const inherited = unclaimed().filter(([id, { updated }]) => claimed.get(id) !== updated);
      for (const [id, { updated }] of inherited) claimed.set(id, updated);
      const held = keysAfter(prefix).map((key) => [key.slice(prefix.length), stored(key)]).filter((pair) => isForeign(...pair));
      for (const [id, record] of held) familiar.set(id, JSON.stringify(record));
      return [...inherited, ...held];
    },
    // Returns the record, joined with any that another tab left, and whether there was room for it.
    hold(id, mine) {
      const there = stored(prefix + id);
      const record = isForeign(id, there) ? merge(mine, there) : mine;
      const text = JSON.stringify(record);
      const kept = attempt(() => (localStorage.setItem(prefix + id, text), true), false);
      if (kept) familiar.set(id, text);
      return { record, kept };
    },
    // The file now has all that this page knows of `id`.
    release(id) {
      attempt(() => {
        if (!isForeign(id, stored(prefix + id))) localStorage.removeItem(prefix + id);
        if (claimed.has(id)) localStorage.setItem(CARRIED + path, JSON.stringify({ ...stored(CARRIED + path), [id]: claimed.get(id) }));
      });
    },
  };
}
