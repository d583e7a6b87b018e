// A verdict as it is saved beside its answer, so that it can be shown again without Python. A picture is too large to keep.
const KEPT_STATES = ["correct", "incorrect", "close", "unread"];
const DEEPEST_READING = 200;

const feedbackNames = (root) => [...root.querySelector(".ck-feedback").children].map(({ dataset }) => dataset.name);

// A mistake goes by its name, which outlasts a change in their order.
export const mistakeName = (root, { mistake }) => feedbackNames(root)[mistake];

export function explanationOf(root, verdict) {
  const { state, message, details, reading, picture } = verdict;
  if (!KEPT_STATES.includes(state)) return undefined;
  const parts = { state, message, mistake: mistakeName(root, verdict), details: details?.length && details, reading, drawn: Boolean(picture) };
  return Object.fromEntries(Object.entries(parts).filter(([, part]) => part));
}

const isText = (value) => typeof value === "string";
const isTree = (tree, depth = 0) => isText(tree) || (depth < DEEPEST_READING && Array.isArray(tree) && tree.every((part) => isTree(part, depth + 1)));
const isRow = (row) => Array.isArray(row) && row.every(isText);

// The verdict to show, or null. It may have been imported, so nothing is taken from it but text.
export function verdictFrom(root, explanation) {
  const { state, message = "", mistake, details = [], reading = "", drawn } = explanation ?? {};
  const sound = KEPT_STATES.includes(state) && isText(message) && Array.isArray(details) && details.every(isRow) && isTree(reading);
  const index = feedbackNames(root).indexOf(mistake);
  if (!sound || (mistake && index < 0)) return null;
  return { state, message, mistake: index, details, reading, aside: drawn && "Check it again to see the picture." };
}
