// Who plays, by what plan, for how long and to what end.

import { html } from "sandtable/dom.js";
import { field, input, select, textArea, typed } from "./controls.js";
import { planEditor } from "./plans.js";

/** @import { Session } from "./session.js" */
/** @import { Model } from "./types.js" */

const LEVELS = ["random", "novice", "veteran", "expert"];
const STYLES = ["steady", "cautious", "bold"];

/**
 * @param {Session} session
 * @param {Model} model
 */
export function game(session, model) {
  const title = input("Title", model.title, (text) => session.change(["title"], text));
  const limit = input("Turn limit", model.turnLimit, (text) => session.change(["turn_limit"], typed(text)));
  const rules = textArea(
    "Special rules",
    model.contents.special_rules ?? "",
    (text) => session.change(["special_rules"], text.trim() ? text : null),
    { rows: 7, placeholder: `replace at limit {\n    win ${model.sides[0].key} "They held out"\n}` },
  );
  return [
    html("div", { class: "fields wide-first" }, field("title", title), field("turn limit", limit)),
    ...model.sides.map((_, side) => sideSection(session, model, side)),
    html("h3", {}, "Victory"),
    html("p", { class: "note" }, `The ways in which a game can end: ${model.endings.join("; ")}.`),
    field("this scenario's own rules, which amend the book", rules),
  ];
}

/**
 * @param {Session} session
 * @param {Model} model
 * @param {number} side
 */
function sideSection(session, model, side) {
  const { key, name, plan, plans } = model.sides[side];
  const player = () => [...session.work.players[side].split(":"), STYLES[0]].slice(0, 2);
  /** @type {(label: string, options: string[], part: number) => HTMLElement} */
  const playerField = (label, options, part) => {
    const choose = (/** @type {string} */ word) =>
      session.choose({ players: session.work.players.with(side, player().with(part, word).join(":")) });
    return field(label, select(`${name}: ${label}`, options, player()[part], choose));
  };
  const names = plans.map((it) => it.name);
  return html(
    "section",
    { class: `side-${side}`, "data-key": key },
    html("h3", { class: "named" }, name),
    html(
      "div",
      { class: "fields" },
      field(
        "name",
        input(`Name of ${key}`, name, (text) => session.change(["sides", key, "name"], typed(text))),
      ),
      playerField("AI level", LEVELS, 0),
      playerField("style", STYLES, 1),
      field(
        "plan",
        select(`${name}: plan`, names, plan, (to) => session.change(["sides", key, "plan"], to)),
      ),
    ),
    html("p", { class: "note" }, plans.find((it) => it.name === plan)?.description ?? ""),
    planEditor(session, model, side),
  );
}
