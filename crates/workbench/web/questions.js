// The forms that ask what a study should do.

import { html } from "sandtable/dom.js";
import { dialog, field, input, select } from "./controls.js";

/** @import { Model, Request } from "./types.js" */
/** @typedef {[value: string, text: string][]} Options */
/**
 * @typedef {object} Question
 * @property {string} purpose
 * @property {number} games Of each setting, at first.
 * @property {(model: Model) => HTMLElement[]} fields
 * @property {(answer: (label: string) => string) => Request} request
 */

/** @type {(label: string, options: Options) => HTMLElement} */
const choice = (label, options) =>
  field(
    label,
    select(label, options, options[0][0], () => {}),
  );
/** @type {(label: string, attributes: import("sandtable/dom.js").Attributes, value?: number) => HTMLElement} */
const box = (label, attributes, value) =>
  field(
    label,
    input(label, value, () => {}, attributes),
  );

/**
 * @param {Model} model
 * @returns {Options}
 */
function knobs({ sides, knobs }) {
  /** @type {Options} */
  const totals = sides.map(({ key, name }) => [`sides.${key}.figures`, `${name}: figures in all`]);
  return totals.concat(knobs.map(({ path, label }) => [path, label]));
}

/** @type {Record<string, Question>} */
export const QUESTIONS = {
  Tune: {
    purpose: "Finds the smallest changes that make the game even, or bring any measure to a target.",
    games: 2000,
    fields: (model) => [
      choice("What may change", [["", "Forces, arrival times and the turn limit"], ...knobs(model)]),
      choice("Measure", model.measures),
      box("Target", {
        type: "number",
        step: "any",
        placeholder: "An even game. Give a share as a percentage.",
      }),
    ],
    request: (answer) => ({
      kind: "tune",
      vary: [answer("What may change")].filter(Boolean),
      measure: answer("Measure"),
      target: answer("Target") ? Number(answer("Target")) : null,
    }),
  },
  Sweep: {
    purpose: "Plays each value of one thing, or of two together, and charts the result.",
    games: 1000,
    fields: (model) => [
      choice("What to vary", knobs(model)),
      box("Values", { placeholder: "Its usual range. Or 2..8, or 60..180:30, or 1,2,4" }),
      choice("Together with", [["", "Nothing"], ...knobs(model)]),
      choice("Measure", model.measures),
    ],
    request: (answer) => ({
      kind: "sweep",
      vary: [
        [answer("What to vary"), answer("Values")].filter(Boolean).join("="),
        answer("Together with"),
      ].filter(Boolean),
      measure: answer("Measure"),
    }),
  },
  Scale: {
    purpose: "Sets the losses beside history, and rescales the battle for the figures that you own.",
    games: 1000,
    fields: (model) => [
      choice(
        "Side",
        model.sides.map(({ key, name }) => [key, name]),
      ),
      box("Figures that you own", { type: "number", min: 1, placeholder: "Leave empty not to rescale" }),
    ],
    request: (answer) => ({
      kind: "scale",
      own: answer("Figures that you own") ? `${answer("Side")}=${answer("Figures that you own")}` : null,
    }),
  },
};

/**
 * @param {string} title One of {@link QUESTIONS}.
 * @param {Model} model
 * @param {(request: Request) => void} start
 */
export function ask(title, model, start) {
  const { purpose, games, fields, request } = QUESTIONS[title];
  const form = html(
    "form",
    {},
    html("p", {}, purpose),
    ...fields(model),
    box("Games of each setting", { type: "number", min: 2, required: "" }, games),
    html("button", { class: "primary" }, "Start"),
  );
  const answer = (/** @type {string} */ label) =>
    /** @type {HTMLInputElement} */ (form.querySelector(`[aria-label="${label}"]`)).value.trim();
  const shown = dialog(title, "narrow", form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    start({ ...request(answer), games: Number(answer("Games of each setting")) });
    shown.close();
  });
}
