// Opens reports in one Chromium, which all the tests of a process share.
import assert from "node:assert/strict";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";

const browser = await launch();
after(() => browser.close());

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

const DESKTOP = { viewport: { width: 1280, height: 900 }, reducedMotion: "reduce", colorScheme: "light" };

/** Layout, clicks and keys work as ever, for a fifth less CPU time. A test of colours empties this list of sheets. */
function stopPainting() {
  document.adoptedStyleSheets = [new CSSStyleSheet()];
  document.adoptedStyleSheets[0].replaceSync("@media screen { html { opacity: 0 } }");
}

/** Opening a tab takes longer than most tests, so there is one for each kind of device. */
const tabs = new Map();

async function tabFor(device) {
  const key = JSON.stringify(device);
  if (!tabs.has(key)) {
    const [page, complaints] = [await browser.newPage({ ...device, offline: true }), []];
    page.setDefaultTimeout(60_000);
    await page.addInitScript(stopPainting);
    page.on("console", (message) => complaints.push(message.text()));
    page.on("pageerror", (error) => complaints.push(error.stack));
    page.on("request", (request) => request.isNavigationRequest() || complaints.push(`fetched ${request.url()}`));
    page.on("dialog", (dialog) => complaints.push(`alerted ${dialog.message()}`) && dialog.dismiss());
    tabs.set(key, { page, complaints });
  }
  return tabs.get(key);
}

const shared = await browser.newContext({ reducedMotion: "reduce" });

/** A tab that shares its storage with the others that this opens. */
export async function newTab(viewport) {
  const page = await shared.newPage();
  await page.setViewportSize(viewport);
  return page;
}

/** A new address for each visit, or the browser would restore the last one's scrolling. */
let visits = 0;

/** The report that the last test left open, if it only looked. */
let lookedAt;

/** Opens a report offline for `use`. Any console message, error, alert or other request fails the test. */
export async function visit({ report }, use, settings = {}) {
  const { viewport, reducedMotion, colorScheme, ...device } = { ...DESKTOP, ...settings };
  const tab = await tabFor(device);
  tab.complaints.length = 0;
  await tab.page.setViewportSize(viewport);
  await tab.page.emulateMedia({ media: null, reducedMotion, colorScheme });
  await tab.page.goto(`${pathToFileURL(report)}?${++visits}`);
  assert.deepEqual(tab.complaints, []);
  return watch(tab, use);
}

/** For a test that changes no more than which row is chosen, and so can share a page with others that do the same. */
export async function look(ran, use) {
  await (lookedAt === ran ? watch(await tabFor({}), use) : visit(ran, use));
  lookedAt = ran;
}

async function watch({ page, complaints }, use) {
  lookedAt = undefined;
  const url = page.url();
  const result = await use(page);
  assert.deepEqual([page.url(), ...complaints], [url]);
  return result;
}

/** A lane's board as the eye sees it, from where its tiles are drawn once they have stopped. */
export function seenBoard(page, lane = 0) {
  return page.locator(".board > div").nth(lane).evaluate(async (board) => {
    await Promise.all(board.getAnimations({ subtree: true }).map((animation) => animation.finished));
    const frame = board.getBoundingClientRect();
    const side = board.firstElementChild.getBoundingClientRect().width;
    const line = (length) => Array(Math.round(length / side)).fill("_");
    const rows = line(frame.height).map(() => line(frame.width));
    for (const tile of board.children) {
      const { x, y } = tile.getBoundingClientRect();
      rows[Math.round((y - frame.y) / side)][Math.round((x - frame.x) / side)] = tile.querySelector("b").textContent;
    }
    return rows.map((row) => row.join(" ")).join("/");
  });
}

export const texts = (page, selector) => page.locator(selector).allTextContents();
export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
