// Shows, as SVG, a drawing made by src/paint.

import { svg } from "sandtable/dom.js";

/** @typedef {[left: number, top: number, width: number, height: number]} Box */
/** @typedef {{width: number, height: number, items: Item[]}} Drawing */
/**
 * @typedef {{kind: "fill", path: string, colour: string}
 *   | {kind: "stroke", path: string, pen: {colour: string, width: number, dash: number}}
 *   | {kind: "text", text: string, bounds: Box, font: {face: string, size: number}, colour: string, halo: string | null}
 *   | {kind: "inset", x: number, y: number, drawing: Drawing}} Item
 */

/**
 * @param {Drawing} drawing
 * @returns {SVGSVGElement}
 */
export function render(drawing) {
  const viewBox = `0 0 ${drawing.width} ${drawing.height}`;
  return svg("svg", { viewBox, "stroke-linejoin": "round" }, ...drawing.items.map(renderItem));
}

/**
 * @param {Item} item
 * @returns {SVGElement}
 */
function renderItem(item) {
  switch (item.kind) {
    case "fill":
      return svg("path", { d: item.path, fill: item.colour });
    case "stroke": {
      const { colour, width, dash } = item.pen;
      return svg("path", {
        d: item.path,
        fill: "none",
        stroke: colour,
        "stroke-width": width,
        "stroke-dasharray": dash,
      });
    }
    case "text": {
      const [x, top, width, height] = item.bounds;
      const { face, size } = item.font;
      // The reader's font may be wider than the one measured, so the text is fitted to its box.
      const place = { x, y: top + height / 2, textLength: width, lengthAdjust: "spacingAndGlyphs" };
      const font = {
        "font-size": size,
        [face === "bold" ? "font-weight" : "font-style"]: face === "regular" ? "normal" : face,
      };
      const paint = {
        fill: item.colour,
        stroke: item.halo ?? "none",
        "stroke-width": 4,
        "paint-order": "stroke",
      };
      return svg("text", { ...place, ...font, ...paint, "dominant-baseline": "central" }, item.text);
    }
    case "inset":
      return svg("g", { transform: `translate(${item.x} ${item.y})` }, ...item.drawing.items.map(renderItem));
  }
}
