// Which hand-ins are one student's. A name is not enough, since two students may share it.
import { merge } from "../progress/store.js";

export const tryMark = (id, { at, verdict, mistake = "" }) => `${id} ${at} ${verdict} ${mistake}`;

// Moments of work, which no two students have in common.
function marksOf({ records, began, handedIn }) {
  const moments = [...records].flatMap(([id, { tries, answer, updated }]) => {
    if (tries?.length) return tries.map((made) => tryMark(id, made));
    return answer.trim() ? [`${id} ${updated} ${answer}`] : [];
  });
  // A file with no work is known only by its time.
  return new Set([...(moments.length ? moments : [handedIn]), began].filter(Boolean));
}

const overlap = (one, other) => [...other].some((mark) => one.has(mark));

// Namesakes who began from one imported file share some moments, but each has first tries that the other lacks.
const carriesOn = (earlier, later) =>
  [...earlier.records].every(([id, { tries }]) => !tries?.length || !later.records.get(id)?.tries?.length || later.marks.has(tryMark(id, tries[0])));

const sameStudent = (earlier, later) => overlap(earlier.signatures, later.signatures) || (overlap(earlier.marks, later.marks) && carriesOn(earlier, later));

// Two hand-ins as one, merged as an import would merge them.
function joined(earlier, later) {
  const records = new Map(earlier.records);
  for (const [id, record] of later.records) records.set(id, merge(record, records.get(id) ?? record));
  return {
    ...later,
    records,
    handIns: earlier.handIns.concat(later.handIns),
    sets: new Map([...earlier.sets, ...later.sets]),
    marks: new Set([...earlier.marks, ...later.marks]),
    signatures: new Set([...earlier.signatures, ...later.signatures]),
  };
}

function tellApart(handIns) {
  let students = [];
  for (const handIn of handIns) {
    const next = { ...handIn, handIns: [handIn], marks: handIns.length > 1 && marksOf(handIn) };
    const same = students.filter((earlier) => sameStudent(earlier, next));
    students = [...students.filter((other) => !same.includes(other)), same.reduceRight((later, earlier) => joined(earlier, later), next)];
  }
  return students;
}

// For each name, its students: each is like one hand-in, and lists its `handIns`. The order of the files makes no difference.
export function studentsByName(handIns) {
  const byName = new Map();
  for (const handIn of handIns.toSorted((a, b) => a.handedIn - b.handedIn)) {
    const name = handIn.student.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
    if (!byName.has(name)) byName.set(name, []);
    byName.get(name).push(handIn);
  }
  return [...byName.values()].map(tellApart);
}

// Pairs with different names from one browser: a name was corrected, or a computer is shared.
export function sharingABrowser(students) {
  const firstWith = new Map();
  return students.flatMap((one) => {
    const earlier = [...one.signatures].map((signature) => firstWith.get(signature)).find(Boolean);
    for (const signature of one.signatures) firstWith.set(signature, earlier ?? one);
    return earlier ? [[earlier, one]] : [];
  });
}

// The lecturer knows better. The later name is kept.
export function countAsOne(one, other) {
  const [{ student }, signature] = [one.handedIn > other.handedIn ? one : other, Symbol()];
  for (const handIn of [...one.handIns, ...other.handIns]) {
    handIn.student = student;
    handIn.signatures.add(signature);
  }
}
