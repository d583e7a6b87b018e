// A form on the site, where Python runs in a worker.
import { assetUrl } from "../assets.js";
import { element } from "../exercise/dom.js";
import { memory } from "../form/memory.js";
import { mountForm } from "../form/view.js";
import { callPython, warmPython, whenPythonIsKept } from "../python/client.js";

const root = document.querySelector("[data-form]");
const target = root.dataset.form;
const warm = () => warmPython({ untrusted: false, imports: [target.split(":")[0]] });
const ask = (request, file, options) => callPython(target, request, { file, onMessage: options.onStatus, ...options });
const onload = () => mountForm(root, root.dataset, { ask, warm, memory, stoppable: true, dropZone: document });

document.head.append(element("link", { rel: "stylesheet", href: assetUrl("form.css"), onload, onerror: onload }));
whenPythonIsKept(warm);
