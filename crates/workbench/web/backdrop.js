// A sketch or photograph to trace. It stays in the browser, and is no part of the scenario.

import { html, svg } from "sandtable/dom.js";
import { button, input, redraw } from "./controls.js";

/** @import { Box } from "sandtable/drawing.js" */
/** @import { TableMap } from "sandtable/map.js" */
/** @import { Session } from "./session.js" */

/** A picture is shrunk to this many pixels across, so that the browser has room to keep it. */
const WIDEST = 1600;

export class Backdrop {
  #opacity = 0.5;
  #picker = /** @type {HTMLInputElement} */ (
    html("input", { type: "file", accept: "image/*", hidden: "", "aria-label": "Picture to trace" })
  );

  /**
   * @param {HTMLElement} element
   * @param {Session} session
   */
  constructor(element, session) {
    this.session = session;
    element.after(this.#picker);
    this.#picker.addEventListener("change", () => this.#load());
    session.listen(() => redraw(element, ...(session.model?.atlas.sheets.length ? this.#controls() : [])));
  }

  /**
   * The picture, stretched over the table.
   * @param {TableMap} map
   * @param {Box} table
   */
  marks(map, [left, bottom, across, deep]) {
    const href = sessionStorage.getItem(this.#key());
    const [[x, y], [right, foot]] = [map.pixel([left, bottom + deep]), map.pixel([left + across, bottom])];
    const box = { x, y, width: right - x, height: foot - y, preserveAspectRatio: "none" };
    return href ? [svg("image", { ...box, href, opacity: this.#opacity })] : [];
  }

  #key() {
    return `backdrop ${this.session.storageKey()}`;
  }

  #controls() {
    if (!sessionStorage.getItem(this.#key())) return [button("Trace a picture…", () => this.#picker.click())];
    const fade = (/** @type {string} */ value) => {
      this.#opacity = Number(value);
      this.session.changed();
    };
    const remove = () => {
      sessionStorage.removeItem(this.#key());
      this.session.changed();
    };
    return [
      input("Strength of the picture", this.#opacity, fade, { type: "range", min: 0, max: 1, step: 0.05 }),
      button("Remove picture", remove),
    ];
  }

  async #load() {
    const file = this.#picker.files?.[0];
    if (!file) return;
    try {
      const picture = await createImageBitmap(file);
      const shrink = Math.min(1, WIDEST / Math.max(picture.width, picture.height));
      const size = { width: Math.ceil(picture.width * shrink), height: Math.ceil(picture.height * shrink) };
      const canvas = /** @type {HTMLCanvasElement} */ (html("canvas", size));
      canvas.getContext("2d")?.drawImage(picture, 0, 0, size.width, size.height);
      sessionStorage.setItem(this.#key(), canvas.toDataURL("image/webp"));
    } catch {
      this.session.refusal = `The browser cannot read or keep ${file.name}. Try a smaller JPEG or PNG file.`;
    }
    this.#picker.value = "";
    this.session.changed();
  }
}
