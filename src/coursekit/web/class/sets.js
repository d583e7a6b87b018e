// The sets that a student has opened, and the way back to them from a lesson. A set is known by its address.
import { element } from "../exercise/dom.js";
import { loadNote, saveNote } from "../progress/store.js";

const MOST_SETS = 20;

// `field` is "set" in a student's link, and "ticked" while the lecturer is making it.
export function readSet(address, field = "set") {
  const fields = new URLSearchParams(address.split("#")[1]);
  return { address, title: fields.get("title") ?? "", ids: [...new Set(fields.get(field)?.split(",").filter(Boolean))] };
}

const savedAddresses = () => [loadNote("sets") ?? []].flat().map(String);

export const forgetSet = ({ address }) => saveNote("sets", savedAddresses().filter((other) => other !== address));

// Returns whether it worked.
export const rememberSet = ({ address }) => saveNote("sets", [...new Set([address, ...savedAddresses()])].slice(0, MOST_SETS));

// Where nothing can be saved, a set's links to the lessons carry its address.
export function openedSets() {
  const addresses = new Set([new URLSearchParams(location.search).get("set") ?? "", ...savedAddresses()]);
  // Only a path on this host is taken: a second slash would name another.
  return [...addresses].filter((address) => /^\/[^/\\\s]/.test(address)).map((address) => readSet(address));
}

export const handInLink = ({ address, title }) => element("a", { href: address }, title ? `Hand in “${title}”` : "Hand in your set");

export function linkSets() {
  if ("alone" in document.documentElement.dataset) return;
  const sets = openedSets();
  for (const root of document.querySelectorAll("[data-exercise]")) {
    const links = sets.filter(({ ids }) => ids.includes(root.dataset.exercise)).map(handInLink);
    if (links.length) root.after(element("p", { className: "ck-set-links" }, "This exercise was set. ", ...links));
  }
}
