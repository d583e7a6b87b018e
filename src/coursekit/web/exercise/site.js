// Exercises on the static site, where Python runs in a worker.
import { assetUrl, loadScript } from "../assets.js";
import { askToKeep } from "../progress/keep.js";
import { browserStore, presenting } from "../progress/store.js";
import { callPython, warmPython } from "../python/client.js";
import { element } from "./dom.js";
import { mountWithVariants } from "./practice.js";

export const loadEditor = () => loadScript("editor.js").then(() => globalThis.coursekitEditor);

// Makers of an exercise's element and then of its variants'. `lesson` is its page's address.
export async function loadVersions(lesson, id) {
  await loadScript(`data/exercises-${decodeURIComponent(lesson.split("/").pop()).replace(/\.html$/, "")}.js`);
  return window.coursekitExercises[id].map((html) => () => element("template", { innerHTML: html }).content.firstChild);
}

export const host = {
  judge: (request, options) => callPython("coursekit.exercises.checking:judge", request, { untrusted: true, ...options }),
  variants: async (id) => (await loadVersions(location.pathname, id)).slice(1),
  store: browserStore,
  worked: presenting ? null : askToKeep,
  warm: () => warmPython(),
  loadEditor,
};

export function mountExercises() {
  for (const root of document.querySelectorAll("[data-exercise]")) mountWithVariants(root, host);
}

// Progress, Review and Class each have a script of their own, and share a style sheet.
export function mountApp() {
  const root = document.querySelector("[data-app]");
  if (!root) return;
  const styled = new Promise((onload, reject) => {
    const onerror = () => reject(new Error("Could not load apps.css."));
    document.head.append(element("link", { rel: "stylesheet", href: assetUrl("apps.css"), onload, onerror }));
  });
  Promise.all([styled, loadScript("data/course.js")])
    .then(() => loadScript(`${root.dataset.app}.js`))
    .catch((error) => (root.textContent = `${error.message} Reload the page to try again.`));
}
