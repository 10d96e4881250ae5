// Strength as bars: of the sides, and of each unit when there is no table to show.

import { html } from "sandtable/dom.js";
import { involves } from "sandtable/record.js";

/** @import { Position, Replay, Step } from "sandtable/record.js" */

/**
 * @param {string} name
 * @param {number} side
 * @param {number} left
 * @param {number} start
 * @param {string} noun
 * @returns {HTMLElement}
 */
function gauge(name, side, left, start, noun) {
  const amount = `${left.toLocaleString("en")} of ${start.toLocaleString("en")} ${noun}`;
  const bar = html("div", { class: "bar", style: `--left: ${start > 0 ? (100 * left) / start : 0}%` });
  return html(
    "div",
    { class: `gauge side-${side}` },
    html("b", { title: name }, name),
    html("span", {}, amount),
    bar,
  );
}

/**
 * @param {Replay} replay
 * @param {Step} step
 * @returns {HTMLElement[]}
 */
export function standings(replay, step) {
  const start = replay.steps[0].strength;
  return replay.sides.map((name, side) =>
    gauge(name, side, step.strength[side], start[side], replay.losses_in),
  );
}

/**
 * @param {Replay} replay
 * @param {Step} step
 * @param {Position} position
 * @returns {HTMLElement}
 */
export function roster(replay, step, position) {
  const columns = replay.sides.map(() => html("div"));
  for (const { slot, figures, status } of position.units.values()) {
    const piece = replay.pieces[slot];
    if (piece.figures === null && figures === 0) continue;
    const row = gauge(piece.name, piece.side, figures, piece.figures ?? figures, "");
    row.append(html("small", {}, status));
    row.classList.toggle("involved", involves(step, slot));
    row.classList.toggle("gone", figures === 0);
    columns[piece.side].append(row);
  }
  return html("div", { class: "roster" }, ...columns);
}
