// The page's side of Python. Students' code has a worker to itself, so it can never hold up a figure.
import { assetUrl } from "../assets.js";
import { get, isKept, readManifest, reasonFor } from "./download.js";

const MESSAGES = {
  file: "This needs Python, which a browser will not start from a folder. Run “python run.py” or “logitlab serve”, or “python -m http.server” in the site's folder, and open the address that it prints.",
  download: "Python could not be downloaded. Check your connection, then try again.",
  gone: "The course has been updated since this page was opened. Reload the page, then try again.",
  start: "Python could not start in this browser. Try again, or use an up-to-date browser.",
  crashed: "Python stopped unexpectedly, perhaps out of memory or from recursion that went too deep. It is ready to try again.",
  stopped: "Stopped.",
};

function failure(reason, { detail = "", seconds, step } = {}) {
  if (detail) console.warn(detail);
  const particular = {
    timeout: `Stopped after ${seconds} seconds. Is there a loop that never ends?`,
    python: detail.trim().split("\n").at(-1),
  };
  return Object.assign(new Error(MESSAGES[reason] ?? particular[reason]), { reason, step, worthRetrying: ["download", "start"].includes(reason) });
}

function progressText({ received, total }) {
  const share = Math.floor((100 * received) / total);
  return share < 100 ? `Downloading Python (${Math.max(1, Math.round(total / 1e6))} MB, once): ${share}%` : "Starting Python…";
}

// Rejects as soon as the signal says so, leaving the work itself to go on.
const unlessStopped = (promise, signal) =>
  new Promise((resolve, reject) => {
    if (signal?.aborted) reject(failure("stopped"));
    signal?.addEventListener("abort", () => reject(failure("stopped")));
    promise.then(resolve, reject);
  });

// Keeps what has once arrived, so that Python can start again with no connection.
function once(load) {
  let loading;
  return () => (loading ??= load().catch((error) => ((loading = null), Promise.reject(error))));
}

const manifest = once(() => readManifest(assetUrl("python/manifest.json")));

// A browser refuses a worker that the host does not label as JavaScript, so the label is put on here.
const workerAddress = once(async () => {
  const script = await (await get(assetUrl("worker.js"))).text();
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
});

