// The rule book's parameters and assumptions, as sliders and switches.

import { html } from "sandtable/dom.js";
import { button, flag, input, select, spoken } from "./controls.js";

/** @import { Session } from "./session.js" */
/** @import { Knob, Model, Parameter } from "./types.js" */

let filter = "";

/**
 * @param {Session} session
 * @param {Model} model
 */
export function parameters(session, model) {
  const search = input("Find a parameter", undefined, () => {}, {
    type: "search",
    placeholder: "Find a parameter",
  });
  search.addEventListener("input", () => {
    filter = search.value.toLowerCase();
    session.changed();
  });
  search.value = filter;
  /** @type {(title: string, assumed: boolean) => HTMLElement} */
  const group = (title, assumed) => {
    const rows = model.parameters
      .filter(
        (it) =>
          it.assumed === assumed && `${spoken(it.name)} ${it.description}`.toLowerCase().includes(filter),
      )
      .flatMap((it) =>
        model.knobs.filter(({ path }) => path === it.name).map((knob) => row(session, it, knob)),
      );
    return html("section", flag("hidden", rows.length === 0), html("h3", {}, title), ...rows);
  };
  const files = session.view?.files.filter((file) => file.endsWith(".rules")) ?? [];
  const advice = files.length
    ? "Edit the rule text in your own editor. The workbench reloads it when you save:"
    : "To change the rule text itself, use Save as: it copies the book into the new folder.";
  return [
    search,
    group(model.book, false),
    group("Assumptions", true),
    html("p", { class: "note" }, advice, ...files.map((file) => html("code", {}, file))),
  ];
}

/**
 * @param {Session} session
 * @param {Parameter} parameter
 * @param {Knob} knob
 */
function row(session, parameter, knob) {
  const isChanged = parameter.value !== parameter.default;
  const restore = button("↺", () => session.set(knob.path, parameter.default), {
    class: "link",
    title: `Back to the book's ${parameter.default}`,
    "data-key": parameter.default,
    ...flag("hidden", !isChanged),
  });
  return html(
    "div",
    { class: isChanged ? "parameter changed" : "parameter", "data-key": knob.path },
    html("b", {}, knob.label, restore),
    ...knobControls(session, knob),
    html("small", {}, parameter.description),
  );
}

/**
 * @param {Session} session
 * @param {Knob} knob
 */
function knobControls(session, { path, label, value, number, domain }) {
  const set = (/** @type {string} */ text) => session.set(path, text);
  if (domain.kind === "words") return [select(label, domain.words, value, set)];
  if (domain.kind === "flag") {
    return [
      input(label, "", set, { type: "checkbox", role: "switch", ...flag("checked", value === "true") }),
    ];
  }
  const box = input(label, value, set);
  if (domain.kind === "dice") return [box];
  const { low: min, high: max } = domain;
  const step = domain.kind === "whole" ? 1 : Math.min(1, 10 ** Math.floor(Math.log10((max - min) / 10 || 1)));
  const slider = input(`${label} slider`, number ?? min, set, { type: "range", min, max, step });
  slider.addEventListener("input", () => {
    box.value = slider.value;
  });
  return [slider, box];
}
