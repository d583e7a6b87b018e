// The offer of one script made of the student's own functions. The page names the Python function that makes it.
import { button, saveFile, say } from "../exercise/dom.js";
import { callPython } from "../python/client.js";
import { exercises } from "./course.js";
import { load, passedAnswer } from "./store.js";

export function scriptButton({ script, scriptName }, notice) {
  async function saveScript() {
    const code = [...exercises.values()].filter(({ kind }) => kind === "code");
    const solved = Object.fromEntries(code.map(({ id }) => [id, passedAnswer(load(id))]));
    if (!Object.values(solved).some(Boolean)) return say(notice, `Solve a code exercise first: ${scriptName} is made of your own functions.`);
    try {
      const onStatus = (text) => say(notice, text || "Gathering your functions…");
      saveFile(scriptName, await callPython(script, solved, { onStatus }), "text/x-python");
      say(notice, `Saved ${scriptName}. It runs with NumPy alone: python ${scriptName}`);
    } catch (error) {
      say(notice, error.message);
    }
  }

  return script && button(`Download ${scriptName}`, saveScript);
}