function createLane(untrusted) {
  let [worker, starting, status, queue] = [null, null, "", Promise.resolve()];
  let [calls, holdsFile, wanted] = [0, false, []];
  const watchers = new Set();

  function report(text) {
    if (text !== status) for (const watcher of watchers) watcher(text);
    status = text;
  }

  function discard() {
    // A busy worker may report an error seconds after it is ended, which must not end its successor.
    if (worker) [worker.onmessage, worker.onerror] = [null, (event) => event.preventDefault()];
    worker?.terminate();
    worker = starting = null;
  }

  async function launch() {
    report("Starting Python…");
    const [address, parts] = await Promise.all([workerAddress(), manifest()]).catch((error) => {
      throw failure(reasonFor(error.status), { detail: String(error) });
    });
    await new Promise((resolve, reject) => {
      worker = new Worker(address, { type: "module" });
      worker.onerror = () => reject(failure("start"));
      worker.onmessage = ({ data }) => {
        if (data.failure) reject(failure(data.failure, data));
        else if (data.ready) resolve();
        else report(progressText(data));
      };
      worker.postMessage({ manifest: parts, untrusted });
    });
    dispatchEvent(new Event("coursekit-python"));
  }

  function start() {
    if (location.protocol === "file:") return Promise.reject(failure("file"));
    return (starting ??= launch()
      .catch((error) => {
        discard();
        throw error;
      })
      .finally(() => report("")));
  }

  // A page that is kept for the Back button would keep all of Python's memory too.
  addEventListener("pagehide", () => calls || status || holdsFile || discard());

  async function ready(onStatus = () => {}, signal) {
    const watcher = (text) => onStatus(text);
    watchers.add(watcher);
    if (status) onStatus(status);
    try {
      await unlessStopped(start(), signal);
    } finally {
      watchers.delete(watcher);
      onStatus("");
    }
  }

  // A static host allows no gentler way to interrupt Python than to end its worker.
  const run = (message, { seconds = Infinity, signal, onMessage, onSetup, onStatus }) =>
    new Promise((resolve, reject) => {
      let timer, step, running;
      const abandon = (reason) => settle(reject, failure(reason, { seconds, step }), true);
      const stop = () => abandon("stopped");
      function restartClock(ticking) {
        clearTimeout(timer);
        if (ticking && seconds < Infinity) timer = setTimeout(() => abandon("timeout"), 1000 * seconds);
      }
      function settle(outcome, value, spent) {
        clearTimeout(timer);
        signal?.removeEventListener("abort", stop);
        if (spent) {
          discard();
          if (!message.ahead) warm();
        }
        outcome(value);
      }
      signal?.addEventListener("abort", stop);
      worker.onerror = (event) => {
        event.preventDefault();
        abandon("crashed");
      };
      worker.onmessage = ({ data }) => {
        if (data.told) onMessage?.(JSON.parse(data.told), step);
        else if ("waiting" in data) {
          onStatus?.(data.waiting ? "Downloading more of Python…" : "");
          restartClock(running && !data.waiting);
        } else if (data.running) {
          [running, step] = [true, data.step];
          restartClock(true);
          if (data.results) onSetup?.(data.results.map((result) => JSON.parse(result)));
        } else if (data.failure) settle(reject, failure(data.failure, { ...data, step }), data.spent);
        else settle(resolve, JSON.parse(data.result), data.spent);
      };
      worker.postMessage(message);
    });

  async function call(message, options) {
    await ready(options.onStatus, options.signal);
    // The call before this one may have ended the worker.
    const before = queue;
    const turn = before.then(() => ready(options.onStatus, options.signal)).then(() => run(message, options));
    [calls, holdsFile] = [calls + 1, holdsFile || Boolean(message.file)];
    queue = turn.catch(() => {}).then(() => calls--);
    await unlessStopped(before, options.signal);
    return turn;
  }

  // Starts Python, and imports again what the page is known to need.
  function warm(imports = []) {
    wanted = [...new Set([...wanted, ...imports])];
    call({ setup: [], imports: wanted, ahead: true }, {}).catch(() => {});
  }

  return { warm, ready, call };
}

// Shared by every bundle on the page, so that there are never more than two Pythons.
const [figures, students] = (globalThis.coursekitPython ??= [createLane(false), createLane(true)]);

export const warmPython = ({ untrusted = true, imports } = {}) => (untrusted ? students : figures).warm(imports);

// Calls back whenever the page is in view and Python can start without being downloaded: as the page opens,
// on coming back to it, or once the reader has first used Python here.
export function whenPythonIsKept(callback) {
  let done = false;
  async function attempt() {
    if (done || document.hidden || !(await isKept(manifest).catch(() => false)) || done) return;
    done = true;
    callback();
  }
  addEventListener("pagehide", () => (done = false));
  for (const name of ["pageshow", "visibilitychange", "coursekit-python"]) addEventListener(name, attempt);
  attempt();
}

export const pythonReady = (onStatus) => figures.ready(onStatus);

const encoded = ({ target, argument }) => ({ target, argument: JSON.stringify(argument ?? null) });

// Calls "module:function" with JSON, or with a null target only gets ready. The options are:
//   untrusted   the call is a student's, and leaves no trace
//   setup       untrusted {target, argument} steps whose effects the call sees; onSetup gets their results
//   imports     modules to import first, beside the targets' own and the one that the argument names
//   file        a Uint8Array, which the target gets as a second argument
//   seconds     the limit for each step and for the call; an error's `step` says which step was running
//   onMessage   gets each value that Python gives to coursekit.display.tell, and the step that told it
//   onStatus    gets words on what the reader is waiting for
//   ahead       nobody has asked for this yet, so it must not download any rare part
//   signal      stops the call
export function callPython(target, argument, { untrusted = false, setup = [], imports = [], file, ahead, ...options } = {}) {
  const targets = [target, ...setup.map((step) => step.target)];
  const modules = [...targets.map((name) => name?.split(":")[0]), argument?.module, ...imports].filter(Boolean);
  const message = { ...encoded({ target, argument }), setup: setup.map(encoded), imports: modules, file, ahead };
  return (untrusted ? students : figures).call(message, options);
}
