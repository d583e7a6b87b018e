// Which hand-ins are one student's. A name is not enough, since two students may share it.
import { merge } from "../progress/store.js";

export const tryMark = (id, { at, verdict, mistake = "" }) => `${id} ${at} ${verdict} ${mistake}`;

// Moments of work, which no two students have in common.
export function marksOf({ records, began, handedIn }) {
  const moments = records.flatMap(([id, { tries, answer, updated }]) => {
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
    files: earlier.files.concat(later.files),
    sets: new Map([...earlier.sets, ...later.sets]),
    marks: new Set([...earlier.marks, ...later.marks]),
    signatures: new Set([...earlier.signatures, ...later.signatures]),
  };
}

// For each name, its students, each as one hand-in. The order of the files makes no difference.
export function studentsByName(handIns) {
  const byName = new Map();
  for (const handIn of handIns.toSorted((a, b) => a.handedIn - b.handedIn)) {
    const name = handIn.student.normalize("NFKC").toLowerCase().replace(/\s+/g, " ");
    const namesakes = byName.get(name) ?? [];
    const same = namesakes.filter((earlier) => sameStudent(earlier, handIn));
    const student = same.reduceRight((later, earlier) => joined(earlier, later), handIn);
    byName.set(name, [...namesakes.filter((other) => !same.includes(other)), student]);
  }
  return [...byName.values()];
}

// The lecturer knows better.
export function countAsOne(...students) {
  const signature = Symbol();
  for (const { source } of students) source.signatures.add(signature);
}
