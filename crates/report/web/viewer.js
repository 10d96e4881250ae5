// The replay viewer: starts on the page that imports it, whose markup is templates/viewer.html.

import { choices, find } from "sandtable/dom.js";
import { render } from "sandtable/drawing.js";
import { showLog } from "sandtable/log.js";
import { TableMap } from "sandtable/map.js";
import { endOfTurn, involves, positionAfter, unpack } from "sandtable/record.js";
import { roster, standings } from "sandtable/roster.js";

/** @import { Atlas, Caption, Marker, Point, Stroke } from "sandtable/map.js" */
/** @import { Pack, Position, Replay, Step } from "sandtable/record.js" */

/** @type {Record<string, string>} */
const KEYS = {
  ArrowLeft: "previous",
  ArrowRight: "next",
  PageUp: "previous-turn",
  PageDown: "next-turn",
  Home: "first",
  End: "last",
};

class Viewer {
  #root;
  #atlas;
  #replay;
  #index = 0;
  /** @type {TableMap | undefined} */
  #map;
  /** @type {number | undefined} */
  #timer;

  /**
   * @param {HTMLElement} root
   * @param {Pack} pack
   */
  constructor(root, { atlas, games }) {
    this.#root = root;
    this.#atlas = atlas;
    this.#replay = games[0][1];
    const titles = games.map(([title, replay]) => `${title} (game ${replay.game})`);
    const sheets = atlas.sheets.map((sheet) => sheet.name);
    this.#part(".games").append(...choices(titles, (game) => this.#open(games[game][1])));
    this.#part(".views").append(...choices(sheets, (sheet) => this.#useSheet(sheet)));
    this.#listen();
    this.#useSheet(0);
  }

  /** @param {string} selector */
  #part(selector) {
    return find(this.#root, selector, HTMLElement);
  }

  #listen() {
    const scrub = find(this.#root, ".scrub", HTMLInputElement);
    scrub.addEventListener("input", () => this.#jump(endOfTurn(this.#replay, scrub.valueAsNumber)));
    this.#root.addEventListener("click", ({ target }) => {
      const control = target instanceof Element ? target.closest("[data-go], [data-step], .play") : null;
      if (!(control instanceof HTMLElement)) return;
      const { go, step } = control.dataset;
      if (go) this.#jump(this.#destination(go));
      else if (step) this.#jump(Number(step));
      else this.#togglePlay();
    });
    this.#root.addEventListener("keydown", (event) => {
      if (event.altKey || event.ctrlKey || event.metaKey || event.target instanceof HTMLSelectElement) return;
      if (event.key in KEYS) this.#jump(this.#destination(KEYS[event.key]));
      else if (event.key === " ") this.#togglePlay();
      else return;
      event.preventDefault();
    });
  }

  /**
   * @param {string} move
   * @returns {number}
   */
  #destination(move) {
    const { steps } = this.#replay;
    const last = steps.length - 1;
    /** @type {Record<string, number>} */
    const places = {
      first: 0,
      last,
      previous: Math.max(0, this.#index - 1),
      next: Math.min(last, this.#index + 1),
      "previous-turn": endOfTurn(this.#replay, steps[this.#index].turn - 1),
      "next-turn": endOfTurn(this.#replay, steps[Math.min(last, this.#index + 1)].turn),
    };
    return places[move];
  }

  /** @param {Replay} replay */
  #open(replay) {
    this.#replay = replay;
    this.#jump(0);
  }

  /** @param {number} index */
  #useSheet(index) {
    const sheet = this.#atlas.sheets.at(index);
    this.#map = sheet && new TableMap(sheet);
    if (this.#map) this.#part(".board").replaceChildren(this.#map.element, render(this.#atlas.key));
    this.#show(this.#index);
  }

  /** @param {number} index */
  #jump(index) {
    this.#pause();
    this.#show(index);
  }

  #pause() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#part(".play").textContent = "Play";
  }

  #togglePlay() {
    if (this.#timer !== undefined) return this.#pause();
    const last = this.#replay.steps.length - 1;
    const advance = () => {
      this.#show(this.#index === last ? 0 : this.#index + 1);
      if (this.#index === last) this.#pause();
      else
        this.#timer = window.setTimeout(advance, Number(find(this.#root, ".pace", HTMLSelectElement).value));
    };
    this.#part(".play").textContent = "Pause";
    advance();
  }

  /** @param {number} index */
  #show(index) {
    const replay = this.#replay;
    const [step, position] = [replay.steps[index], positionAfter(replay, index)];
    const turns = replay.steps[replay.steps.length - 1].turn;
    this.#index = index;
    this.#root.dataset.index = String(index);
    Object.assign(find(this.#root, ".scrub", HTMLInputElement), { max: turns, value: step.turn });
    this.#part(".clock").textContent = `Turn ${step.turn} of ${turns}`;
    this.#part(".standings").replaceChildren(...standings(replay, step));
    if (this.#map) drawStep(this.#map, this.#atlas, replay, step, positionAfter(replay, index - 1), position);
    else this.#part(".board").replaceChildren(roster(replay, step, position));
    showLog(this.#part(".log"), replay, index);
  }
}

/**
 * Puts a position on the map, with who did what to whom in the step that led to it.
 * @param {TableMap} map
 * @param {Atlas} atlas
 * @param {Replay} replay
 * @param {Step} step
 * @param {Position} before
 * @param {Position} after
 */
function drawStep(map, atlas, replay, step, before, after) {
  /** @type {[Marker[], Stroke[], Caption[]]} */
  const [markers, strokes, captions] = [[], [], []];
  /** @param {number} slot */
  const where = (slot) => (after.units.get(slot)?.counter ?? before.units.get(slot)?.counter)?.at;
  for (const { slot, figures, status, counter } of after.units.values()) {
    const { name, side } = replay.pieces[slot];
    const [involved, was, at] = [involves(step, slot), before.units.get(slot), where(slot)];
    if (counter) markers.push({ id: slot, name, side, figures, status, counter, involved });
    if (!involved || !at) continue;
    if (was?.counter) strokes.push({ from: was.counter.at, to: at, side, kind: "trail" });
    const lost = (was?.figures ?? 0) - figures;
    captions.push({ at, side, text: lost > 0 ? `${name} −${lost}` : name });
  }
  const { unit, terrain } = step.target ?? {};
  const from = step.actor === null ? undefined : where(step.actor);
  const to = terrain === undefined ? where(unit ?? -1) : middle(atlas.terrain[terrain].points);
  if (from && to) strokes.push({ from, to, side: step.side ?? 0, kind: "arrow" });
  const changed = [...after.terrain].filter(([, status]) => status);
  map.markFeatures(changed.map(([feature, status]) => [atlas.terrain[feature], status]));
  map.showUnits(markers);
  map.annotate(strokes, captions);
}

/**
 * @param {Point[]} points
 * @returns {Point}
 */
function middle(points) {
  return points.reduce(([x, y], [dx, dy]) => [x + dx / points.length, y + dy / points.length], [0, 0]);
}

new Viewer(
  find(document, ".viewer", HTMLElement),
  await unpack(find(document, "#replays", HTMLElement).textContent),
);
