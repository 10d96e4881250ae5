// What can be done to units and terrain, whether by pointer, key or button.

import { bare } from "./controls.js";
import {
  distance,
  encloses,
  facingOf,
  isPoint,
  keysOf,
  middle,
  onMap,
  plus,
  shapeOf,
  tidy,
  towards,
  written,
} from "./geometry.js";

/** @import { Point } from "sandtable/map.js" */
/** @import { Shape } from "./geometry.js" */
/** @import { Session } from "./session.js" */
/** @import { Entry, Model, Section } from "./types.js" */

/** Lines with these looks are barriers. Others are strips, such as roads and rivers. */
const THIN_LOOKS = ["wall", "door"];

/**
 * The units that an entry gives.
 * @param {Model} model
 * @param {string} name
 */
export function unitsOf(model, name) {
  return model.units.filter((unit) => model.names.units[unit.path] === name);
}

/**
 * @param {Model} model
 * @param {string} name
 */
export function countersOf(model, name) {
  return unitsOf(model, name).flatMap((unit) => unit.counter ?? []);
}

/**
 * @param {Model} model
 * @param {string} name
 * @returns {Shape}
 */
export function terrainShape(model, name) {
  const index = model.features.findIndex(({ path }) => model.names.terrain[path] === name);
  return shapeOf(model, model.contents.terrain?.[name] ?? {}, model.atlas.terrain[index]);
}

/**
 * Moves what is selected. A unit that ends in a place goes into it.
 * @param {Session} session
 * @param {Point} by
 */
export function move(session, by) {
  const { model, selection, selected } = session;
  if (!model || !selection || !selected) return;
  if (selection.section === "terrain") {
    const { form, points } = terrainShape(model, selection.name);
    return reshape(session, { form, points: points.map((point) => plus(point, by)) });
  }
  const counters = countersOf(model, selection.name).map((counter) => counter.at);
  if (counters.length === 0) return;
  const from = counters.length > 1 && isPoint(selected.at) ? onMap(model, selected.at) : middle(counters);
  const to = plus(from, by);
  const place = model.atlas.terrain.find(
    (it, index) => model.features[index].isPlace && encloses(it.points, to),
  );
  const position = place ? { in: place.name, at: null } : { in: null, at: written(model, to) };
  return session.change(["units", selection.name], { ...position, post: null });
}

/**
 * @param {Session} session
 * @param {number} degrees
 */
export function face(session, degrees) {
  if (session.selection?.section !== "units") return;
  return session.change(["units", session.selection.name, "facing"], facingOf((degrees + 360) % 360));
}

/**
 * @param {Session} session
 * @param {Shape} shape
 */
export function reshape(session, shape) {
  const { model, selection } = session;
  if (model && selection) return session.change(["terrain", selection.name], keysOf(model, shape));
}

/** @param {Session} session */
export function remove(session) {
  if (session.selection) return session.change([session.selection.section, session.selection.name], null);
}

/**
 * Adds an entry under a name that is free, and selects it.
 * @param {Session} session
 * @param {Section} section
 * @param {string} stem
 * @param {Entry} value
 */
function add(session, section, stem, value) {
  const { contents, units = [] } = session.model ?? {};
  const taken = [...Object.keys(contents?.[section] ?? {}), ...units.map((unit) => unit.name)].map(bare);
  let name = stem;
  for (let number = 2; taken.includes(bare(name)); number++) name = `${stem} ${number}`;
  return session.edit({ changes: [{ path: [section, name], value }] }, { section, name });
}

/**
 * The keys that put another unit beside an entry's: on the nearest bare ground, or in the same place.
 * @param {Model} model
 * @param {string} name
 * @returns {Entry}
 */
function beside(model, name) {
  const [entry, counter] = [model.contents.units?.[name] ?? {}, countersOf(model, name)[0]];
  if (counter?.form !== "block") return { at: entry.at, in: entry.in, post: entry.post };
  const [, , width, depth] = model.atlas.sheets[0].area;
  const reach = (/** @type {Point} */ size) => (model.grid ? 0.45 : Math.hypot(...size) / 2);
  const radius = reach(counter.size);
  const isBare = (/** @type {Point} */ [x, y]) =>
    x > 0 &&
    y > 0 &&
    x < width &&
    y < depth &&
    !model.atlas.terrain.some((it) => it.closed && encloses(it.points, [x, y]));
  const around = (/** @type {Point} */ centre, /** @type {number} */ gap) =>
    Array.from({ length: 12 }, (_, hour) => plus(centre, towards(hour * 30, gap)));
  const isFree = (/** @type {Point} */ at) =>
    around(at, radius).every(isBare) &&
    model.units.every(({ counter: it }) => !it || distance(it.at, at) > radius + reach(it.size));
  const near = [2.3, 3.5, 5, 7, 10].flatMap((gap) => around(counter.at, gap * radius));
  const free = near.map((at) => onMap(model, written(model, at))).find(isFree);
  return { at: written(model, free ?? counter.at), in: null, post: null };
}

/**
 * Adds a unit like the side's first, beside it.
 * @param {Session} session
 * @param {number} side
 */
export function addUnit(session, side) {
  const { model } = session;
  const like = model?.names.units[model.units.find((unit) => unit.side === side)?.path ?? ""];
  if (!model || !like) return;
  const { troop, command, facing } = model.contents.units?.[like] ?? {};
  const keys = { side: model.sides[side].key, command, troop, ...beside(model, like), facing };
  return add(session, "units", "New unit", keys);
}

/**
 * @param {Session} session
 * @param {string} kind
 * @param {Shape} shape
 */
export function addTerrain(session, kind, shape) {
  const { model } = session;
  if (!model) return;
  const look = model.kinds.find(({ name }) => name === kind)?.look ?? "";
  const isStrip = shape.form === "line" && !THIN_LOOKS.includes(look);
  const width = isStrip ? { width: tidy(model.atlas.sheets[0].area[2] / 36) } : {};
  const stem = `New ${kind.replaceAll("_", " ")}`;
  return add(session, "terrain", stem, { kind, ...keysOf(model, shape), ...width });
}

/** @param {Session} session */
export function duplicate(session) {
  const { model, selection, selected } = session;
  if (!model || !selection || !selected) return;
  const position = selection.section === "units" ? beside(model, selection.name) : {};
  return add(session, selection.section, `${selection.name} copy`, { ...selected, ...position });
}
