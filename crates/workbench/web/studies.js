// The buttons for the report, replays and studies, with their progress and results.

import { html } from "sandtable/dom.js";
import { counted } from "./balance.js";
import { button, dialog, field, flag, input, redraw } from "./controls.js";
import { ask, QUESTIONS } from "./questions.js";
import { call, messageOf } from "./server.js";

/** @import { Balance } from "./balance.js" */
/** @import { Session } from "./session.js" */
/** @import { Fix, Request } from "./types.js" */

const POLL_MS = 150;

export class Studies {
  /**
   * @param {HTMLElement} element
   * @param {Session} session
   * @param {Balance} balance
   */
  constructor(element, session, balance) {
    this.session = session;
    this.balance = balance;
    session.listen(() => {
      const able = flag("disabled", !session.view?.model);
      redraw(
        element,
        button("Full report", () => this.#run("Full report", { kind: "report" }), able),
        button("Watch a game", () => this.#replay(1), able),
        ...Object.keys(QUESTIONS).map((title) => button(`${title}…`, () => this.#ask(title), able)),
      );
    });
  }

  /** @param {string} title */
  #ask(title) {
    if (this.session.model) ask(title, this.session.model, (request) => this.#run(title, request));
  }

  /** @param {number} game */
  async #replay(game) {
    const box = await this.#run("Watch a game", { kind: "replay", game });
    const another = (/** @type {string} */ number) => {
      if (!/^[1-9]\d{0,8}$/.test(number)) return false;
      box.close();
      this.#replay(Number(number));
    };
    box
      .querySelector("h2")
      ?.after(field("game", input("Game number", game, another, { type: "number", min: 1 })));
  }

  /**
   * Runs a study in a dialog. Closing the dialog cancels it.
   * @param {string} title
   * @param {Request} request
   */
  async #run(title, request) {
    const { contest, work } = this.session;
    const count = html("p", { role: "status" }, "Starting…");
    const bar = html("progress");
    const waiting = html(
      "div",
      { class: "waiting" },
      bar,
      count,
      button("Cancel", () => box.close()),
    );
    const box = dialog(title, "narrow", waiting);
    this.balance.pause(true);
    try {
      const task = await call("start", { contest, games: work.games, request });
      while (box.open) {
        const { stage, findings } = await call("progress", { task });
        if (findings) {
          waiting.remove();
          this.#show(box, `reports/${task}`, findings.fixes);
          return box;
        }
        count.textContent = `${stage.name || "Starting"}${stage.games ? `: ${counted(stage.games)} games` : "…"}`;
        if (stage.total) bar.setAttribute("value", String(stage.games / stage.total));
        else bar.removeAttribute("value");
        await new Promise((wake) => setTimeout(wake, POLL_MS));
      }
      await call("cancel", { task });
    } catch (error) {
      waiting.replaceWith(html("pre", { role: "alert" }, messageOf(error)));
    } finally {
      this.balance.pause(false);
    }
    return box;
  }

  /**
   * @param {HTMLDialogElement} box
   * @param {string} page
   * @param {Fix[]} fixes
   */
  #show(box, page, fixes) {
    const title = box.getAttribute("aria-label") ?? "";
    const download = `${this.session.view?.name} - ${title}.html`;
    box.querySelector("h2")?.after(html("a", { href: page, download }, "Download this page"));
    const rows = fixes.map(({ label, result, settings }) => {
      const apply = () => this.session.edit({ settings }).then(() => box.close());
      return html(
        "li",
        {},
        html("b", {}, label),
        html("span", {}, result),
        button("Apply this fix", apply, { class: "primary" }),
      );
    });
    box.className = "findings";
    box.append(html("ul", { class: "fixes" }, ...rows), html("iframe", { src: page, title }));
  }
}
