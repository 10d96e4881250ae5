// The keys of the selected unit or feature.

import { html } from "sandtable/dom.js";
import { button, field, input, select, spoken, typed } from "./controls.js";
import { duplicate, remove } from "./edits.js";
import { FORMS } from "./geometry.js";

/** @import { Session } from "./session.js" */

/** The keys that are always offered, and those that are changed elsewhere. */
const KEYS = {
  units: { offered: ["side", "command", "at", "facing"], hidden: ["troop", "count", "figures", "arrival"] },
  terrain: { offered: ["capacity"], hidden: ["kind", ...FORMS] },
};
const OTHER_KEYS = {
  units: ["in", "post", "abreast", "spacing", "width", "depth", "notes"],
  terrain: ["width", "joins"],
};

/** @param {Session} session */
export function inspector(session) {
  const { model, selection, selected } = session;
  if (!model || !selection || !selected) return null;
  const { section, name } = selection;
  const { hidden } = KEYS[section];
  const offered = KEYS[section].offered.filter(
    (key) => model.contents.table || !["at", "facing"].includes(key),
  );
  const keys = [...new Set([...offered, ...Object.keys(selected)])].filter((key) => !hidden.includes(key));
  /** @type {(key: string) => HTMLElement} */
  const keyField = (key) =>
    field(
      spoken(key),
      input(`Selected: ${key}`, selected[key], (text) => session.change([section, name, key], typed(text))),
    );
  const others = [...OTHER_KEYS[section], ...model.fields[section]].filter((key) => !keys.includes(key));
  const more = select("Set another key", [["", "More…"], ...others], "", (key) => {
    // An empty key is only shown: the file gains it when it gets a value.
    if (session.selected) session.selected[key] = undefined;
    session.changed();
    return false;
  });
  const rename = (/** @type {string} */ to) =>
    session.edit({ rename: [section, name, to.trim()] }, { section, name: to.trim() });
  return html(
    "section",
    { "data-key": `${section}.${name}`, "aria-label": "Selected" },
    html(
      "header",
      {},
      input("Name", name, rename),
      more,
      button("Copy", () => duplicate(session)),
      button("Delete", () => remove(session)),
    ),
    html("div", { class: "fields" }, ...keys.map(keyField)),
  );
}
