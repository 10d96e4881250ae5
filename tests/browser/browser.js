// What browser tests share: the program, and headless Chromium from PATH.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => NAMES.map((name) => join(folder, name)))
  .find((file) => existsSync(file));

/** Options for a test that needs a browser. */
export const needsBrowser = { skip: executablePath === undefined && "there is no Chromium on PATH" };

/**
 * Runs the program, as built from this checkout.
 * @param {string[]} args
 * @returns {string} What it printed.
 */
export function sandtable(...args) {
  return execFileSync("cargo", ["run", "--quiet", "--", ...args], { encoding: "utf8", maxBuffer: 1 << 28 });
}

/**
 * Opens a page for the length of a test.
 * @param {import("node:test").TestContext} test
 * @param {string} url
 * @returns {Promise<{page: import("playwright-core").Page, troubles: string[]}>} `troubles` gathers
 *   errors, dialogs, and requests for anything that does not start with `url`.
 */
export async function open(test, url) {
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  test.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  /** @type {string[]} */
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(String(error)));
  page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
  await page.route("**", (route) => {
    const wanted = route.request().url();
    if (wanted.startsWith(url)) return route.continue();
    troubles.push(`request: ${wanted}`);
    return route.abort();
  });
  await page.goto(url);
  return { page, troubles };
}
