// A student's own sets, as the Progress and Class pages list them.
import { button, element } from "../exercise/dom.js";
import { score, scoreText } from "../progress/course.js";
import { load } from "../progress/store.js";
import { forgetSet, handInLink, openedSets } from "./sets.js";

// Returns the list, and a function that brings it up to date.
export function setList() {
  const list = element("ul", { className: "ck-sets", ariaLabel: "Your sets" });
  function row(set) {
    const remove = button("Remove", () => {
      forgetSet(set);
      draw();
    });
    remove.title = "Take this set off the list. Your answers stay.";
    return element("li", {}, handInLink(set), element("span", {}, `${scoreText(score(set.ids, load))} solved`), remove);
  }
  const draw = () => list.replaceChildren(...openedSets().map(row));
  return { list, refresh: draw };
}
