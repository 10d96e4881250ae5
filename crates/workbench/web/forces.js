// The forces, as a table.

import { html } from "sandtable/dom.js";
import { button, input, select, typed } from "./controls.js";
import { addUnit, unitsOf } from "./edits.js";

/** @import { Session } from "./session.js" */
/** @import { Entry, Model } from "./types.js" */

const HEADINGS = ["", "Troop", "Units", "Figures", "Arrives"];

/**
 * @param {Session} session
 * @param {Model} model
 */
export function forces(session, model) {
  const entries = Object.entries(model.names.units).map(([path, name]) => ({
    name,
    side:
      model.knobs.find((knob) => knob.path.startsWith(`${path}.`))?.side ??
      unitsOf(model, name)[0]?.side ??
      0,
  }));
  const sides = model.sides.map(({ name }, side) => {
    const figures = model.units.reduce((sum, unit) => sum + (unit.side === side ? unit.figures : 0), 0);
    const add = button("+ Add a unit", () => addUnit(session, side), {
      "aria-label": `Add a unit to ${name}`,
    });
    const rows = entries.filter((entry) => entry.side === side).map(({ name }) => row(session, model, name));
    const head = html("tr", {}, ...HEADINGS.map((heading) => html("th", {}, heading)));
    return html(
      "section",
      { class: `side-${side}` },
      html("h3", { class: "named" }, name, html("small", {}, `${figures} figures`), add),
      html("table", { class: "sheet" }, html("thead", {}, head), html("tbody", {}, ...rows)),
    );
  });
  const advice =
    "Paste rows from a spreadsheet anywhere on this page, with headings such as name, side, troop, figures, " +
    "count, x and y. A row updates the unit of its name, or else adds one.";
  return [...sides, html("p", { class: "note" }, advice)];
}

/**
 * @param {Session} session
 * @param {Model} model
 * @param {string} name
 */
function row(session, model, name) {
  /** @type {Entry} */
  const entry = model.contents.units?.[name] ?? {};
  const change = (/** @type {string} */ key) => (/** @type {string} */ text) =>
    session.change(["units", name, key], typed(text));
  /** @type {(key: string, placeholder: string | number) => HTMLElement} */
  const cell = (key, placeholder) => input(`${name}: ${key}`, entry[key], change(key), { placeholder });
  const cells = [
    button(name, () => session.select({ section: "units", name }), { class: "link", title: name }),
    select(`${name}: troop`, model.troops, entry.troop, change("troop")),
    cell("count", 1),
    cell("figures", unitsOf(model, name)[0]?.figures ?? ""),
    cell("arrival", "start"),
  ];
  const isChosen = session.selection?.section === "units" && session.selection.name === name;
  const attributes = { "data-key": name, "aria-current": String(isChosen) };
  return html("tr", attributes, ...cells.map((content) => html("td", {}, content)));
}
