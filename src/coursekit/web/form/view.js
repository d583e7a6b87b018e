// Relays a file and a form's values to the Python that writes the form. See coursekit/forms.py.
import { button, element } from "../exercise/dom.js";
import { showPicture } from "../figure/picture.js";
import { morph } from "./morph.js";

const stateOf = (control) => (control.type === "checkbox" ? "checked" : "value");

export function mountForm(root, { limit, samples }, { ask, warm, memory, stoppable, dropZone = root }) {
  const id = `form-${Math.random().toString(36).slice(2)}`;
  const input = element("input", { type: "file", id, onchange: () => open(input.files[0]), onclick: browse });
  const offers = samples.split(" ").map((name) => button(name, () => open({ name, sample: true })));
  const closer = button("Forget this file", forget);
  const picker = element("p", {}, element("label", { htmlFor: id }, "Drop a file here, or choose one"), input, closer);
  const [form, words] = [element("form", { autocomplete: "off" }), element("span", { role: "status" })];
  const stop = button("Stop", () => stopper.abort());
  const bar = element("div", { className: "ck-form-status" }, words, stop);
  root.replaceChildren(element("div", { className: "ck-drop" }, picker, element("p", {}, "Or try a sample: ", ...offers)), form, bar);
  root.classList.add("ck", "ck-form");
  let [file, stopper, pictures, queue] = [null, null, [], Promise.resolve()];
  let values = {}; // Of every control so far, so that one which goes and comes back is as it was.
  const edits = new Map(); // What the reader has changed that Python has not yet been sent.

  function say(text, busy = false) {
    words.textContent = text;
    if (!busy && document.activeElement === stop) (form.querySelector(".ck-primary") ?? input).focus({ preventScroll: true });
    stop.hidden = !(busy && stoppable);
    root.toggleAttribute("data-busy", busy);
    bar.dataset.state = busy ? "busy" : text && "failed";
  }

  function clearOutcome() {
    for (const remove of pictures.splice(0)) remove();
    form.querySelector("[data-outcome]")?.replaceChildren();
  }

  function show(reply) {
    morph(form, element("div", { innerHTML: reply.html }));
    form.reset();
    for (const [name, value] of edits) if (form.elements[name]) form.elements[name][stateOf(form.elements[name])] = value;
    if (edits.size) return clearOutcome();
    pictures = reply.pictures.map((picture) => showPicture(form.querySelector("[data-pictures]"), picture));
    const news = form.querySelector("[data-reveal]");
    news?.scrollIntoView({ block: "nearest" });
    if (document.activeElement === document.body) news?.focus({ preventScroll: true });
  }

  async function turn(asked, action) {
    if (asked !== file || !(action || edits.size)) return;
    for (const control of form.querySelectorAll("input, select")) values[control.name] = control[stateOf(control)];
    Object.assign(values, Object.fromEntries(edits));
    const onStatus = (text) => asked === file && say(text || "Working…", true);
    edits.clear();
    clearOutcome();
    stopper = new AbortController();
    onStatus();
    try {
      asked.content ??= asked.sample ? undefined : new Uint8Array(await asked.arrayBuffer());
      if (asked !== file) return;
      if (action === "open" && !asked.recalled) memory?.keepFile(asked);
      memory?.keepRequest({ values, action });
      const request = { id, name: asked.name, sample: Boolean(asked.sample), values: { ...values }, action };
      const reply = await ask(request, asked.content, { onStatus, signal: stopper.signal });
      if (asked !== file) return;
      say("");
      show(reply);
    } catch (error) {
      if (asked === file) say(error.message);
    }
  }

  function send(action, asked = file) {
    queue = queue.then(() => turn(asked, action));
  }

  function browse() {
    input.value = ""; // Otherwise choosing a mended file of the same name would be no change.
    warm?.();
  }

  function startOn(chosen) {
    if (chosen !== input.files[0]) input.value = "";
    [file, values, closer.hidden] = [chosen, {}, !chosen];
    edits.clear();
    stopper?.abort();
    clearOutcome();
    form.replaceChildren();
  }

  function forget() {
    startOn(null);
    memory?.forget();
    say("");
    input.focus();
  }

  // Asks again what was last asked, before Back or a reload.
  function resume(kept) {
    if (!kept || file) return;
    if (!kept.file.sample && !kept.file.content) {
      memory.forget();
      return say(`This browser did not keep ${kept.file.name}. Choose it again.`);
    }
    startOn({ ...kept.file, recalled: true });
    values = kept.request.values;
    send(kept.request.action || "open");
  }

  function open(chosen) {
    if (!chosen) return;
    startOn(chosen);
    memory?.forget();
    if (chosen.size > limit) say(`${chosen.name} is over the limit of ${limit / 1e6} MB. Save fewer rows or columns.`);
    else send("open");
  }

  form.onchange = ({ target }) => {
    edits.set(target.name, target[stateOf(target)]);
    send("");
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    send(event.submitter.value);
  };
  form.onclick = ({ target }) => {
    if (!target.matches("[data-copy]")) return;
    getSelection().selectAllChildren(target.nextSibling); // It can be copied by hand where there is no clipboard.
    navigator.clipboard?.writeText(target.nextSibling.textContent).then(() => (target.textContent = "Copied"), () => {});
  };
  for (const name of ["dragover", "drop"]) {
    dropZone.addEventListener(name, (event) => {
      event.preventDefault();
      event.stopPropagation();
      open(event.dataTransfer.files[0]);
    });
  }
  startOn(null);
  say("");
  memory?.recall().then(resume);
}
