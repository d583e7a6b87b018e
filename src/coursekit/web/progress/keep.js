// A browser may clear a site's storage unless it has agreed to keep it. Safari does after seven idle days.
import { button, element } from "../exercise/dom.js";
import { exportFile } from "./file.js";
import { UNSAVED } from "./saved.js";
import { presenting } from "./store.js";

export const AT_RISK = "This browser has not promised to keep your saved work. Safari, for one, erases it after seven days away. Export a copy to be safe.";

export const willBeKept = async () => Boolean(await navigator.storage?.persist?.().catch(() => false));

let asked = presenting;

const RESCUE = "Export it before you leave this page. You can import the file later, or add it when you hand in.";

function offerExport(place, reason, onclick) {
  if (place.nextElementSibling?.matches(".ck-keep")) place.nextElementSibling.remove();
  place.after(element("p", { className: "ck-keep" }, reason, " ", button("Export", onclick)));
}

// Asks once on each page. If refused, says so after `place`, until the student has exported from this tab.
// If `place` already says that work is not being saved, an export is the only way to keep it.
export async function askToKeep(place) {
  if (place.textContent === UNSAVED) return offerExport(place, RESCUE, exportFile);
  if (asked || place.textContent) return;
  asked = true;
  try {
    if (sessionStorage["coursekit-exported"] || (await willBeKept())) return;
  } catch {
    return; // Storage is blocked, so there is nothing to keep.
  }
  offerExport(place, AT_RISK, () => {
    exportFile();
    sessionStorage["coursekit-exported"] = "yes";
  });
}
