// The offer of one script made of the student's own functions. The page names two Python functions:
// `script` makes it, and `scriptFault` runs it and says what fails.
import { button, saveFile, say } from "../exercise/dom.js";
import { callPython } from "../python/client.js";
import { exercises } from "./course.js";
import { load, passedAnswer } from "./store.js";

// All of a course's code exercises are checked in one call.
const SECONDS = 20;

export function scriptButton({ script, scriptFault, scriptName }, notice) {
  async function faultOf(solved, options) {
    let running;
    try {
      return await callPython(scriptFault, solved, { ...options, onMessage: (told) => typeof told === "string" && (running = told) });
    } catch (error) {
      return `${running ? `it did not finish running ${running}` : "it could not be tried"}. ${error.message}`;
    }
  }

  async function saveScript() {
    const code = [...exercises.values()].filter(({ kind }) => kind === "code");
    const solved = Object.fromEntries(code.map(({ id }) => [id, passedAnswer(load(id))]));
    if (!Object.values(solved).some(Boolean)) return say(notice, `Solve a code exercise first: ${scriptName} is made of your own functions.`);
    const options = { untrusted: true, seconds: SECONDS, onStatus: (text) => say(notice, text || "Gathering your functions, and running them…") };
    try {
      const text = await callPython(script, solved, options);
      const fault = await faultOf(solved, options);
      saveFile(scriptName, text, "text/x-python");
      say(notice, fault ? `Saved ${scriptName}, but ${fault}` : `Saved ${scriptName}. It ran here, and needs NumPy alone: python ${scriptName}`);
    } catch (error) {
      say(notice, error.message);
    }
  }

  return script && button(`Download ${scriptName}`, saveScript);
}
