// Between the map and the scenario: points, cells and the shapes of terrain.

/** @import { Outline, Point } from "sandtable/map.js" */
/** @import { Entry, Model } from "./types.js" */
/** @typedef {"polygon" | "rectangle" | "circle" | "line" | "cells"} Form */
/** @typedef {{form: Form, points: Point[]}} Shape On the map. A circle is its centre and a point on its rim. */

/** @type {Form[]} */
export const FORMS = ["polygon", "rectangle", "circle", "line", "cells"];
const COMPASS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/** @type {(a: Point, b: Point) => Point} */
export const plus = (a, b) => [a[0] + b[0], a[1] + b[1]];
/** @type {(a: Point, b: Point) => Point} */
export const minus = (a, b) => [a[0] - b[0], a[1] - b[1]];
/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(...minus(a, b));
/** @type {(value: number) => number} */
export const tidy = (value) => Math.round(value * 10) / 10;

/**
 * @param {unknown} value
 * @returns {value is Point}
 */
export function isPoint(value) {
  return Array.isArray(value) && value.length === 2 && value.every((part) => typeof part === "number");
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
export function middle(points) {
  const [x, y] = points.reduce(plus, [0, 0]);
  return [x / points.length, y / points.length];
}

/**
 * @param {number} degrees Clockwise from north.
 * @param {number} length
 * @returns {Point}
 */
export function towards(degrees, length) {
  return [Math.sin((degrees * Math.PI) / 180) * length, Math.cos((degrees * Math.PI) / 180) * length];
}

/**
 * @param {Point} way
 * @returns {number} Its bearing, to the nearest 15 degrees.
 */
export function bearing([x, y]) {
  return (Math.round((Math.atan2(x, y) * 12) / Math.PI) * 15 + 360) % 360;
}

/** @param {number} degrees From 0 to 360. */
export function facingOf(degrees) {
  return COMPASS[degrees / 45] ?? degrees;
}

/**
 * A point of the map as a scenario writes it: on a grid, its column and row.
 * @param {Model} model
 * @param {Point} point
 * @returns {Point}
 */
export function written({ grid }, [x, y]) {
  if (!grid) return [tidy(x), tidy(y)];
  const row = Math.round((y - grid[0][1]) / (grid[1][1] - grid[0][1]));
  return [Math.round(x - grid[row & 1][0]), row];
}

/**
 * The reverse of {@link written}.
 * @param {Model} model
 * @param {Point} point
 * @returns {Point}
 */
export function onMap({ grid }, [x, y]) {
  return grid ? [x + grid[y & 1][0], grid[0][1] + y * (grid[1][1] - grid[0][1])] : [x, y];
}

/**
 * A feature's shape as it is written, or else, if that has units in it, as it is drawn.
 * @param {Model} model
 * @param {Entry} entry
 * @param {Outline} outline
 * @returns {Shape}
 */
export function shapeOf(model, entry, outline) {
  const form = FORMS.find((form) => form in entry) ?? "polygon";
  const value = entry[form];
  if (isPoint(value) && typeof entry.radius === "number") {
    const centre = onMap(model, value);
    return { form, points: [centre, plus(centre, [entry.radius, 0])] };
  }
  if (Array.isArray(value) && value.every(isPoint))
    return { form, points: value.map((it) => onMap(model, it)) };
  return { form: outline.closed ? "polygon" : "line", points: outline.points };
}

/**
 * The keys that give a feature this shape and no other.
 * @param {Model} model
 * @param {Shape} shape
 * @returns {Entry}
 */
export function keysOf(model, { form, points }) {
  const others = [...FORMS, "radius", ...(form === "line" ? [] : ["width"])].map((key) => [key, null]);
  const own =
    form === "circle"
      ? { circle: written(model, points[0]), radius: tidy(distance(points[0], points[1])) }
      : { [form]: points.map((point) => written(model, point)) };
  return { ...Object.fromEntries(others), ...own };
}

/**
 * @param {Shape} shape
 * @returns {Point[]} The path to draw for it.
 */
export function pathOf({ form, points }) {
  const [first, last] = [points[0], points[points.length - 1]];
  if (form === "rectangle") return [first, [first[0], last[1]], last, [last[0], first[1]], first];
  if (form === "polygon") return [...points, first];
  if (form !== "circle") return points;
  return Array.from({ length: 37 }, (_, step) => plus(first, towards(step * 10, distance(first, last))));
}

/**
 * @param {Point[]} corners
 * @param {Point} point
 */
export function encloses(corners, [x, y]) {
  const crossings = corners.filter(([ax, ay], index) => {
    const [bx, by] = corners[(index + 1) % corners.length];
    return ay > y !== by > y && x < ax + ((y - ay) / (by - ay)) * (bx - ax);
  });
  return crossings.length % 2 === 1;
}
