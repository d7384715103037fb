// What differs most between browsers, in Firefox: layout, keys, storage and downloads.
// Playwright cannot drive a stock Firefox, so this uses Puppeteer.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, afterEach, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";
import { caretOffset, faultsOfEveryPanel, layoutFaults } from "./layout.js";
import { reviewCheck, sampleGrade, wideCheck, wideHandout, wideRun } from "./samples.js";
import { findProgram } from "./programs.js";
import { testSettling } from "./settling.js";

/** No spare processes and few frames, since nobody watches. */
const FRUGAL = {
  "dom.ipc.processPrelaunch.enabled": false,
  "browser.newtab.preload": false,
  "extensions.webextensions.remote": false,
  "network.process.enabled": false,
  "browser.tabs.remote.separatePrivilegedContentProcess": false,
  "browser.download.alwaysOpenPanel": false,
  "layout.frame_rate": 10,
};

const review = reviewCheck();
const downloads = path.dirname(review.report);
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: findProgram("FIREFOX", "firefox-esr", "firefox"),
  timeout: 120_000,
  extraPrefsFirefox: { ...FRUGAL, "ui.prefersReducedMotion": 1, "browser.download.folderList": 2, "browser.download.dir": downloads },
});
after(() => browser.close());
const [page] = await browser.pages();
const errors = [];
page.on("pageerror", (error) => errors.push(error.message));
afterEach(() => assert.deepEqual(errors.splice(0), []));

/** Puppeteer also sets the screen's orientation, a command that Firefox 140 lacks. */
async function resize(tab, viewport) {
  await tab.setViewport(viewport).catch((error) => assert.match(error.message, /unknown command emulation\.setScreenOrientation/));
  while ((await tab.evaluate("innerWidth")) !== viewport.width) await sleep(20);
}

async function open({ report }, width) {
  await resize(page, { width, height: 740 });
  await page.goto(pathToFileURL(report).href);
}

const texts = (selector) => page.$$eval(selector, (all) => all.map(({ textContent }) => textContent));

test("in Firefox at 360 px no text is clipped, nothing scrolls sideways, and a caret keeps its column", async () => {
  for (const report of [wideRun(), wideCheck(), review, sampleGrade()]) {
    await open(report, 360);
    assert.deepEqual([...(await page.evaluate(layoutFaults)), ...(await page.evaluate(faultsOfEveryPanel()))], []);
  }
  await page.click('[title^="long-line"]');
  assert.deepEqual(await page.evaluate(caretOffset, "misspelt"), [0, 1]);
  await open(wideHandout(), 360);
  assert.deepEqual(await page.evaluate(layoutFaults), []);
});

test("in Firefox the keys step through a path, which does not play by itself if motion is reduced", async () => {
  await open(wideRun(), 1280);
  await page.focus("[aria-current]");
  for (const key of ["ArrowDown", "Enter"]) await page.keyboard.press(key);
  assert.equal(await page.$eval(".tool.primary", ({ title }) => title), "Play");
  for (const key of ["End", "ArrowLeft"]) await page.keyboard.press(key);
  assert.deepEqual(await texts("#panel-title, .meter"), ["decimals", "$0.3 of $12.3625"]);
});

test("in Firefox points outlast a reload, and are saved", { timeout: 120_000 }, async ({ signal }) => {
  await open(review, 1280);
  await page.type('#review [aria-label^="student4"] input', "0.5");
  await page.reload();
  await page.click("#review .action");
  const file = path.join(downloads, "overrides.csv");
  while (!fs.statSync(file, { throwIfNoEntry: false })?.size) await sleep(50, null, { signal });
  assert.equal(fs.readFileSync(file, "utf8"), '\ufeffstudent,id,points,note\r\n"student4","sample",0.5,""\r\n');
});

testSettling("Firefox", async (viewport) => {
  const tab = await browser.newPage();
  await resize(tab, viewport);
  return tab;
});
