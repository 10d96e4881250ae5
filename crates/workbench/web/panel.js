// The tabs beside the map.

import { find, html } from "sandtable/dom.js";
import { button, redraw } from "./controls.js";
import { forces } from "./forces.js";
import { game } from "./game.js";
import { ground } from "./ground.js";
import { inspector } from "./inspector.js";
import { parameters } from "./parameters.js";

const TABS = { Forces: forces, Ground: ground, Rules: parameters, Game: game };

/**
 * @param {HTMLElement} aside
 * @param {import("./session.js").Session} session
 */
export function showPanel(aside, session) {
  const [tabs, panel, selected] = ["#tabs", "#panel", "#inspector"].map((id) => find(aside, id, HTMLElement));
  let [tab, shown] = ["Forces", ""];
  const draw = () => {
    const { model, selection } = session;
    const isNewSelection = shown !== JSON.stringify(selection);
    shown = JSON.stringify(selection);
    if (isNewSelection && selection) tab = selection.section === "units" ? "Forces" : "Ground";
    const turnTo = (/** @type {string} */ name) => {
      tab = name;
      session.select(null);
      panel.scrollTop = 0;
    };
    const names = model ? Object.keys(TABS) : [];
    redraw(
      tabs,
      ...names.map((name) => button(name, () => turnTo(name), { "aria-pressed": String(name === tab) })),
    );
    const contents = model ? TABS[/** @type {keyof typeof TABS} */ (tab)](session, model) : [];
    redraw(panel, html("div", { "data-key": tab }, ...contents));
    redraw(selected, inspector(session));
    if (isNewSelection) panel.querySelector("[aria-current=true]")?.scrollIntoView({ block: "nearest" });
  };
  session.listen(draw);
}
