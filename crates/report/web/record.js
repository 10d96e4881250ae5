// The record of a game, as src/replay writes it.

/** @import { Atlas, Counter } from "sandtable/map.js" */
/** @typedef {{slot: number, figures: number, status: string, counter: Counter | null}} UnitState */
/** @typedef {{kind: string, text: string, dice?: [face: number, part: string][], result?: string, citation: number | null}} Line */
/**
 * @typedef {object} Step
 * @property {"deployment" | "order" | "rule" | "standing" | "result"} kind
 * @property {number} turn
 * @property {string} phase
 * @property {string} heading
 * @property {number | null} citation
 * @property {number | null} side
 * @property {number | null} actor
 * @property {{unit?: number, terrain?: number} | null} target
 * @property {Line[]} lines
 * @property {UnitState[]} units
 * @property {[feature: number, status: string][]} terrain
 * @property {[number, number]} strength
 */
/**
 * @typedef {object} Replay
 * @property {string} game
 * @property {[string, string]} sides
 * @property {string} losses_in
 * @property {{name: string, side: number, figures: number | null}[]} pieces
 * @property {Step[]} steps
 * @property {{file: string, line: number, text: string}[]} citations
 */
/** @typedef {{atlas: Atlas, games: [title: string, replay: Replay][]}} Pack */
/** @typedef {{units: Map<number, UnitState>, terrain: Map<number, string>}} Position */

/**
 * @param {string} packed JSON, deflated and in base 64.
 * @returns {Promise<Pack>}
 */
export function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"))).json();
}

/**
 * How things stand after a step.
 * @param {Replay} replay
 * @param {number} index
 * @returns {Position}
 */
export function positionAfter(replay, index) {
  /** @type {Position} */
  const position = { units: new Map(), terrain: new Map() };
  for (const step of replay.steps.slice(0, index + 1)) {
    for (const unit of step.units) position.units.set(unit.slot, unit);
    for (const [feature, status] of step.terrain) position.terrain.set(feature, status);
  }
  return position;
}

/**
 * The last step of a turn, or of the nearest turn before it.
 * @param {Replay} replay
 * @param {number} turn
 * @returns {number}
 */
export function endOfTurn(replay, turn) {
  return Math.max(
    0,
    replay.steps.findLastIndex((step) => step.turn <= turn),
  );
}

/**
 * Whether a unit acts, is acted on or changes in a step.
 * @param {Step} step
 * @param {number} slot
 * @returns {boolean}
 */
export function involves(step, slot) {
  const changed = step.kind !== "deployment" && step.units.some((unit) => unit.slot === slot);
  return changed || step.actor === slot || step.target?.unit === slot;
}
