// Form controls, and a way to redraw them that keeps the focus and whatever is half typed.

import { html } from "sandtable/dom.js";

/** @import { Attributes, Child } from "sandtable/dom.js" */
/** @typedef {(value: string) => unknown} Commit Gives `false`, or a promise of it, to refuse the value. */

/**
 * Makes an element's children look like these. An element stays, with its first listeners, while its tag
 * and `data-key` do: so a listener may close over nothing that can change under the same keys.
 * @param {Element} parent
 * @param {(Child | false | null | undefined)[]} children
 */
export function redraw(parent, ...children) {
  const fresh = html("div", {}, ...children.flatMap((child) => (child ? [child] : [])));
  patchChildren(parent, fresh);
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patchChildren(old, fresh) {
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  for (const extra of had.slice(wanted.length)) extra.remove();
  for (const [index, node] of wanted.entries()) {
    const there = had[index];
    if (!there) old.append(node);
    else if (there instanceof Element && node instanceof Element && isSame(there, node)) patch(there, node);
    else if (node instanceof Element || !there.isEqualNode(node)) there.replaceWith(node);
  }
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function isSame(old, fresh) {
  return old.tagName === fresh.tagName && old.getAttribute("data-key") === fresh.getAttribute("data-key");
}

/**
 * @param {Element} old
 * @param {Element} fresh
 */
function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  const isNewValue = old.getAttribute("value") !== fresh.getAttribute("value") || !old.matches("input");
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  patchChildren(old, fresh);
  if (isNewValue || old.matches("[type=checkbox]")) reset(old);
}

/** @param {Element} control Goes back to the value that it was drawn with. */
function reset(control) {
  if (control instanceof HTMLSelectElement) {
    for (const option of control.options) option.selected = option.defaultSelected;
  } else if (control instanceof HTMLInputElement && control.type === "checkbox") {
    control.checked = control.defaultChecked;
  } else if (control instanceof HTMLInputElement) control.value = control.defaultValue;
  else if (control instanceof HTMLTextAreaElement) control.value = control.defaultValue;
}

/**
 * @param {string} name A boolean attribute.
 * @param {unknown} isSet
 * @returns {Attributes}
 */
export function flag(name, isSet) {
  return isSet ? { [name]: "" } : {};
}

/**
 * @param {string} label
 * @param {() => unknown} press
 * @param {Attributes} attributes
 */
export function button(label, press, attributes = {}) {
  const element = html("button", { type: "button", "data-key": label, ...attributes }, label);
  element.addEventListener("click", press);
  return element;
}

/**
 * @param {string} tag
 * @param {string} label
 * @param {Commit} commit
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function control(tag, label, commit, attributes, ...children) {
  const element = /** @type {HTMLInputElement} */ (
    html(tag, { "aria-label": label, "data-key": label, ...attributes }, ...children)
  );
  element.addEventListener("change", async () => {
    const value = element.type === "checkbox" ? String(element.checked) : element.value;
    // Rule text is too much to type again.
    if ((await commit(value)) === false && tag !== "textarea") reset(element);
  });
  return element;
}

/**
 * @param {string} label
 * @param {unknown} value
 * @param {Commit} commit
 * @param {Attributes} attributes
 */
export function input(label, value, commit, attributes = {}) {
  const text = typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
  return control("input", label, commit, { title: text, ...attributes, value: text, autocomplete: "off" });
}

/**
 * @param {string} label
 * @param {string} text
 * @param {Commit} commit
 * @param {Attributes} attributes
 */
export function textArea(label, text, commit, attributes = {}) {
  return control("textarea", label, commit, { spellcheck: "false", ...attributes }, text);
}

/**
 * @param {string} label
 * @param {(string | [value: string, text: string])[]} options
 * @param {unknown} chosen
 * @param {Commit} commit
 */
export function select(label, options, chosen, commit) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, spoken(option)]));
  if (!pairs.some(([value]) => value === chosen)) pairs.push([String(chosen ?? ""), String(chosen ?? "")]);
  const children = pairs.map(([value, text]) =>
    html("option", { value, ...flag("selected", value === String(chosen ?? "")) }, text),
  );
  return control("select", label, commit, {}, ...children);
}

/**
 * @param {string} caption
 * @param {Child[]} controls
 */
export function field(caption, ...controls) {
  return html("label", { class: "field" }, html("span", {}, caption), ...controls);
}

/** @param {string} name An identifier. */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {string} name Two names are the same if they are without letter case, spaces and punctuation. */
export function bare(name) {
  return name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/**
 * What was typed, as a scenario would hold it. Nothing at all takes the key out.
 * @param {string} text
 * @returns {unknown}
 */
export function typed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text.trim() || null;
  }
}

/**
 * Shows a dialog until it is closed.
 * @param {string} title
 * @param {string} className
 * @param {Child[]} children
 */
export function dialog(title, className, ...children) {
  const element = /** @type {HTMLDialogElement} */ (
    html("dialog", { class: className, "aria-label": title })
  );
  const close = button("Close", () => element.close());
  element.append(html("header", {}, html("h2", {}, title), close), ...children);
  element.addEventListener("close", () => element.remove());
  document.body.appendChild(element).showModal();
  return element;
}
