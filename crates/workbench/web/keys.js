// The keyboard and the clipboard.

import { countersOf, face, move, remove } from "./edits.js";
import { save } from "./files.js";

/** @import { Point } from "sandtable/map.js" */

/** @type {Record<string, Point>} */
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/**
 * @param {import("./session.js").Session} session
 * @param {import("./tools.js").Tools} tools
 */
export function listenToKeys(session, tools) {
  const turn = (/** @type {number} */ degrees) => {
    const { model, selection } = session;
    const counter = model && selection && countersOf(model, selection.name)[0];
    if (counter) face(session, counter.facing + degrees);
  };
  /** @type {Record<string, () => unknown>} */
  const actions = {
    "Ctrl+z": () => session.retrace("undo"),
    "Ctrl+Shift+z": () => session.retrace("redo"),
    "Ctrl+y": () => session.retrace("redo"),
    Escape: () => tools.take(null),
    Delete: () => remove(session),
    Backspace: () => remove(session),
    "[": () => turn(-15),
    "]": () => turn(15),
  };
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (document.querySelector("dialog") || !(target instanceof HTMLElement)) return;
    const isControl = event.metaKey || (event.ctrlKey && !event.altKey);
    const chord = isControl ? `Ctrl+${event.shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key;
    if (chord === "Ctrl+s") {
      // Leaving a box commits what is typed in it.
      target.blur();
      save(session);
    } else if (target.matches(isControl ? "textarea, input:not([type])" : "textarea, input, select")) return;
    else if (chord === "Enter" && tools.form) tools.finish();
    else if (chord in NUDGES && session.selection) move(session, NUDGES[chord]);
    else if (chord in actions) actions[chord]();
    else return;
    event.preventDefault();
  });
  addEventListener("paste", (event) => {
    const rows = event.clipboardData?.getData("text/plain") ?? "";
    const isTyping = event.target instanceof HTMLElement && event.target.matches("textarea, dialog *");
    if (isTyping || !session.model || !/[\t,;].*\n./s.test(rows)) return;
    event.preventDefault();
    session.edit({ rows });
  });
}
