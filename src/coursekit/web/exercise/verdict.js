// Draws a verdict. Words and a symbol carry its meaning; colour only repeats it.
import { showPicture } from "../figure/picture.js";
import { button, element } from "./dom.js";

const HEADINGS = { correct: "Correct.", incorrect: "Not yet.", close: "Close.", unread: "Not checked.", stopped: "Not checked." };
const MATHML_TAGS = /^m(ath|row|i|n|o|frac|sqrt|sub|sup)$/;

function mathml(tree) {
  if (!Array.isArray(tree)) return tree;
  const [tag, ...children] = tree;
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", MATHML_TAGS.test(tag) ? tag : "mrow");
  // Upright letters, slanted by the style sheet, need no mathematics font.
  if (tag === "mi") node.setAttribute("mathvariant", "normal");
  if (tag === "mi" && /^\p{L}$/u.test(children[0])) node.classList.add("ck-letter");
  node.append(...children.map(mathml));
  return node;
}

// An `aside` is said of the verdict, and is no part of it.
export function showVerdict(root, { state = "", title = HEADINGS[state], aside, message, mistake, details = [], reading, picture, retry } = {}) {
  const prepared = root.querySelector(".ck-feedback").children[mistake]?.cloneNode(true);
  const heading = title && element("strong", { className: "ck-heading" }, title, " ");
  const said = element("div", { className: "ck-said" }, heading, prepared, message && element("p", {}, message));
  const read = reading && element("p", { className: "ck-reading", tabIndex: 0 }, "Read as ", mathml(["math", reading]));
  root.querySelector(".ck-result").dataset.tone = state;
  root.querySelector(".ck-verdict").replaceChildren(...(state ? [said, read].filter(Boolean) : []));
  const drawing = root.querySelector(".ck-drawing");
  drawing.clear?.();
  drawing.clear = picture && showPicture(drawing, picture);
  const rows = details.flatMap(([label, text]) => [element("dt", {}, label), element("dd", {}, element("samp", { tabIndex: 0, translate: false }, text))]);
  const evidence = [rows.length && element("dl", {}, ...rows), aside && element("p", { className: "ck-note" }, aside), retry && button("Try again", retry)];
  root.querySelector(".ck-evidence").replaceChildren(...evidence.filter(Boolean));
}
