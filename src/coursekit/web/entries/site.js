// The one script that makes a page's figures, exercises and cells live.
import { mountCells } from "../cell/site.js";
import { linkSets } from "../class/sets.js";
import { mountApp, mountExercises } from "../exercise/site.js";
import { mountFigures } from "../figure/site.js";
import { mountTools } from "../present/tools.js";
import { keepPlace } from "../progress/place.js";
import { warmAhead } from "../python/ahead.js";

mountFigures();
mountExercises();
mountCells();
mountApp();
mountTools();
keepPlace();
linkSets();
warmAhead();

// WebKit resets each input marked autocomplete="off" just after Back shows a page that it kept.
addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  const inputs = [...document.querySelectorAll("input[autocomplete=off]")];
  const states = inputs.map(({ value, checked }) => ({ value, checked }));
  setTimeout(() => inputs.forEach((input, i) => Object.assign(input, states[i])));
});
