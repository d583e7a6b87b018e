// A class's results as CSV, in which numbers are numbers and text stays text.
import { plainValue } from "../exercise/number.js";
import { score } from "../progress/course.js";
import { answerIn, countedTries, mistakesIn, outcome } from "./work.js";

const COLUMNS = ["tries", "answer", "mistakes"];
// A spreadsheet would run the first kind of text, and turn the second into a date or a number: 1/2, 007, 1e5.
const LIKE_A_FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
const LIKE_A_NUMBER = /^(?=.*\d)[\d\s.,:/%()eE+-]+$/;
// These it shows as they were typed, and a column of student numbers must still match the register.
const WHOLE_NUMBER = /^(0|[1-9]\d{0,10})$/;

function csvCell(value) {
  if (typeof value === "number") return value;
  const guarded = LIKE_A_FORMULA.test(value) || (LIKE_A_NUMBER.test(value) && !WHOLE_NUMBER.test(value));
  return `"${guarded ? "'" : ""}${value.replaceAll('"', '""')}"`;
}

function work({ set, records }, exercise) {
  if (!set.has(exercise.id)) return ["", ...COLUMNS.map(() => "")];
  const record = records.get(exercise.id);
  const { answer, remark } = answerIn(exercise, record);
  const value = exercise.kind === "number" ? plainValue(answer) : null;
  return [outcome(record), countedTries(record).length, value ?? remark ?? answer, mistakesIn(record).join("; ")];
}

export function gradebook(students, set) {
  const heads = set.flatMap(({ number, title }) => [`${number} ${title}`, ...COLUMNS.map((column) => `${number} ${column}`)]);
  const rows = students.map((one) => {
    const { solved, outOf } = score([...one.set], (id) => one.records.get(id));
    return [one.student, one.file, solved, outOf, ...set.flatMap((exercise) => work(one, exercise))];
  });
  const lines = [["student", "file", "solved", "out of", ...heads], ...rows].map((row) => row.map(csvCell).join());
  // The first character tells Excel that the file is UTF-8.
  return `\ufeff${lines.join("\r\n")}\r\n`;
}
