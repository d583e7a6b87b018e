// Strings become text nodes, so nothing that a student typed or imported is ever read as HTML.
export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export const button = (label, onclick) => element("button", { type: "button", className: "ck-button", onclick }, label);

export const labelled = (text, input) => element("label", { className: "ck-typed" }, element("span", {}, text), input);

// While code runs, only Stop can be pressed. The others are not `disabled`, which would drop the keyboard's focus.
export function markBusy(root, busy) {
  const starters = root.querySelectorAll("[data-action=check], [data-action=run]");
  const stop = root.querySelector("[data-action=stop]");
  root.toggleAttribute("data-busy", Boolean(busy));
  for (const starter of starters) starter.setAttribute("aria-disabled", Boolean(busy));
  if (!stop) return;
  if (document.activeElement === stop) starters[0].focus();
  stop.hidden = !busy;
}

export function saveFile(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// Gathers what running code prints, in case it never finishes. See Printed in coursekit/student_code.py.
export function printedSoFar() {
  const printed = { text: "", hear: ({ text, first }) => (printed.text = first ? text : printed.text + text) };
  return printed;
}

export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

export const messageLine = (properties) => element("p", { className: "ck-message", role: "status", ...properties });

// Puts a message where it will be seen.
export function say(notice, ...parts) {
  notice.replaceChildren(...parts);
  notice.scrollIntoView({ block: "nearest" });
}
