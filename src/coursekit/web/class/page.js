// The Class page. A lecturer sets exercises and reads the results; the link that they share shows a student the set.
import { button, count, element, labelled, messageLine, say } from "../exercise/dom.js";
import { lessons } from "../progress/course.js";
import { watch } from "../progress/store.js";
import { resultsReader } from "./results.js";
import { setList } from "./set-list.js";
import { readSet } from "./sets.js";
import { studentView } from "./student.js";

// The choice is kept in the address, so that it outlasts a reload and nothing is stored.
function setMaker({ ids: ticked, title: heading }) {
  const title = element("input", { type: "text", maxLength: 100, value: heading });
  const link = element("input", { type: "text", readOnly: true, placeholder: "Tick some exercises first" });
  const notice = messageLine();
  const option = ({ id, number, title, kind, optional }) =>
    element("label", {}, element("input", { type: "checkbox", value: id, checked: ticked.includes(id) }), `${number} ${title}`, element("span", {}, optional ? `${kind} · optional` : kind));
  const folds = lessons.map((lesson) =>
    element("details", { className: "ck-lesson", open: lesson.exercises.some(({ id }) => ticked.includes(id)) }, element("summary", {}, element("strong", {}, lesson.title)), ...lesson.exercises.map(option)),
  );
  function update() {
    const ids = [...maker.querySelectorAll(":checked")].map(({ value }) => value);
    const address = (key) => new URL(`#${title.value ? `title=${encodeURIComponent(title.value)}&` : ""}${key}=${ids}`, location).href;
    link.value = ids.length ? address("set") : "";
    notice.textContent = ids.length ? `${count(ids.length, "exercise")} in the set.` : "";
    return address("ticked");
  }
  async function copy() {
    if (!link.value) return say(notice, "Tick some exercises first.");
    link.select();
    const copied = await navigator.clipboard?.writeText(link.value).then(() => true, () => false);
    say(notice, copied ? "The link is copied." : "The link is selected, ready to copy.");
  }
  const actions = element("div", { className: "ck-actions" }, button("Copy link", copy));
  const maker = element("div", { oninput: () => history.replaceState(null, "", update()) }, ...folds, labelled("Title (optional)", title), labelled("Link for students", link), actions, notice);
  update();
  return maker;
}

export function mountClass(root) {
  const [results, intro] = [resultsReader(), document.querySelector(".for-lecturers")];
  const sets = setList();
  let refresh;
  function draw() {
    const address = location.pathname + location.hash;
    const forStudent = new URLSearchParams(location.hash.slice(1)).has("set");
    if (intro) intro.hidden = forStudent;
    if (forStudent) {
      const view = studentView(readSet(address));
      refresh = view.refresh;
      root.replaceChildren(...view.parts);
    } else {
      refresh = sets.refresh;
      refresh();
      root.replaceChildren(sets.list, element("h2", {}, "Set some exercises"), setMaker(readSet(address, "ticked")), element("h2", {}, "Read the results"), results);
    }
  }
  root.classList.add("ck", "ck-progress", "ck-class");
  draw();
  watch(() => refresh());
  // A link to a place on the page is no change of set.
  addEventListener("hashchange", () => document.getElementById(location.hash.slice(1)) || draw());
}
