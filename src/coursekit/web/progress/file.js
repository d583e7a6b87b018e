// The progress file: writing it, and reading it back without trusting it.
import { saveFile } from "../exercise/dom.js";
import { faultyField, isCell, load, loadStored, merge, save, savedIds } from "./store.js";

const FORMAT = "coursekit-progress";
const VERSION = 2;
const MAX_BYTES = 5_000_000;
const MAX_EXERCISES = 5000;
const MAX_OTHERS = 1000;

// `records` are [id, record] pairs, and `more` holds any further fields.
export function fileText(records, more) {
  const file = { format: FORMAT, version: VERSION, ...more, exercises: {}, cells: {} };
  for (const [id, record] of records) file[isCell(id) ? "cells" : "exercises"][id] = record;
  return `${JSON.stringify(file, null, 1)}\n`;
}

// Work that this tab could not save is exported too. Returns the ids written.
export function exportFile() {
  const ids = savedIds();
  const text = fileText(ids.map((id) => [id, load(id)]));
  saveFile(`course-progress-${new Date().toISOString().slice(0, 10)}.json`, text, "application/json");
  return ids;
}

function require(condition, reason) {
  if (!condition) throw new Error(reason);
}

export async function readFile(file) {
  require(file.size <= MAX_BYTES, "It is larger than the limit of 5 MB.");
  return readBytes(await file.arrayBuffer());
}

// The file's own fields, with its `records` as [id, record] pairs.
export function readBytes(bytes) {
  require(bytes.byteLength > 0, "It is empty.");
  let data;
  try {
    data = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Error("It is not complete JSON in UTF-8: it may be damaged, or saved again in another encoding.");
  }
  require(data?.format === FORMAT, "It is not a progress file from this course.");
  require(Number.isInteger(data.version), "It is damaged: its version is missing or is not a whole number.");
  require(data.version >= 1 && data.version <= VERSION, `It has format version ${data.version}, and this site reads versions 1 to ${VERSION}.`);
  // Version 1 differs only in what it lacks.
  const { exercises, cells = {} } = data;
  const records = Object.entries({ exercises, cells }).flatMap(([name, table]) => {
    require(table && typeof table === "object" && !Array.isArray(table), `It is damaged: its table of ${name} is missing.`);
    return Object.entries(table);
  });
  require(records.length <= MAX_EXERCISES, `It has more than ${MAX_EXERCISES} exercises and cells.`);
  for (const [id, record] of records) {
    require(/^[a-z0-9-]{1,200}$/.test(id), `It is damaged: “${id.slice(0, 60)}” is not an exercise id.`);
    require(!faultyField(record), `It is damaged: “${faultyField(record)}” of exercise ${id} is missing or of the wrong type.`);
    require(record.others.length <= MAX_OTHERS, `Exercise ${id} has more than ${MAX_OTHERS} saved answers.`);
  }
  return { ...data, records };
}

// All or nothing. Returns the ids read, and how many had a different answer here.
export async function importFile(file) {
  const { records } = await readFile(file);
  const before = new Map();
  for (const [id, record] of records) {
    const mine = loadStored(id);
    if (!save(id, merge(mine, record))) {
      // Undoing in reverse passes only through states that have already fitted.
      for (const entry of [...before].reverse()) save(...entry);
      throw new Error("This browser’s storage is full or blocked.");
    }
    if (!before.has(id)) before.set(id, mine);
  }
  const differing = records.filter(([id, { answer }]) => answer.trim() && before.get(id)?.answer.trim() && before.get(id).answer !== answer);
  return { ids: [...before.keys()], differing: differing.length };
}
