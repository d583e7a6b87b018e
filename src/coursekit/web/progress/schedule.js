// When an exercise is due again, from its history of tries.
const DAY = 24 * 60 * 60 * 1000;
const GAP_AFTER_A_SLIP = DAY;
const FIRST_GAP = 2 * DAY;
const LONGEST_GAP = 128 * DAY;

// The wait after the last try. It doubles with each right answer that came after a whole wait.
function gapAfter(tries) {
  let [gap, previous] = [null, 0];
  for (const { at, verdict, revealed } of tries) {
    if (verdict === "incorrect") gap = 0;
    else if (revealed || gap === 0) gap = GAP_AFTER_A_SLIP;
    else if (gap === null) gap = FIRST_GAP;
    else if (at - previous >= gap) gap = Math.min(2 * gap, LONGEST_GAP);
    previous = at;
  }
  return gap;
}

// When it is `due` and `why`, or null if it has not been tried. What is yet to be got right is due at once.
export function standing({ tries = [], revealed, updated }, now) {
  const last = tries.at(-1);
  if (!last) return revealed ? { due: Math.min(updated, now), why: "read" } : null;
  if (last.verdict === "incorrect") return { due: Math.min(last.at, now), why: "wrong" };
  return { due: last.at + gapAfter(tries), why: last.revealed ? "helped" : "solved", solvedAt: last.at };
}
