// The table's size, and the list of its terrain.

import { html } from "sandtable/dom.js";
import { button, field, input, select, typed } from "./controls.js";

/** @import { Session } from "./session.js" */
/** @import { Model } from "./types.js" */

/**
 * @param {Session} session
 * @param {Model} model
 */
export function ground(session, { contents, kinds }) {
  const { table, terrain = {} } = contents;
  if (!table) return [html("p", { class: "note" }, "This scenario has no table.")];
  const size = ["width", "depth"].map((key) =>
    field(
      key,
      input(`Table ${key}`, table[key], (text) => session.change(["table", key], typed(text))),
    ),
  );
  const names = kinds.map((kind) => kind.name);
  const rows = Object.entries(terrain).map(([name, { kind }]) => {
    const isChosen = session.selection?.section === "terrain" && session.selection.name === name;
    return html(
      "tr",
      { "data-key": name, "aria-current": String(isChosen) },
      html(
        "td",
        {},
        button(name, () => session.select({ section: "terrain", name }), { class: "link" }),
      ),
      html(
        "td",
        {},
        select(`${name}: kind`, names, kind, (to) => session.change(["terrain", name, "kind"], to)),
      ),
    );
  });
  return [
    html("h3", {}, "Table"),
    html("div", { class: "fields" }, ...size),
    html("h3", {}, "Terrain"),
    html("table", { class: "sheet" }, html("tbody", {}, ...rows)),
    html(
      "p",
      { class: "note" },
      "Draw more with the tools above the map. The rule book decides what kinds there are.",
    ),
  ];
}
