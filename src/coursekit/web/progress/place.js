// Where the reader stopped, so that the front page can offer it.
import { element } from "../exercise/dom.js";
import { loadNote, saveNote } from "./store.js";

const words = (heading) => [...heading.childNodes].filter((node) => !node.matches?.(".section-number, .headerlink")).map((node) => node.innerText ?? node.textContent).join("").trim();

function notePlace() {
  // Slides and embedded figures show no heading, and are not the reader's own study.
  const passed = [...document.querySelectorAll("article section > :is(h1, h2)")].filter((heading) => heading.offsetParent && heading.getBoundingClientRect().top < innerHeight / 4);
  if (!scrollY || !passed.length) return;
  const title = [...new Set([passed[0], passed.at(-1)])].map(words).join(": ");
  saveNote("place", { path: location.pathname, anchor: passed.at(-1).parentElement.id, title });
}

export function keepPlace() {
  if (document.querySelector(".lesson-facts")) addEventListener("visibilitychange", notePlace);
  const start = document.querySelector(".way-in a");
  if (!start) return;
  const [again, lessons] = [start.cloneNode(true), [...document.querySelectorAll(".lesson-table a")]];
  function offer() {
    const place = loadNote("place");
    const lesson = lessons.find(({ pathname }) => pathname === place?.path);
    const link = lesson && element("a", { href: `${lesson.pathname}#${place.anchor}` }, "Carry on where you stopped", element("small", {}, String(place.title)));
    document.querySelector(".way-in").replaceChildren(link || again);
  }
  offer();
  addEventListener("pageshow", offer);
}
