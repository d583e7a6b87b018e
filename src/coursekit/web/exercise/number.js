// Reads a number as people type it, and compares it with an exercise's key.
class Unreadable extends Error {}
class NotPlain extends Unreadable {}

const MAX_LENGTH = 500;
const EXAMPLES = "Type one number, such as 0.25, 1/4, 25% or 2.5e-1, with no units.";
// Only text that could be arithmetic is worth downloading Python for.
const ARITHMETIC = /.[-+*/^×·⋅÷⁄].|[()[{\\√!π]|(ln|log|exp|sqrt|x) ?\d|^[-+]?\d* ?pi$|^[-+]?e$/i;

function readDigits(text) {
  if (/^[1-9]\d{0,2},\d{3}$/.test(text)) {
    throw new Unreadable(`“${text}” could mean ${text.replace(",", ".")} or ${text.replace(",", "")}. Type the one you mean.`);
  }
  if (/^(\d+[.,]?\d*|[.,]\d+)$/.test(text)) return text.replace(",", ".");
  // Digits grouped in threes, by a mark that differs from the decimal one.
  const grouped = /^([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(text);
  if (grouped) return `${grouped[1].replace(/\D/g, "")}.${grouped[3] ?? ""}`;
  throw new NotPlain(`That could not be read as a number. ${EXAMPLES}`);
}

function readDecimal(text) {
  const [, sign, digits, power = 0] = /^([-+]?) ?(.*?)(?: ?e([-+]?\d+))?$/i.exec(text.trim());
  return Number(`${sign}${readDigits(digits)}e${power}`);
}

function tidy(typed) {
  if (typed.length > MAX_LENGTH) throw new Unreadable(`That is too long. ${EXAMPLES}`);
  return typed
    .replace(/[\p{Default_Ignorable_Code_Point}\u2800]/gu, "")
    // Normalising would otherwise run 10² together as 102, and 1½ as 11/2.
    .replace(/[⁺⁻]?[⁰¹²³⁴-⁹]+/g, "^$&")
    .replace(/[¼-¾⅐-⅞]/g, " $&")
    .normalize("NFKC")
    .replace(/[−–—‐‒]/g, "-")
    .replace(/\s+/g, " ")
    .replace(/^[ "'“”„‘’«»`$]+|[ "'“”‘’«»`$.]+$/g, "")
    .replace(/^[^<>!]*[=≈~]/, "")
    .replace(/(?<=^ ?[-+]? ?)10 ?\^/g, "1×10^")
    .replace(/(?<=^[^/⁄÷]*) ?[×x*·] ?10 ?\^ ?(?:\(([-+]?\d+)\)|([-+]?\d+))/g, "e$1$2")
    .trim();
}

export function readNumber(typed) {
  const text = tidy(typed);
  if (!text) throw new Unreadable("Type a number first.");
  const percent = text.endsWith("%");
  const parts = text.replace(/%$/, "").split(/[/⁄÷]/);
  if (parts.length > 2) throw new NotPlain(EXAMPLES);
  const [above, below = 1] = parts.map(readDecimal);
  if (below === 0) throw new Unreadable("That divides by zero, so it is not a number.");
  const value = above / below / (percent ? 100 : 1);
  if (!Number.isFinite(value)) throw new Unreadable("That number is too large to work with.");
  const figures = /[/⁄÷]/.test(text) ? 0 : text.replace(/e.*|\D/gi, "").replace(/^0+/, "").length;
  return { value, percent, figures };
}

// The value of a plain number, or null for any other text.
export function plainValue(typed) {
  try {
    return readNumber(typed).value;
  } catch (error) {
    if (error instanceof Unreadable) return null;
    throw error;
  }
}

// A verdict, or null if the text is arithmetic for Python to work out.
export function judgeNumber(typed, key) {
  try {
    const { value, ...written } = readNumber(typed);
    return judgeValue(value, key, written);
  } catch (error) {
    if (!(error instanceof Unreadable)) throw error;
    return error instanceof NotPlain && ARITHMETIC.test(tidy(typed)) ? null : { state: "unread", message: error.message };
  }
}

export function judgeValue(value, { answer, tolerance, mistakes }, { percent = false, figures = 0 } = {}) {
  // The last term lets 0.13 pass for 0.125 ± 0.005, which binary arithmetic would just miss.
  const near = (target, within = tolerance, given = value) => Math.abs(given - target) <= within + 1e-12 * (Math.abs(target) || 1);
  // Whether the value is the target, rounded to the significant figures that were typed.
  const rounds = (target, fewest) => figures >= fewest && figures < 16 && target.toPrecision(figures) === value.toPrecision(figures);
  const read = String(Number(value.toPrecision(8))).replace("-", "−");
  if (near(answer)) return { state: "correct" };
  const [closest] = [...mistakes].sort((a, b) => Math.abs(a - value) - Math.abs(b - value));
  const named = { state: "incorrect", mistake: mistakes.indexOf(closest) };
  if (near(closest)) return named;
  // The tolerance is half a unit, so one off in the last digit is within three. A count that is one off is just wrong.
  const count = Number.isInteger(answer) && tolerance >= 0.25;
  if (!count && (near(answer, 3 * tolerance) || rounds(answer, 2))) {
    return { state: "close", message: `Keep more digits as you work, and round only at the end: ${read} is not precise enough.` };
  }
  if (mistakes.length && rounds(closest, 3)) return named;
  if (percent && near(answer, tolerance, value * 100)) {
    return { state: "unread", message: `With the % sign, that means ${read}. If you did not mean that, leave the sign out.` };
  }
  let message = `The answer is not ${read}. Go through your working again, or open a hint.`;
  if (near(-answer)) message = "The size is right, but check the sign.";
  else if (value && near(answer, tolerance, value / 100)) message = "That is 100 times too large. If it is a percentage, add the % sign.";
  return { state: "incorrect", message };
}
