// The commentary beside the map: one turn's steps, with their dice and rule lines.

import { html } from "sandtable/dom.js";

/** @import { Line, Replay, Step } from "sandtable/record.js" */

/**
 * Lists the turn of a step, and brings that step into view. Each item has its step's index as `data-step`.
 * @param {HTMLElement} list
 * @param {Replay} replay
 * @param {number} current
 */
export function showLog(list, replay, current) {
  const { turn } = replay.steps[current];
  const shown = `${replay.game} ${turn}`;
  if (list.dataset.shown !== shown) {
    list.dataset.shown = shown;
    list.replaceChildren(...turnItems(replay, turn));
  }
  for (const item of list.querySelectorAll("li")) {
    const index = Number(item.dataset.step);
    item.classList.toggle("future", index > current);
    item.ariaCurrent = index === current ? "step" : null;
  }
  const item = list.querySelector("[aria-current]");
  if (item instanceof HTMLElement)
    list.scrollTop = item.offsetTop - Math.max(0, list.clientHeight - item.offsetHeight) / 2;
}

/**
 * @param {Replay} replay
 * @param {number} turn
 * @returns {HTMLElement[]}
 */
function turnItems(replay, turn) {
  const items = [html("li", { class: "phase" }, turn === 0 ? "Setting up" : `Turn ${turn}`)];
  for (const [index, step] of replay.steps.entries()) {
    if (step.turn !== turn) continue;
    const before = replay.steps[index - 1];
    if (step.phase && step.phase !== before?.phase) items.push(html("li", { class: "phase" }, step.phase));
    items.push(stepItem(replay, step, index));
  }
  return items;
}

/**
 * @param {Replay} replay
 * @param {Step} step
 * @param {number} index
 * @returns {HTMLElement}
 */
function stepItem(replay, step, index) {
  const item = html("li", { class: `step side-${step.side}`, "data-step": index });
  if (step.heading)
    item.append(html("p", {}, html("b", {}, step.heading)), ...citation(replay, step.citation));
  for (const [number, line] of step.lines.entries()) {
    const citedNext = step.lines[number + 1]?.citation === line.citation;
    item.append(paragraph(line), ...citation(replay, citedNext ? null : line.citation));
  }
  return item;
}

/**
 * @param {Line} line
 * @returns {HTMLElement}
 */
function paragraph({ kind, text, dice = [], result }) {
  const faces = dice.map(([face, part]) => html("span", { class: `die ${part}`, title: part }, String(face)));
  return html("p", { class: kind }, `${text} `, ...faces, result ? ` = ${result}` : "");
}

/**
 * @param {Replay} replay
 * @param {number | null} index
 * @returns {HTMLElement[]}
 */
function citation(replay, index) {
  if (index === null) return [];
  const { file, line, text } = replay.citations[index];
  return [html("cite", {}, html("span", {}, `${file}:${line}`), text)];
}
