// An exercise worked afresh: with other numbers, or for revision. It adds to the saved history and overwrites nothing.
import { BLANK, withTries } from "../progress/saved.js";
import { passedAnswer, sharedHistory } from "../progress/store.js";
import { button } from "./dom.js";
import { mountExercise } from "./view.js";

function practiceStore(store, own, original) {
  const saved = () => withTries(store.load(own) ?? BLANK);
  // Until it is first solved, a solution read in the lesson counts here too.
  let draft = { ...BLANK, revealed: saved().revealed && !saved().solved };
  return {
    load: (id) => (id === own ? draft : store.load(id)),
    watch: () => () => {},
    get unsaved() {
      return store.unsaved;
    },
    save(id, record) {
      draft = record;
      const kept = saved();
      // An answer for other numbers is no answer to the lesson's question.
      const passed = original && !passedAnswer(kept) && passedAnswer(record);
      const tries = original ? record.tries : record.tries?.map((made) => ({ ...made, variant: true }));
      return store.save(id, { ...kept, ...sharedHistory(kept, { ...record, tries }), ...(passed && { passed }) });
    },
  };
}

// Puts a blank version in the place of `shown`. `versions` are functions that make them: the lesson's own question
// if `original`, and otherwise its variants. `onBack` undoes it all.
export function practise(shown, versions, host, { turn = Math.floor(Math.random() * versions.length), original = false, onBack } = {}) {
  const root = versions[turn % versions.length]();
  const eyebrow = shown.querySelector(".ck-eyebrow");
  if (eyebrow) root.querySelector(".ck-eyebrow").replaceWith(eyebrow.cloneNode(true));
  const focused = shown.contains(document.activeElement);
  shown.replaceWith(root);
  root.dataset.practice = "";
  mountExercise(root, { ...host, store: practiceStore(host.store, root.dataset.exercise, original) });
  const actions = root.querySelector(".ck-actions");
  if (versions.length > 1) actions.append(button("Another like this", () => practise(root, versions, host, { turn: turn + 1, onBack })));
  if (onBack) actions.append(button("Back to the first", () => onBack(root)));
  if (focused) root.querySelector("[name=answer]").focus();
}

export function mountWithVariants(root, host) {
  const another = root.querySelector("[data-action=another]");
  function onBack(variant) {
    variant.replaceWith(root);
    root.dispatchEvent(new Event("coursekit-practised"));
    another.focus();
  }
  another?.addEventListener("click", async () => {
    try {
      practise(root, await host.variants(root.dataset.exercise), host, { onBack });
    } catch (error) {
      root.querySelector(".ck-unsaved").textContent = `${error.message} Check your connection, then try again.`;
    }
  });
  // Fetched on the way to the button, so that it answers at once.
  if (another) root.addEventListener("focusin", () => host.variants(root.dataset.exercise).catch(() => {}), { once: true });
  return mountExercise(root, host);
}
