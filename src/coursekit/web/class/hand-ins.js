// Files that students handed in, and what they add up to. Their contents are only ever text.
import { exercises } from "../progress/course.js";
import { readFile } from "../progress/file.js";
import { OUTCOMES, mistakesIn, outcome } from "./work.js";

const shortText = (value) => (typeof value === "string" ? value.trim().slice(0, 200) : "");

export async function readHandIn(file) {
  const fields = await readFile(file);
  const { set, handedIn, records } = fields;
  const student = shortText(fields.student);
  if (!student) throw new Error("It has no student’s name: it is an export of progress, not a hand-in.");
  if (!Array.isArray(set) || set.length > 1000 || !set.every((id) => typeof id === "string") || !Number.isFinite(handedIn)) {
    throw new Error("It is damaged: its list of exercises or its time is missing.");
  }
  const ids = [...new Set(set)];
  return {
    student,
    handedIn,
    file: file.name,
    sets: new Map([[ids.toSorted().join(), { ids, title: shortText(fields.title) }]]),
    records: new Map(records),
    began: typeof fields.began === "string" && fields.began,
    signatures: new Set([shortText(fields.signature)].filter(Boolean)),
    storageFailed: fields.storageFailed === true,
  };
}

// The students in order of name, each with a `label` that tells namesakes apart and the ids of all that was `set` for them.
export function roll(byName) {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const students = byName.flatMap((namesakes) =>
    namesakes.map((one, index) => ({
      ...one,
      label: namesakes.length > 1 ? `${one.student} (${index + 1}: ${one.file})` : one.student,
      set: new Set([...one.sets.values()].flatMap(({ ids }) => ids)),
    })),
  );
  return students.sort((a, b) => compare(a.student, b.student));
}

// The exercises that were set, in the course's order.
export function setOf(students) {
  const ids = new Set(students.flatMap(({ set }) => [...set]));
  return [...[...exercises.values()].filter(({ id }) => ids.delete(id)), ...[...ids].map((id) => ({ id, number: id, title: "(not in this edition)" }))];
}

// How many students had each outcome, and who made each mistake, commonest first.
export function tallyOf({ id }, students) {
  const [outcomes, makers] = [new Map(OUTCOMES.map((name) => [name, 0])), new Map()];
  for (const { records, label } of students.filter(({ set }) => set.has(id))) {
    const result = outcome(records.get(id));
    outcomes.set(result, outcomes.get(result) + 1);
    for (const mistake of mistakesIn(records.get(id))) {
      if (!makers.has(mistake)) makers.set(mistake, []);
      makers.get(mistake).push(label);
    }
  }
  return { outcomes, mistakes: [...makers].sort((a, b) => b[1].length - a[1].length) };
}
