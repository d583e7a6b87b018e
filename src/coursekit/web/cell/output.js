// What is shown under a cell: its stored output, or that of its last run.
import { button, element } from "../exercise/dom.js";
import { showPicture } from "../figure/picture.js";

export function cellOutput(root, notice) {
  const stored = root.querySelector(".cell_output");
  const fresh = element("div", { className: "ck-output", hidden: true });
  let clears = [];
  root.querySelector(".ck-age").before(fresh);

  // With no result, the stored output comes back.
  return (result) => {
    const { printed, pictures = [], error, caution, line, text, retry, brokenAbove } = result ?? {};
    for (const clear of clears) clear();
    fresh.hidden = !result;
    if (stored) stored.hidden = Boolean(result);
    if (result) root.dataset.state = error ? "failed" : "ran";
    else delete root.dataset.state;
    fresh.replaceChildren(...(printed ? [element("pre", { tabIndex: 0, translate: false }, printed)] : []));
    clears = pictures.map((picture) => showPicture(fresh, picture));
    const where = line && element("span", {}, `Line ${line}: `, element("code", { translate: false }, text));
    const above = brokenAbove && element("span", {}, element("a", { href: `#${brokenAbove}` }, "A cell above"), " did not finish, so the names that it makes may be missing or old.");
    const silent = result && !error && !printed && !pictures.length && "Done. This cell shows nothing.";
    const warning = caution && element("span", { className: "ck-caution" }, caution);
    notice.replaceChildren(...[where, error && element("span", {}, error), warning, above, retry && button("Try again", retry), silent].filter(Boolean));
  };
}
