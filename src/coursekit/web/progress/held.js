// What the browser's lasting storage refuses is held for this tab. sessionStorage has room of its own and outlasts
// the page. Where that is blocked or full too, there is only the page's memory.
const MARK = "held:";
const memory = new Map();

function inSession(action) {
  try {
    return action(sessionStorage);
  } catch {
    return null;
  }
}

// A value of null lets go of what was held.
export function hold(key, value) {
  memory.delete(key);
  inSession((session) => session.removeItem(MARK + key));
  if (!value) return;
  const fitted = inSession((session) => (session[MARK + key] = JSON.stringify(value)));
  if (!fitted) memory.set(key, value);
}

export const held = (key) => memory.get(key) ?? inSession((session) => JSON.parse(session.getItem(MARK + key)));

export function heldKeys() {
  const marked = (inSession(Object.keys) ?? []).filter((key) => key.startsWith(MARK));
  return [...memory.keys(), ...marked.map((key) => key.slice(MARK.length))];
}
